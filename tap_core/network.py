"""A network and its topics as tables: what readers produce and the store takes in."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array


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
    """The nodes' ids, as distinct text, one for each row of `importance`."""
    labels: list[str]
    """One for each column of `importance`."""
    importance: "csr_array[np.float64]"
    """Nodes × topics. Stored values are positive and finite."""
    names: pl.Series | None = None
    """The nodes' names, where the table gives any; null for a node without one."""

    def nodes_with_topics(self) -> int:
        return int(np.count_nonzero(np.diff(self.importance.indptr)))
