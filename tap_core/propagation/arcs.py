"""A whole network's arcs, held once for all topics and all workers."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..arena import Arena
from ..errors import InputError

_MOST_ARCS = 4_000_000_000  # They are numbered in 32 bits.


class Arcs(NamedTuple):
    """Node i's arcs i→j are numbers `start[i]` to `start[i + 1]`."""

    start: NDArray[np.uint32]
    influencer: NDArray[np.uint32]
    weight: NDArray[np.float64]
    log_weight: NDArray[np.float32]

    def leaving(self, nodes: NDArray[np.int32]) -> int:
        """How many arcs these nodes have."""
        return int((self.start[1:].take(nodes) - self.start.take(nodes)).sum())


def share_arcs(adjacency: "csr_array[np.float64]", folder: Path | None = None) -> Arena[Arcs]:
    """Lay out a matrix with no repeated entries, in which i, j > 0 says that j may influence i."""
    if adjacency.nnz > _MOST_ARCS:
        raise InputError(f"A network can have {_MOST_ARCS:,} arcs, not {adjacency.nnz:,}.")
    shapes = {
        "start": (np.uint32, len(adjacency.indptr)),
        "influencer": (np.uint32, adjacency.nnz),
        "weight": (np.float64, adjacency.nnz),
        "log_weight": (np.float32, adjacency.nnz),
    }
    arena = Arena(Arcs, shapes, folder)
    arcs = arena.arrays
    arcs.start[:] = adjacency.indptr
    arcs.influencer[:] = adjacency.indices
    arcs.weight[:] = adjacency.data
    with np.errstate(divide="ignore"):
        np.log(arcs.weight, out=arcs.log_weight, casting="same_kind")
    return arena
