"""An order of nodes that keeps neighbours close. Neo4j writes up to twice as fast in it."""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import coo_array

from .network import EdgeList

_PASSES = 4


def community_order(edges: EdgeList) -> NDArray[np.intp]:
    """Return the nodes' rows, grouped by the communities that label propagation finds."""
    nodes = len(edges.ids)
    ends = np.concatenate([edges.follower, edges.influencer])
    other_ends = np.roll(ends, len(edges.follower))
    neighbours = coo_array((np.ones(len(ends), bool), (ends, other_ends)), (nodes, nodes)).tocsr()
    return np.argsort(_propagate_labels(neighbours.indptr, neighbours.indices), kind="stable")


@njit(cache=True, nogil=True)
def _propagate_labels(start: NDArray[np.int32], neighbour: NDArray[np.int32]) -> NDArray[np.int32]:
    label = np.arange(len(start) - 1).astype(np.int32)
    votes = np.zeros(len(label), np.int32)
    for _ in range(_PASSES):
        for node in range(len(label)):
            winner, most = label[node], 0
            for other in neighbour[start[node] : start[node + 1]]:
                votes[label[other]] += 1
                if votes[label[other]] > most:
                    winner, most = label[other], votes[label[other]]
            for other in neighbour[start[node] : start[node + 1]]:
                votes[label[other]] = 0
            label[node] = winner
    return label
