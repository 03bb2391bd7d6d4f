"""A graph on its way to a file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import polars as pl

_ROWS_A_WRITE = 50_000


@dataclass(frozen=True)
class Graph:
    nodes: pl.DataFrame
    """`id`, `label` and `topic` (a number), then any other attributes."""
    arcs: Iterable[pl.DataFrame]
    """One batch or more of `source` and `target` (ids), `weight`, then any other attributes."""

    def opened(self) -> tuple[pl.Schema, Iterator[pl.DataFrame]]:
        """The arcs' columns, which a file declares first, and the arcs."""
        batches = iter(self.arcs)
        first = next(batches)
        return first.schema, chain([first], batches)


def as_lines(rows: pl.DataFrame, line: pl.Expr) -> Iterator[bytes]:
    """The text that `line` makes of each row, which is many times the size of the rows."""
    for some in rows.iter_slices(_ROWS_A_WRITE):
        yield some.select(line.str.join("")).item().encode()
