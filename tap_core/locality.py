"""Orders of nodes and of arcs that keep neighbours close.

A transaction costs Neo4j far more for each distinct node that it touches than for each arc. On the
ACL co-author graph these orders cut the nodes touched to a third of those in order of start node.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import coo_array

from .network import EdgeList

Indices = NDArray[np.integer]

_PASSES = 4


def community_order(edges: EdgeList) -> NDArray[np.intp]:
    """Return the nodes' rows, grouped by the communities that label propagation finds."""
    nodes = len(edges.ids)
    ends = np.concatenate([edges.follower, edges.influencer])
    other_ends = np.roll(ends, len(edges.follower))
    neighbours = coo_array((np.ones(len(ends), bool), (ends, other_ends)), (nodes, nodes)).tocsr()
    # With hubs last, small groups form before one label can flood the network.
    visits = np.argsort(np.diff(neighbours.indptr), kind="stable")
    labels: list[Indices] = [np.arange(nodes, dtype=np.int32)]
    for _ in range(_PASSES):
        labels.append(_propagate(neighbours.indptr, neighbours.indices, visits, labels[-1]))
    return np.lexsort((labels[1], labels[-1]))  # The first small groups stay together.


def arc_order(one: Indices, other: Indices) -> NDArray[np.intp]:
    """Return the arcs in order of their less connected end, which then needs touching only once."""
    degree = np.bincount(np.concatenate([one, other]))
    low, high = np.minimum(one, other), np.maximum(one, other)
    return np.argsort(np.where(degree[low] <= degree[high], low, high))


@njit(cache=True, nogil=True)
def _propagate(start: Indices, neighbour: Indices, visits: Indices, labels: Indices) -> Indices:
    """Give each node in turn the commonest label of its neighbours."""
    label = labels.copy()
    votes = np.zeros(len(label), np.int32)
    for node in visits:
        winner, most = label[node], 0
        for other in neighbour[start[node] : start[node + 1]]:
            votes[label[other]] += 1
            if votes[label[other]] > most:
                winner, most = label[other], votes[label[other]]
        for other in neighbour[start[node] : start[node + 1]]:
            votes[label[other]] = 0
        label[node] = winner
    return label
