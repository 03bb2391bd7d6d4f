"""PageRank, and the paper's two walks along influence: PRI (Eq. 11) and TPRI (Eq. 12).

A walk steps from a follower to an influencer, so that rank flows to those who influence.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .errors import InputError
from .workers import default_count

RESTART = 0.15
"""β: how often the walk starts afresh. It also does at a node that follows nobody."""

_TOLERANCE = 1e-7  # Of a sweep's changes, summed over all nodes, against the sum of the ranks.
_STRIDE = 1.25  # Over-relaxation, which halves the sweeps where influence is mutual.


class Influences(Protocol):
    """Parallel arrays, such as `tap_core.influence` returns."""

    @property
    def influencer(self) -> NDArray[Any]: ...
    @property
    def follower(self) -> NDArray[Any]: ...
    @property
    def topic(self) -> NDArray[Any]: ...
    @property
    def mu(self) -> NDArray[Any]: ...


def pagerank(adjacency: Any) -> NDArray[np.float64]:
    """Ranks that sum to 1, from a square matrix whose entry i, j is the weight of a step i → j.

    >>> pagerank([[0, 1, 0], [0, 0, 1], [0, 1, 0]]).round(3)
    array([0.05 , 0.486, 0.464])
    """
    arcs = sparse.coo_array(adjacency)
    if arcs.ndim != 2 or arcs.shape[0] != arcs.shape[1]:
        raise InputError(f"The adjacency matrix must be square, not {arcs.shape}.")
    return _rank(arcs.row, arcs.col, arcs.data, np.ones(arcs.shape[0]))


def pri(influences: Influences, nodes: int) -> NDArray[np.float64]:
    """Eq. 11: steps in proportion to μ, summed over the topics."""
    return _rank(influences.follower, influences.influencer, influences.mu, np.ones(nodes))


def tpri(
    influences: Influences, importance: Any, workers: int | None = None
) -> "sparse.csr_array[np.float64]":
    """Eq. 12: topics × nodes, from an `importance` of nodes × topics.

    Each topic has its own walk, which restarts in proportion to importance. A row sums to 1, or is
    empty if no node has any.
    """
    restarts = sparse.csr_array(sparse.csr_array(importance, dtype=np.float64).T)
    topics, nodes = restarts.shape
    _check(influences.follower, influences.influencer, influences.mu, restarts.data, nodes)
    if len(influences.topic) != len(influences.mu):
        raise InputError("Each influence must have one topic.")
    if len(influences.topic) and not 0 <= influences.topic.min() <= influences.topic.max() < topics:
        raise InputError(f"The influences are on other topics than the importance's {topics}.")
    starts, follower, influencer, mu = _by_topic(
        np.require(influences.topic, np.int32, ["C", "W"]),
        topics,
        *_typed(influences.follower, influences.influencer, influences.mu),
    )

    def solve(topic: int) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
        arcs = slice(starts[topic], starts[topic + 1])
        row = slice(restarts.indptr[topic], restarts.indptr[topic + 1])
        seeds = restarts.indices[row].astype(np.int32), restarts.data[row]
        return _walk(follower[arcs], influencer[arcs], mu[arcs], *seeds, nodes)

    with ThreadPoolExecutor(workers or default_count()) as pool:
        members, ranks = zip(*pool.map(solve, range(topics)), strict=True)
    ends = np.cumsum([0, *map(len, members)])
    return sparse.csr_array((np.concatenate(ranks), np.concatenate(members), ends), restarts.shape)


def _rank(
    follower: NDArray[Any], influencer: NDArray[Any], weight: NDArray[Any], restart: NDArray[Any]
) -> NDArray[np.float64]:
    nodes = len(restart)
    _check(follower, influencer, weight, restart, nodes)
    everyone = np.arange(nodes, dtype=np.int32)
    return _walk(*_typed(follower, influencer, weight), everyone, restart, nodes)[1]


def _check(
    follower: NDArray[Any],
    influencer: NDArray[Any],
    weight: NDArray[Any],
    restart: NDArray[Any],
    nodes: int,
) -> None:
    """The compiled code checks no bounds, and would never settle on a NaN."""
    if any(len(each) and not 0 <= each.min() <= each.max() < np.inf for each in (weight, restart)):
        raise InputError("Weights and importance must be finite, and not negative.")
    for ends in (follower, influencer):
        if len(ends) != len(weight) or (len(ends) and not 0 <= ends.min() <= ends.max() < nodes):
            raise InputError(f"Each arc must join two of the {nodes:,} nodes.")


def _typed(
    follower: NDArray[Any], influencer: NDArray[Any], weight: NDArray[Any]
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float64]]:
    """One set of types, so that the kernel is compiled once."""
    return (
        np.require(follower, np.int32, ["C", "W"]),
        np.require(influencer, np.int32, ["C", "W"]),
        np.require(weight, np.float64, ["C", "W"]),
    )


@numba.njit(cache=True, nogil=True)
def _starts(keys: NDArray[np.int32], count: int) -> NDArray[np.uint32]:
    """Where each key would start if they were sorted, and then the end."""
    starts = np.zeros(count + 1, np.uint32)
    for key in keys:
        starts[key + 1] += 1
    return np.cumsum(starts).astype(np.uint32)


@numba.njit(cache=True, nogil=True)
def _by_topic(
    topic: NDArray[np.int32],
    topics: int,
    follower: NDArray[np.int32],
    influencer: NDArray[np.int32],
    mu: NDArray[np.float64],
) -> tuple[NDArray[np.uint32], NDArray[np.int32], NDArray[np.int32], NDArray[np.float64]]:
    """A counting sort: each topic's start, and the arcs."""
    starts = _starts(topic, topics)
    free = starts.copy()
    followers, influencers, mus = np.empty_like(topic), np.empty_like(topic), np.empty_like(mu)
    for arc, key in enumerate(topic):
        k = free[key]
        followers[k], influencers[k], mus[k] = follower[arc], influencer[arc], mu[arc]
        free[key] += 1
    return starts, followers, influencers, mus


