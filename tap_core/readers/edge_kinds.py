"""Edge lists between nodes of several kinds, each of which may be numbered from 1."""

import re

import polars as pl

from .edge_columns import EdgeColumns
from .header import keyword
from .reports import quoted
from .table import Rows, Table

_WORK = re.compile("(film|movie|paper|article|book|song|item|product|patent|document)s?(id)?")
_PERSON = re.compile("(user|author|actor|director|writer|person|reader|customer|artist)s?(id)?")


def refuse_shared_ids(rows: Rows, columns: EdgeColumns, table: Table) -> None:
    """Film 1 and actor 1 would become one node."""
    words = [keyword(heading) for heading in table.header or []]
    ends = columns.follower, columns.influencer
    if not words or not (kinds := _kinds(rows, words, ends)):
        return
    nodes = pl.concat(
        rows.cells.select(id=pl.nth(end), kind=kind) for end, kind in zip(ends, kinds, strict=True)
    )
    numbered = nodes.filter(pl.col("id").str.contains("^[0-9]+$"), pl.col("kind") != "").unique()
    shared = numbered.filter(pl.col("id").is_duplicated()).sort("id", "kind")
    if len(shared):
        id, one, other = shared["id"][0], *shared["kind"][:2]
        raise table.remarks.fault(
            f"the id {quoted(id)} is that of two kinds of node, {quoted(one, other)}, which would "
            f"become one. Give them different ids, such as {one}{id} and {other}{id}."
        )


def _kinds(rows: Rows, words: list[str], ends: tuple[int, int]) -> list[pl.Expr]:
    """The kind of each end, from a column such as `source_type`, or from its own heading."""
    stems = [words[end].removesuffix("id") for end in ends]
    typed = [f"{stem}{word}" for stem in stems for word in ("type", "kind")]
    if len(places := [words.index(word) for word in typed if word in words]) == 2:
        return [pl.lit(rows.cells.to_series(place).str.to_lowercase()) for place in places]
    if any(map(_WORK.fullmatch, stems)) and any(map(_PERSON.fullmatch, stems)):
        return [pl.lit(stem) for stem in stems]
    return []
