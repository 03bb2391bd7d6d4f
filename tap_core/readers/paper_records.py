"""JSON Lines into a table of records, however each field was written."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from types import NoneType
from typing import Any

import orjson
import polars as pl

from .header import keyword
from .reports import Remarks, quoted
from .text import Block, read_blocks

MAX_AUTHORS = 20_000
COMMENT = r"(#|//|```).*"

_NOT_AN_OBJECT = "each line must be one paper, as a JSON object. `jq -c '.[]'` unpacks an array."
_TEXTS = pl.List(pl.String)
_SINGLE = ("id", "title", "abstract", "venue", "year")
_KEYS = (*_SINGLE, "authors", "authorids", "references", "tags", "keywords", "categories")


def read_records(remarks: Remarks) -> pl.DataFrame:
    """Each record's `line`; its single values as text; and lists of `names`, as many `author_ids`,
    `references` and `tags`."""
    unused: set[str] = set()
    blocks = [_read_block(block, unused, remarks) for block in read_blocks(remarks, table=False)]
    if not sum(map(len, blocks)):
        raise remarks.fault("the file is empty, or holds only comments.")
    if unused:
        remarks.note(f"did not use the key {quoted(*sorted(unused))}.")
    return pl.concat(blocks)


def _read_block(block: Block, unused: set[str], remarks: Remarks) -> pl.DataFrame:
    # Records with the same keys are read a column at a time, which is much faster.
    alike: defaultdict[tuple[str, ...], dict[int, dict[str, Any]]] = defaultdict(dict)
    for line, record in _objects(block, remarks):
        alike[tuple(record)][line] = record
    columns: dict[str, list[Any]] = {key: [] for key in _KEYS}
    lines: list[int] = []
    for keys, records in alike.items():
        known = {keyword(key): key for key in keys if keyword(key) in _KEYS}
        for key in keys:
            if (same := known.get(keyword(key))) is None:
                unused.add(key)
            elif same != key:
                raise remarks.fault(f"the keys {quoted(key, same)} mean the same.", min(records))
        lines += records
        for name, column in columns.items():
            key = known.get(name, "")
            column += [record[key] for record in records.values()] if key else [None] * len(records)

    def read(key: str, convert: Callable[[Any], object]) -> list[Any]:
        values = []
        try:
            for value in columns[key]:
                values.append(convert(value))
        except ValueError as error:
            raise remarks.fault(f"`{key}` {error}", lines[len(values)]) from None
        return values

    def texts(key: str) -> pl.Series:
        plain = _holds_only(columns[key], str, NoneType)
        return pl.Series(columns[key] if plain else read(key, _text), dtype=pl.String)

    def lists(key: str, convert: Callable[[Any], list[str]] = _list) -> pl.Series:
        if columns[key].count(None) == len(lines):
            return pl.Series([[]], dtype=_TEXTS).new_from_index(0, len(lines))
        values = columns[key] if _are_lists_of_text(columns[key]) else read(key, convert)
        # Polars builds a column of lists from JSON many times faster than from Python.
        json = pl.Series([orjson.dumps(values).decode()])
        return json.str.json_decode(pl.List(_TEXTS)).explode().head(len(lines)).fill_null([])

    if not _are_lists_of_text(columns["authors"]):
        inner = zip(columns["authorids"], read("authors", _inner_ids), strict=True)
        columns["authorids"] = [own if given in (None, [], "") else given for given, own in inner]
    table = pl.DataFrame(
        {
            "line": pl.Series(lines, dtype=pl.Int64),
            **{key: texts(key) for key in _SINGLE},
            "names": lists("authors", _names),
            "author_ids": lists("authorids"),
            "references": lists("references", _references),
            "tags": lists("tags").list.concat([lists("keywords"), lists("categories")]),
        }
    )
    return _pair_authors(table.sort("line"), remarks)


def _pair_authors(records: pl.DataFrame, remarks: Remarks) -> pl.DataFrame:
    names, ids = pl.col("names").list.len(), pl.col("author_ids").list.len()
    unequal = records.filter(names != ids, names > 0, ids > 0).select("line", names, ids)
    for line, named, known in unequal.head(1).rows():
        raise remarks.fault(
            f"there are {named} `authors` and {known} `author_ids`. Give one id for each name, or "
            "null where it is unknown.",
            line,
        )
    for line in records.filter(pl.max_horizontal(names, ids) > MAX_AUTHORS)["line"].head(1):
        raise remarks.fault(f"the paper has over {MAX_AUTHORS:,} authors, the limit.", line)
    return records.with_columns(
        names=pl.when(names > 0).then("names").otherwise(pl.lit("").repeat_by(ids)),
        author_ids=pl.when(ids > 0).then("author_ids").otherwise(pl.lit("").repeat_by(names)),
    )


def _are_lists_of_text(values: list[Any]) -> bool:
    items = chain.from_iterable(filter(None, values))
    return _holds_only(values, list, NoneType) and _holds_only(items, str)


def _holds_only(values: Iterable[object], *types: type) -> bool:
    return {*map(type, values)} <= {*types}


def _objects(block: Block, remarks: Remarks) -> Iterator[tuple[int, dict[str, Any]]]:
    for line, text in enumerate(block.encode(remarks).split(b"\n"), block.line):
        if not (text := text.removeprefix(b"\xef\xbb\xbf").strip()):  # Joined files repeat a BOM.
            continue
        try:
            record = orjson.loads(text)
        except orjson.JSONDecodeError as error:
            if re.match(COMMENT, text.decode()):
                remarks.skip([line], "a comment")
                continue
            if text.startswith(b"["):
                raise remarks.fault(_NOT_AN_OBJECT, line) from None
            cause = f"this is not a whole JSON object ({error.msg}, at character {error.colno})."
            raise remarks.fault(f"{cause} Write each paper on one line.", line) from None
        if not isinstance(record, dict):
            raise remarks.fault(_NOT_AN_OBJECT, line)
        yield line, record


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if type(value) is int:
        return str(value)
    if isinstance(value, float):
        if abs(value) >= 2**53:
            raise ValueError("holds a number too long to be exact. Put quotes around it.")
        return str(value).removesuffix(".0")  # pandas writes 7.0 in a column with gaps.
    if isinstance(value, dict) and (name := _part(value, "name")):
        return name
    raise ValueError(f"holds {orjson.dumps(value).decode()[:60]}, where text was expected.")


def _part(value: dict[str, Any], wanted: str) -> str:
    found = (part for key, part in value.items() if keyword(key).removeprefix("author") == wanted)
    return _text(next(found, None))


def _list(value: object) -> list[str]:
    if isinstance(value, list):
        return [item if type(item) is str else _text(item) for item in value]
    return [] if value is None or value == "" else _text(value).split(";")


def _references(value: object) -> list[str]:
    if not isinstance(value, list):
        return _list(value)
    return [(isinstance(item, dict) and _part(item, "id")) or _text(item) for item in value]


def _names(value: object) -> list[str]:
    if isinstance(value, str):
        return _split_names(value)
    items = value if isinstance(value, list) else [] if value is None else [value]
    return [
        _part(item, "name") if isinstance(item, dict) and _part(item, "id") else _text(item)
        for item in items
    ]


def _inner_ids(authors: object) -> list[str] | None:
    """The ids of authors who are written as objects."""
    items = authors if isinstance(authors, list) else [authors]
    if dict not in map(type, items):
        return None
    return [_part(item, "id") if isinstance(item, dict) else "" for item in items]


def _split_names(text: str) -> list[str]:
    text = " ".join(text.split())
    separator = r";(?: and )?" if ";" in text else r",? and "
    names = [name for name in re.split(separator, text, flags=re.IGNORECASE) if name.strip()]
    for name in names if ";" not in text else ():
        parts = re.sub(r", ?(Jr|Sr|II|III|IV)\b\.?", "", name).split(",")
        if len(parts) > 2 or (len(parts) == 2 and all(" " in part.strip() for part in parts)):
            raise ValueError(
                f"holds {quoted(name)}, which may be one person or several. End each name with "
                "`;`, or make a list of them."
            )
    return names
