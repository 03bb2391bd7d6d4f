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


def arc_order(one: Indices, other: Indices) -> NDArray[np.uint32]:
    """Return the arcs in order of their less connected end, which then needs touching only once."""
    nodes = int(max(one.max(initial=0), other.max(initial=0))) + 1
    return _by_lesser_end(one, other, nodes)


@njit(cache=True, nogil=True)
def _by_lesser_end(one: Indices, other: Indices, nodes: int) -> NDArray[np.uint32]:
    """A counting sort, which needs no memory for each arc but that of its answer."""
    degree, start = np.zeros(nodes, np.uint32), np.zeros(nodes + 1, np.uint32)
    for arc in range(len(one)):
        degree[one[arc]] += 1
        degree[other[arc]] += 1
    for arc in range(len(one)):
        start[_lesser(one[arc], other[arc], degree) + 1] += 1
    start = np.cumsum(start).astype(np.uint32)
    order = np.empty(len(one), np.uint32)
    for arc in range(len(one)):
        end = _lesser(one[arc], other[arc], degree)
        order[start[end]] = arc
        start[end] += 1
    return order


@njit(inline="always")
def _lesser(one: int, other: int, degree: NDArray[np.uint32]) -> int:
    return one if (degree[one], one) <= (degree[other], other) else other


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