@numba.njit(cache=True, nogil=True, fastmath=True)
def _walk(
    follower: NDArray[np.int32],
    influencer: NDArray[np.int32],
    weight: NDArray[np.float64],
    seeds: NDArray[np.int32],
    restart: NDArray[np.float64],
    nodes: int,
) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    """The nodes that take part, and their ranks, by Gauss-Seidel on r = restart + (1 − β) Pᵀ r.

    What is lost at dead ends would restart like the rest, so it only scales the solution.
    """
    if not restart.sum() > 0:
        return seeds[:0], restart[:0]
    place = np.zeros(nodes, np.int32)
    for ends in (seeds, follower, influencer):
        for node in ends:
            place[node] = 1
    members = np.flatnonzero(place).astype(np.int32)
    place[members] = np.arange(len(members))
    fresh = np.zeros(len(members))
    fresh[place[seeds]] = restart / restart.sum()
    origin, end = place[follower], place[influencer]
    leaving = np.zeros(len(members))
    for arc in range(len(weight)):
        leaving[origin[arc]] += weight[arc]

    starts = _starts(end, len(members))
    free = starts.copy()
    source, step = np.empty(len(end), np.uint32), np.zeros(len(end))
    for arc in range(len(weight)):
        k = free[end[arc]]
        free[end[arc]] += 1
        source[k] = origin[arc]
        if weight[arc] > 0:
            step[k] = (1 - RESTART) * weight[arc] / leaving[origin[arc]]

    rank, total = fresh / RESTART, 1 / RESTART
    stride, change = _STRIDE, 4 * total
    while change > _TOLERANCE * total:
        last, change, total = change, 0.0, 0.0
        for node in range(len(members)):
            target = fresh[node]
            for k in range(starts[node], starts[node + 1]):
                target += step[k] * rank[source[k]]
            change += abs(target - rank[node])
            rank[node] += stride * (target - rank[node])
            total += abs(target)
        if change > (1 - RESTART) * last:  # Long cycles can make it slow, or diverge.
            stride = 1.0
    rank = np.maximum(rank, 0)
    return members, rank / rank.sum()
