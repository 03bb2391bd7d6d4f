"""Records, one by one or as some of their columns, into the frame `RECORDS`."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Required, TypedDict

import orjson
import polars as pl

from ..records import RECORDS
from .lists import split_citations

_BATCH = 5_000
_SCHEMA = pl.Schema({**RECORDS, "reference_list": pl.String()})


class Record(TypedDict, total=False):
    """A row of `RECORDS`."""

    line: Required[int]
    id: str | None
    doi: str | None
    title: str | None
    abstract: str | None
    venue: str | None
    year: str | None
    volume: str | None
    pages: str | None
    tags: list[str]
    names: list[str]
    author_ids: list[str | None] | None
    orcids: list[str | None] | None
    references: list[str]
    reference_list: str
    """More `references`, as Scopus runs them together."""


def gather(
    records: Iterable[Record], not_utf8: Callable[[int], Exception] = UnicodeError
) -> pl.DataFrame:
    """`not_utf8(line)` makes the error for a record that holds stray bytes."""
    frames = [_SCHEMA.to_frame()]
    records = iter(records)
    while batch := list(islice(records, _BATCH)):
        try:
            json = orjson.dumps(batch)
        except orjson.JSONEncodeError:
            stray = (record for record in batch if "\\udc" in repr(record))
            raise not_utf8(next(stray)["line"]) from None
        # Polars builds columns of lists from JSON many times faster than from Python.
        frames.append(pl.read_json(json, schema=_SCHEMA))
    table = pl.concat(frames).with_columns(
        pl.when(pl.col(pl.String) != "").then(pl.col(pl.String)),
        pl.col("tags", "names", "references").fill_null([]),
    )
    if (listed := table["reference_list"]).is_not_null().any():
        table = table.with_columns(pl.col("references").list.concat(split_citations(listed)))
    return table.drop("reference_list")
