"""TAP or one of its baselines, with the same output."""

from collections.abc import Iterator, Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..arena import Arena
from ..errors import InputError
from ..workers import Workers
from .arcs import Arcs
from .constants import METHODS
from .inducing import induce
from .map_reduce import solve_topics
from .relevance import Importance, Members
from .scores import TopicScores, labelled
from .sum_product import marginals
from .topic_graph import TopicGraph


def solve(
    method: str,
    workers: Workers,
    arcs: Arena[Arcs],
    topics: Sequence[Members],
    importance: Importance,
) -> Iterator[TopicScores]:
    """Yield each topic's scores as it is done."""
    match method:
        case "tap":
            return solve_topics(workers, arcs, topics)
        case "sum-product":
            return workers.map(_sum_product, [(arcs, members) for members in topics])
        case "cosine":
            whole = importance.whole()
            return (_cosine(arcs, members, whole) for members in topics)
    raise InputError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")


def _sum_product(arcs: Arena[Arcs], members: Members) -> TopicScores:
    graph = induce(arcs.arrays, members)
    return labelled(members.topic, graph, *marginals(graph))


def _cosine(
    arcs: Arena[Arcs], members: Members, importance: "csr_array[np.float64]"
) -> TopicScores:
    """μ is how alike two nodes' topics are. Likeness to itself says nothing, and counts as 0."""
    graph = induce(arcs.arrays, members)
    rows = importance[graph.node]
    mu = _cosines(graph, rows.indptr, rows.indices, rows.data, rows.shape[1])
    return labelled(members.topic, graph, mu, np.diff(graph.row_start) == 0, 0, 0)


@njit(cache=True, nogil=True)
def _cosines(
    graph: TopicGraph,
    start: NDArray[np.integer],
    topic: NDArray[np.integer],
    value: NDArray[np.float64],
    topics: int,
) -> NDArray[np.float64]:
    unit = value.copy()
    for j in range(len(start) - 1):
        row = unit[start[j] : start[j + 1]]
        row /= row.max()  # Squares of the values themselves could overflow.
        row /= np.sqrt((row**2).sum())
    cosine, dense = np.zeros(len(graph.follower)), np.zeros(topics)
    for j in range(len(start) - 1):
        dense[topic[start[j] : start[j + 1]]] = unit[start[j] : start[j + 1]]
        for arc in range(graph.column_start[j], graph.column_start[j + 1]):
            i = graph.follower[arc]
            for k in range(start[i], start[i + 1]):
                cosine[arc] += unit[k] * dense[topic[k]]
        dense[topic[start[j] : start[j + 1]]] = 0
    return cosine
