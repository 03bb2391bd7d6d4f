"""Edge lists: rows of `follower influencer [weight]`."""

import re
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .edge_columns import DIRECTION_WORDS, find_edge_columns, is_edge_header
from .edge_kinds import refuse_shared_ids
from .link_rows import LinkRows, Source
from .numbers import Weights
from .reports import Remarks, quoted
from .table import Rows, Table

_YEARS, _SECONDS, _MILLISECONDS = (1800, 2100), (3e8, 4e9), (3e11, 4e12)
_UNDIRECTED = re.compile(r"^(# Undirected graph|% sym )", re.MULTILINE)  # SNAP, KONECT
_DIRECTED = re.compile(r"^(# Directed graph|% asym )", re.MULTILINE)
_AS_COMMENTED = "as the file's comment says"


def add_edge_list(path: Path, links: LinkRows, reverse: bool, named: Mapping[str, str]) -> Remarks:
    table = Table(path, partial(is_edge_header, named=named))
    columns = find_edge_columns(table, named, reverse=reverse)
    mutual = columns.evidence is None and bool(_UNDIRECTED.search(table.comments))
    hint = _AS_COMMENTED if _DIRECTED.search(table.comments) else None
    source = Source(table.remarks, _AS_COMMENTED if mutual else columns.evidence, hint)
    weights = Weights(table.remarks)
    start = len(links.weights)
    for k, rows in enumerate(_read_ahead(table.rows(columns.width))):
        ends = rows.ids(columns.follower), rows.ids(columns.influencer)
        if k == 0:
            _refuse_fractions(*ends, table)
            refuse_shared_ids(rows, columns, table)
            if not columns.headed:
                _refuse_likely_header(rows, table)
        weight = np.ones(len(rows.lines))
        one_way = np.full(len(rows.lines), not mutual or links.directed is not None)
        if columns.weight is not None:
            weight = weights.read(rows.cells[:, [columns.weight]], rows.lines)[:, 0]
        if columns.direction is not None and links.directed is None:
            one_way = _read_directions(rows, columns.direction)
        links.add(source, rows.lines, ends, weight, one_way)
    weights.finish()
    if not columns.headed:
        _refuse_dates(links.weights[start:], table)
    return table.remarks


def _read_ahead(blocks: Iterator[Rows]) -> Iterator[Rows]:
    """The next block is split while this one's ids are numbered, which takes about as long."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(lambda: next(blocks, None))
        while rows := coming.result():
            coming = reader.submit(lambda: next(blocks, None))
            yield rows


def _refuse_fractions(follower: pl.Series, influencer: pl.Series, table: Table) -> None:
    """A table of two topics has the shape of an edge list."""
    fraction = r"^[01]?[.,][0-9]+$"
    of_one, of_other = (
        ids.head(100).str.contains(fraction).sum() for ids in (follower, influencer)
    )
    if not of_one and of_other > min(len(influencer), 100) / 2:
        raise table.remarks.fault(
            "the second column holds fractions, not ids. Give a topic table with --topic-weights."
        )


def _refuse_likely_header(rows: Rows, table: Table) -> None:
    """Two words that nothing else links to, above a network that has no other such pair."""
    first = rows.cells.row(0)
    if len(first) != 2 or len(rows.lines) < 6 or re.search(r"\d", "".join(first)):
        return
    ids = pl.concat([rows.cells[:, 0], rows.cells[:, 1]])
    if ids.is_in(first).sum() > 2:
        return
    once = ids.is_unique().to_numpy().reshape(2, -1)
    if (once[0, 1:] & once[1, 1:]).mean() < 0.01:
        raise table.remarks.fault(
            f"{quoted(*first)} could be a header or a link, since neither is named again. Make "
            "it `source,target` if it is a header, or put that line above it if it is a link.",
            table.line,
        )


def _read_directions(rows: Rows, column: int) -> NDArray[np.bool_]:
    words = rows.cells.to_series(column).str.to_lowercase()
    rows.refuse(
        ~words.is_in(DIRECTION_WORDS),
        "the type is neither Directed nor Undirected. Mend it, or give --directed or --undirected.",
    )
    return (words == "directed").to_numpy()


def _refuse_dates(weight: NDArray[np.float64], table: Table) -> None:
    spans = (_YEARS, _SECONDS, _MILLISECONDS)
    if len(weight) and any(low <= weight.min() and weight.max() <= high for low, high in spans):
        raise table.remarks.fault(
            f"the third column ({weight[0]:.15g}) looks like years or times, not weights. Say "
            "which in a header: `source target time` or `source target weight`.",
            table.line,
        )
