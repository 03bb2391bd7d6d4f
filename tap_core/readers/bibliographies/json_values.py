"""The values of a JSON file, one at a time: JSON Lines, an array, or documents end to end."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TextIO

import orjson

from ..reports import Remarks
from ..text import BLOCK_LENGTH, NOT_UTF8, open_text, read_start

MAX_VALUE_LENGTH = 2**27
MAX_DEPTH = 500
MAX_DAMAGED = 1_000
COMMENT = r"(?:#|//|```).*"
TITLE = re.compile(
    r'(?:\s*+[^\s{\[@<#/`\x1e][^{\n]{0,500}\n){1,5}\s*(?=\{\s*"[^\n]*\}[ ,]*(?:\n|$))'
)
"""A few lines of words above JSON Lines."""

_TOO_LONG = (
    f"a JSON value is over the limit of {MAX_VALUE_LENGTH:,} characters. Save the papers as JSON "
    "Lines, or as a plain array."
)
_TOO_DEEP = f"the JSON is nested over {MAX_DEPTH} deep, the limit."
_LOOSE = json.JSONDecoder(strict=False, parse_constant=lambda _: None)  # pandas writes NaN.
_AROUND = " \t\n\xa0,\ufeff\x1e"
_BETWEEN = re.compile(rf"(?:[{_AROUND}\[\]]++|{COMMENT})*+")
_MONGO_NUMBER = re.compile(r'(?<=: )Number(?:Int|Long)\("?(-?\d+)"?\)(?=\s*[,}])')  # AMiner's v13.
_ESCAPE = re.compile(r"\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)|\\.", re.IGNORECASE)
_LAST_COMMA = re.compile(r'"(?:[^"\\]++|\\.)*+"?|,[\s,]*+(?P<last>(?=[}\]]))?')
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read_values(remarks: Remarks) -> Iterator[tuple[int, Any]]:
    """Each value that no object holds, with the line on which it starts."""
    start = read_start(remarks)
    title = found[0].count("\n") if (found := TITLE.match(start)) else 0
    with open_text(remarks) as stream:
        above = [number for number in range(1, title + 1) if stream.readline().strip()]
        remarks.skip(above, "a title above the papers")
        try:
            if title or _is_by_lines(start):
                yield from _read_lines(stream, remarks, title + 1)
            else:
                yield from _read_documents(stream, remarks)
        except RecursionError:
            raise remarks.fault(_TOO_DEEP) from None
        except UnicodeEncodeError:
            raise remarks.fault(NOT_UTF8) from None


def _is_by_lines(start: str) -> bool:
    """Whether objects stand one a line. Any one line may be damaged, the first too."""
    lines = [line for line in start.split("\n")[:200] if line.strip(_AROUND + "[]")]
    lines = [line for line in lines if not re.match(rf"\s*{COMMENT}", line)]
    opened = sum(re.match(r'[\s,]*\{\s*"', line) is not None for line in lines)
    closed = sum(line.rstrip(_AROUND).endswith("}") for line in lines)
    if len(lines) < 2 or not re.match(r'[\s,]*\{\s*"', lines[0]):
        return False
    wrapped = lines[0].rstrip().endswith("[") or lines[-1].lstrip().startswith(("]", "}"))
    return not wrapped and 3 * min(opened, closed + 1) >= 2 * len(lines)


def _read_lines(stream: TextIO, remarks: Remarks, line: int) -> Iterator[tuple[int, Any]]:
    while text := stream.readline(MAX_VALUE_LENGTH):
        if len(text) == MAX_VALUE_LENGTH:
            raise remarks.fault(_TOO_LONG, line)
        try:
            if text != "\n":
                yield line, orjson.loads(text)
        except orjson.JSONDecodeError:
            yield from ((line, value) for value in _read_odd_line(text, line, remarks))
        line += 1


def _read_odd_line(text: str, line: int, remarks: Remarks) -> Iterator[Any]:
    text = text.strip(_AROUND)
    with suppress(orjson.JSONDecodeError):
        yield orjson.loads(text)
        return
    if re.match(COMMENT, text):
        remarks.skip([line], "a comment")
        return
    text, position = _MONGO_NUMBER.sub(r"\1", text), 0
    while (position := _next_value(text, position)) < len(text):
        try:
            value, position = _decode(text, position, line, remarks)
        except json.JSONDecodeError as error:
            remarks.skip_records([line], _damage(error))
            return
        yield value


def _read_documents(stream: TextIO, remarks: Remarks) -> Iterator[tuple[int, Any]]:
    text, position, line, more = "", 0, 1, True
    indent, damaged = "", 0
    while True:
        start = _next_value(text, position)
        line += text.count("\n", position, start)
        if (feed := text.rfind("\n", position, start)) >= 0 or position == 0 < start:
            indent = text[feed + 1 : start].removesuffix(text[feed + 1 : start].lstrip(" \t"))
        position = start
        try:
            value, position = _indented(text, start, indent) or _decode(text, start, line, remarks)
        except json.JSONDecodeError as error:
            cut = error.pos > len(text) - 50 or error.msg.startswith("Unterminated")
            # The next value is the next that is indented as this one is.
            following = text.find(f"\n{indent}{{", start)
            if more and (cut or following < 0):
                text, more = _extend(text[start:], stream, line, remarks)
                position = 0
                continue
            if start == len(text):
                return
            damaged += 1
            if damaged > MAX_DAMAGED or (following < 0 and not cut and _holds_more(text, start)):
                place = line + text.count("\n", start, error.pos)
                raise remarks.fault(f"this is {_damage(error)}.", place) from None
            remarks.skip_records([line], _damage(error))
            position = len(text) if following < 0 else following
        else:
            yield line, value
        line += text.count("\n", start, position)


def _extend(text: str, stream: TextIO, line: int, remarks: Remarks) -> tuple[str, bool]:
    """Doubles what is held, so that a long value is not parsed over and over."""
    if len(text) >= MAX_VALUE_LENGTH:
        raise remarks.fault(_TOO_LONG, line)
    added = stream.read(max(BLOCK_LENGTH, len(text))) + stream.readline(2**16)
    return text + (_MONGO_NUMBER.sub(r"\1", added) if "Number" in added else added), bool(added)


def _indented(text: str, start: int, indent: str) -> tuple[Any, int] | None:
    """Where the layout shows the end of an object, the faster parser can be used."""
    if (
        text.startswith("{\n", start)
        and (end := text.find(f"\n{indent}}}", start, start + 2**16)) > 0
    ):
        end += len(indent) + 2
        try:
            return orjson.loads(text[start:end]), end
        except orjson.JSONDecodeError:
            pass
    return None


def _decode(text: str, start: int, line: int, remarks: Remarks) -> tuple[Any, int]:
    try:
        value, end = _LOOSE.raw_decode(text, start)
    except json.JSONDecodeError as error:
        # People who type JSON leave a comma before the closing bracket.
        near = text[start : error.pos + 2**14]
        if re.match(r",?\s*[}\]]", text[error.pos : error.pos + 200]):
            typed = _LAST_COMMA.sub(
                lambda found: found[0] if found["last"] is None else " " * len(found[0]), near
            )
            with suppress(json.JSONDecodeError):
                if typed != near:
                    value, length = _decode(typed, 0, line, remarks)
                    return value, start + length
        raise
    except ValueError:
        raise remarks.fault("a number has thousands of digits.", line) from None
    source = text[start:end]
    if not source.isascii() and re.search("[\ud800-\udfff]", source):
        raise remarks.fault(NOT_UTF8, line)
    if _SURROGATE.search(source):  # Half an emoji is left where a program cut a text short.
        value = _LOOSE.decode(_ESCAPE.sub(lambda found: "" if found[1] else found[0], source))
    return value, end


def _next_value(text: str, position: int) -> int:
    gap = _BETWEEN.match(text, position)
    return gap.end() if gap else position


def _holds_more(text: str, position: int) -> bool:
    """Whether other papers may follow the damage, with nothing to show where they start."""
    return re.compile(r"\}\s*,?\s*\{").search(text, position) is not None


def _damage(error: json.JSONDecodeError) -> str:
    return f"not a whole JSON object ({error.msg.removesuffix(' starting at').lower()})"
