"""Formats that write a field as a tag at the start of a line, and a value after it."""

import re
from collections.abc import Collection, Iterator

from ..reports import Remarks
from ..text import read_blocks

MAX_RECORD_LENGTH = 2**24
# A text that went through a word processor or a web page has other spaces and dashes.
SPACE, DASH = r"[ \t\xa0]", r"[-\u2013\u2014]"

Fields = list[tuple[str, str]]
"""Tags and values in the file's order. A value keeps its line breaks."""


def read_tagged(
    remarks: Remarks, tag: re.Pattern[str], once: Collection[str], end: str | None = None
) -> Iterator[tuple[int, Fields]]:
    """Each record, with its line. `tag` matches from the line feed before a tag to its value.

    A record stops at its `end` tag, or where a tag that it has only `once` comes again. So one
    that has lost its first or its last line is still told from its neighbours.
    """
    fields: Fields = []
    seen: set[str] = set()
    first = 0
    unended = []
    for line, name, value in _read_fields(remarks, tag):
        if name == end or name in seen:
            if fields:
                yield first, fields
                if name != end:
                    unended.append(first)
            fields, seen = [], set()
            if name == end:
                continue
        if not fields:
            first = line
        if name in once:
            seen.add(name)
        fields.append((name, value))
    if fields:
        yield first, fields
        unended.append(first)
    if end and unended:
        remarks.note(
            f"a record has no closing {end}, and may be cut short (line {unended[0]}; "
            f"{len(unended):,} in all)."
        )


def by_tag(fields: Fields) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for tag, value in fields:
        if value := value.strip():
            values.setdefault(tag, []).append(value)
    return values


def first_of(values: dict[str, list[str]], *tags: str) -> str:
    for tag in tags:
        if tag in values:
            return one_line(values[tag][0])
    return ""


def one_line(value: str) -> str:
    return " ".join(value.split()) if "\n" in value else value.strip()


def _read_fields(remarks: Remarks, tag: re.Pattern[str]) -> Iterator[tuple[int, str, str]]:
    line, name, value = 0, "", ""
    for block in read_blocks(remarks, table=False):
        block.encode(remarks)
        # Files that were joined end to end repeat their BOM.
        rest, *parts = tag.split("\n" + block.text[:-1].replace("\ufeff", ""))
        value += rest
        if len(value) > MAX_RECORD_LENGTH:
            raise remarks.fault(
                f"a field is over the limit of {MAX_RECORD_LENGTH:,} characters.", line or 1
            )
        for following in zip(parts[::2], parts[1::2], strict=True):
            if name:
                yield line, name, value
            line += value.count("\n") + 1
            name, value = following
    if name:
        yield line, name, value
