"""JSON Lines into a table of records, however each field was written."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import orjson
import polars as pl

from .header import keyword
from .reports import Remarks, quoted
from .text import Block, read_blocks

MAX_AUTHORS = 20_000

_TEXTS = pl.List(pl.String)
RECORDS = pl.Schema(
    {
        "line": pl.Int64(),
        **dict.fromkeys(("id", "title", "abstract", "venue", "year"), pl.String()),
        **dict.fromkeys(("names", "author_ids", "references", "tags"), _TEXTS),
    }
)
"""`names` and `author_ids` are of one length. What is missing is "", or an empty list."""

TAG_KEYS = ("tags", "keywords", "categories")
KEYS = ("id", "title", "abstract", "venue", "year", "authors", "authorids", "references", *TAG_KEYS)


def read_records(remarks: Remarks) -> pl.DataFrame:
    unused: set[str] = set()
    blocks = [_read_block(block, unused, remarks) for block in read_blocks(remarks, table=False)]
    if not sum(map(len, blocks)):
        raise remarks.fault("the file is empty.")
    if unused:
        remarks.note(f"did not use the key {quoted(*sorted(unused))}.")
    return pl.concat(blocks)


def _read_block(block: Block, unused: set[str], remarks: Remarks) -> pl.DataFrame:
    # Records with the same keys are read a column at a time, which is much faster.
    alike: defaultdict[tuple[str, ...], dict[int, dict[str, Any]]] = defaultdict(dict)
    for line, record in _objects(block, remarks):
        alike[tuple(record)][line] = record
    columns: dict[str, list[Any]] = {key: [] for key in KEYS}
    lines: list[int] = []
    for keys, records in alike.items():
        known = {keyword(key): key for key in keys if keyword(key) in KEYS}
        for key in keys:
            if (same := known.get(keyword(key))) is None:
                unused.add(key)
            elif same != key:
                raise remarks.fault(f"the keys {quoted(key, same)} mean the same.", min(records))
        lines += records
        for name, column in columns.items():
            key = known.get(name, "")
            column += [record[key] for record in records.values()] if key else [None] * len(records)

    def read(key: str, convert: Callable[..., object], *more: list[Any]) -> list[Any]:
        values = []
        try:
            for row in zip(columns[key], *more, strict=True):
                values.append(convert(*row))
        except ValueError as error:
            raise remarks.fault(f"`{key}` {error}", lines[len(values)]) from None
        return values

    authors = read("authors", _authors, read("authorids", _list))
    tags = zip(*(read(key, _list) for key in TAG_KEYS), strict=True)
    table = [
        lines,
        *(read(key, _text) for key in ("id", "title", "abstract", "venue", "year")),
        _column([names for names, _ in authors]),
        _column([ids for _, ids in authors]),
        _column(read("references", _ids)),
        _column([first + second + third for first, second, third in tags]),
    ]
    return pl.DataFrame(table, RECORDS, orient="col").sort("line")


def _objects(block: Block, remarks: Remarks) -> Iterator[tuple[int, dict[str, Any]]]:
    for line, text in enumerate(block.encode(remarks).split(b"\n"), block.line):
        if not (text := text.removeprefix(b"\xef\xbb\xbf").strip()):  # Joined files repeat a BOM.
            continue
        try:
            record = orjson.loads(text)
        except orjson.JSONDecodeError as error:
            cause = f"this is not a whole JSON object ({error.msg}, at character {error.colno})."
            raise remarks.fault(f"{cause} Write each paper on one line.", line) from None
        if not isinstance(record, dict):
            raise remarks.fault("each line must be one paper, as a JSON object: {…}.", line)
        yield line, record


def _column(lists: list[list[str]]) -> pl.Series:
    """Polars builds a column of lists from JSON many times faster than from Python."""
    return pl.Series([orjson.dumps(lists)]).cast(pl.String).str.json_decode(pl.List(_TEXTS))[0]  # type: ignore[no-any-return]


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


def _ids(value: object) -> list[str]:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        value = [(isinstance(item, dict) and _part(item, "id")) or item for item in value]
    return _list(value)


def _authors(value: object, ids: list[str]) -> tuple[list[str], list[str]]:
    if isinstance(value, str):
        value = _split_names(value)
    elif isinstance(value, dict):
        value = [value]
    if isinstance(value, list) and dict in map(type, value):
        own = [_part(item, "id") if isinstance(item, dict) else "" for item in value]
        value = [_part(item, "name") if id_ else item for item, id_ in zip(value, own, strict=True)]
        ids = ids or own
    names = _list(value) or [""] * len(ids)
    if ids and len(ids) != len(names):
        raise ValueError(
            f"has {len(names)} names, but there are {len(ids)} `author_ids`. Give one for each "
            "name, or null where it is unknown."
        )
    if len(names) > MAX_AUTHORS:
        raise ValueError(f"has over {MAX_AUTHORS:,} names, the limit.")
    return names, ids or [""] * len(names)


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
