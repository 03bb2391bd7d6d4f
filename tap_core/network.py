"""A network and its topics as tables: what readers produce and the store takes in."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from .packed_rows import PackedRows, pack


@dataclass(frozen=True)
class EdgeList:
    """Distinct links between distinct nodes. An undirected link stands once, either way round."""

    ids: pl.Series
    """The nodes' ids, as distinct text; `follower` and `influencer` index it."""
    follower: NDArray[np.int32]
    influencer: NDArray[np.int32]
    weight: NDArray[np.float64]
    """Positive and finite."""
    directed: bool


@dataclass(frozen=True)
class TopicTable:
    """Each node's importance on each topic."""

    ids: pl.Series
    """The nodes' ids, as distinct text, one for each row."""
    labels: list[str]
    """One for each column."""
    rows: "csr_array[np.float64] | PackedRows"
    """Nodes × topics. Stored values are positive and finite."""
    names: pl.Series | None = None
    """The nodes' names, where the table gives any; null for a node without one."""

    @property
    def importance(self) -> "csr_array[np.float64]":
        """All rows at once, which may not fit in memory."""
        if not isinstance(self.rows, PackedRows):
            return self.rows
        return csr_array(vstack([csr_array((0, len(self.labels))), *self.rows]))

    def blocks(self) -> Iterator[tuple[slice, "csr_array[np.float64]"]]:
        """Some rows at a time, with their place in the table."""
        start = 0
        for block in self.rows if isinstance(self.rows, PackedRows) else [self.rows]:
            yield slice(start, start := start + block.shape[0]), block

    def packs(self) -> Iterator[bytes]:
        return self.rows.packs() if isinstance(self.rows, PackedRows) else pack(self.rows)

    @cached_property
    def nodes_with_topics(self) -> int:
        return sum(int(np.count_nonzero(np.diff(block.indptr))) for _, block in self.blocks())
