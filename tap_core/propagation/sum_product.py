"""The paper's baseline (Eq. 4, topics independent): μ is the marginal of Eq. 3.

The messages are TAP's, with sums in place of maxima. Let p_ij be the chance that i picks j, by
all that i knows apart from j's own message, and u the chance that some follower of j picks it:

    a_jj = log u        a_ij = −log(1 − p_jj + p_jj · u)        there, u leaves i out
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from .constants import MAX_ROUNDS
from .topic_graph import TopicGraph

Values = NDArray[np.float64]

TOLERANCE = 1e-5
_TINY = 1e-100  # Stands for nought where a logarithm or a quotient follows.


@njit(cache=True, nogil=True)
def marginals(graph: TopicGraph) -> tuple[Values, Values, int, int]:
    """μ of each arc and of each node, the rounds used, and the messages still moving."""
    nodes, arcs = len(graph.b_own), len(graph.b)
    g, g_own = _weights(graph)
    boost, boost_own = np.ones(arcs), np.ones(nodes)  # exp(a)
    picked, rest_own = np.zeros(arcs), np.zeros(nodes)
    mu, own_mu = np.zeros(arcs), np.ones(nodes)
    rounds, unsettled = 0, 1
    while True:
        for i in range(nodes):
            row = graph.row_arc[graph.row_start[i] : graph.row_start[i + 1]]
            if not len(row):
                rest_own[i] = 1  # Exempt from Eq. 2: its followers hear nothing.
                continue
            # The others' weight is summed from both sides, since a subtraction would lose it.
            whole = own = g_own[i] * boost_own[i]
            for arc in row:
                picked[arc] = whole
                whole += g[arc] * boost[arc]
            after = 0.0
            for arc in row[::-1]:
                picked[arc] = g[arc] / (g[arc] + picked[arc] + after)
                mu[arc] = g[arc] * boost[arc] / whole
                after += g[arc] * boost[arc]
            rest_own[i] = after / (g_own[i] + after)
            own_mu[i] = own / whole
        if not unsettled or rounds == MAX_ROUNDS:
            return mu, own_mu, rounds, unsettled
        unsettled = _answer(graph, picked, rest_own, boost, boost_own)
        rounds += 1


@njit(cache=True, nogil=True)
def _weights(graph: TopicGraph) -> tuple[Values, Values]:
    """Eq. 1, with 1 as the largest of each row."""
    g, g_own = np.zeros(len(graph.b)), np.zeros(len(graph.b_own))
    for i in range(len(g_own)):
        row = graph.row_arc[graph.row_start[i] : graph.row_start[i + 1]]
        if len(row):
            largest = np.float64(max(graph.b[row].max(), graph.b_own[i]))
            g_own[i] = np.exp(graph.b_own[i] - largest)
            for arc in row:
                g[arc] = max(np.exp(graph.b[arc] - largest), _TINY)
    return g, g_own


@njit(cache=True, nogil=True)
def _answer(
    graph: TopicGraph, picked: Values, rest_own: Values, boost: Values, boost_own: Values
) -> int:
    """Move each a half-way to its target. Return how many were far from it."""
    unsettled = 0
    before = np.empty(len(picked))
    for j in range(len(rest_own)):
        start, stop = np.int64(graph.column_start[j]), np.int64(graph.column_start[j + 1])
        someone = 0.0
        for arc in range(start, stop):
            before[arc] = someone
            someone += picked[arc] * (1 - someone)
        if stop > start:
            unsettled += _move(boost_own, j, max(someone, _TINY))
        after = 0.0
        for arc in range(stop - 1, start - 1, -1):
            another = before[arc] + after * (1 - before[arc])
            unsettled += _move(boost, arc, 1 / max(rest_own[j] * (1 - another) + another, _TINY))
            after += picked[arc] * (1 - after)
    return unsettled


@njit(cache=True, nogil=True)
def _move(boost: Values, k: int, target: float) -> bool:
    ratio = target / boost[k]
    boost[k] *= np.sqrt(ratio)
    return bool(abs(ratio - 1) > TOLERANCE)
