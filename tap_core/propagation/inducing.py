"""Building a topic's subgraph (Eq. 1 and 8), by one worker or by several together.

Each worker writes only its own rows or columns. For its columns it looks through all the arcs, in
order, which is quick beside the scattered writes. So any number of workers build the same arrays.
Whether an arc is kept cannot be predicted, so the loops multiply by that, and do not branch on it.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from ..arena import Arena
from ..workers import ALONE, Part
from .arcs import Arcs
from .instructions import prefetch
from .relevance import Members
from .topic_graph import Indices, Messages, TopicGraph, allocate, columns_of

_BLOCK = 2**14
_ROWS_AHEAD = 16
_ONE = np.uint32(1)


class Census(NamedTuple):
    """The members, in their own order, and what is counted before their arcs can be placed."""

    nodes: NDArray[np.int32]
    importance: NDArray[np.float64]
    candidates: Indices
    followers: Indices
    b_own: Messages
    number: Indices  # For each node of the network: 1 + its place in the topic, or 0.


def induce(arcs: Arcs, members: Members) -> TopicGraph:
    """Return the subgraph on `members`, whose importance is positive, before its first round."""
    census, graph = prepare(arcs, members, arcs.leaving(members.nodes), None)
    return build(arcs, census.arrays, graph.arrays, ALONE)


def prepare(
    arcs: Arcs, members: Members, most_arcs: int, folder: Path | None
) -> tuple[Arena[Census], Arena[TopicGraph]]:
    """Make room to build in. Room that no arc takes is never touched, and so costs no memory."""
    count = len(members.nodes)
    shapes = {
        "nodes": (np.int32, count),
        "importance": (np.float64, count),
        **dict.fromkeys(["candidates", "followers"], (np.uint32, count)),
        "b_own": (np.float32, count),
        "number": (np.uint32, len(arcs.start) - 1),
    }
    census = Arena(Census, shapes, folder)
    census.arrays.nodes[:], census.arrays.importance[:] = members.nodes, members.importance
    return census, allocate(count, most_arcs, folder)


def build(arcs: Arcs, census: Census, graph: TopicGraph, part: Part) -> TopicGraph:
    """Do one `part` of the work on what `prepare` gave. The graph is whole on return."""
    count = len(census.nodes)
    own = part.of(count)
    _number(census, census.nodes, own)
    part.wait()

    if own.start < own.stop:
        _take_census(arcs, census, own)
    part.wait()
    for start in range(0, count, _BLOCK)[part.index :: part.count]:
        _arrange(census, graph, slice(start, min(start + _BLOCK, count)))
    part.wait()
    for starts in (graph.row_start, graph.column_start)[part.index :: part.count]:
        np.cumsum(starts, dtype=np.uint32, out=starts)
    part.wait()

    graph = graph.trimmed()
    columns = columns_of(graph, part)
    _fill_rows(graph, arcs, census.number, own.start, own.stop)
    part.wait()
    _fill_columns(graph, columns.start, columns.stop)
    part.wait()
    log_importance = np.log(census.importance.take(graph.member[columns])).astype(np.float32)
    _weigh(graph, columns.start, log_importance)
    part.wait()
    return graph


def _number(census: Census, nodes: NDArray[np.int32], some: slice) -> None:
    census.number[nodes[some]] = np.arange(some.start + 1, some.stop + 1, dtype=np.uint32)


def _take_census(arcs: Arcs, census: Census, own: slice) -> None:
    given = np.zeros((1 + own.stop - own.start, 2))
    _count(arcs, census, own.start, own.stop, given)
    census.followers[own], weight_given = given[1:].T
    with np.errstate(divide="ignore"):
        census.b_own[own] = np.log(census.importance[own]) + np.log(weight_given)


def _arrange(census: Census, graph: TopicGraph, block: slice) -> None:
    """Sort a block of nodes by degree, so that the processor can predict where short loops end.

    Sorting only within blocks keeps the locality that the network's own order has.
    """
    candidates, followers = census.candidates[block], census.followers[block]
    degrees = (np.minimum(candidates, 255) << 8 | np.minimum(followers, 255)).astype(np.uint16)
    order = np.argsort(degrees, kind="stable")
    graph.member[block], graph.node[block] = block.start + order, census.nodes[block][order]
    graph.row_start[1:][block], graph.column_start[1:][block] = candidates[order], followers[order]
    graph.b_own[block] = census.b_own[block][order]
    graph.row_awake[block] = graph.column_awake[block] = 1
    _number(census, graph.node, block)


@njit(cache=True, nogil=True)
def _count(arcs: Arcs, census: Census, first: int, stop: int, given: NDArray[np.float64]) -> None:
    """Count the candidates of members `first` to `stop`.

    Each one's followers, and the weight that they give, go in a row of `given`. Its first row is
    spare, and takes the arcs that do not count.
    """
    nodes, start, influencer, weight = census.nodes, arcs.start, arcs.influencer, arcs.weight
    low, high = nodes[first], nodes[stop - 1]
    for i, node in enumerate(nodes):
        later = start[nodes[min(i + _ROWS_AHEAD, len(nodes) - 1)]]
        prefetch(influencer, later)
        prefetch(weight, later)
        own_row, candidates = first <= i < stop, 0
        for arc in range(start[node], start[node + 1]):
            j = influencer[arc]
            own_column = (low <= j) & (j <= high)
            if own_row | own_column:
                number = census.number[j]
                kept = (number != 0) & (j != node) & (weight[arc] > 0)
                candidates += kept
                row = np.uint64((number - first) * (kept & own_column))
                given[row, 0] += 1
                given[row, 1] += weight[arc]
        if own_row:
            census.candidates[i] = candidates


@njit(cache=True, nogil=True)
def _fill_rows(graph: TopicGraph, arcs: Arcs, numbers: Indices, first: int, stop: int) -> None:
    """List each row's candidates. Their weights wait in `belief`, row by row."""
    start, influencer, log_weight = arcs.start, arcs.influencer, arcs.log_weight
    for i in range(first, stop):
        later = start[graph.node[min(i + _ROWS_AHEAD, stop - 1)]]
        prefetch(influencer, later)
        prefetch(log_weight, later)
        node = graph.node[i]
        arc, place = np.uint64(start[node]), np.uint64(graph.row_start[i])
        while place < graph.row_start[i + 1]:
            j = influencer[arc]
            number = numbers[j]
            graph.row_influencer[place], graph.belief[place] = number - _ONE, log_weight[arc]
            place += np.uint64((number != 0) & (j != node) & (log_weight[arc] > -np.inf))
            arc += _ONE


@njit(cache=True, nogil=True)
def _fill_columns(graph: TopicGraph, first: int, stop: int) -> None:
    next_arc, influencer = graph.column_start[first:stop].copy(), graph.row_influencer
    for i in range(len(graph.node)):
        for place in range(graph.row_start[i], graph.row_start[i + 1]):
            column = np.uint64(influencer[place] - first)
            if column < np.uint64(len(next_arc)):  # One before the first wraps round.
                arc = graph.row_arc[place] = next_arc[column]
                next_arc[column] += 1
                graph.follower[arc], graph.b[arc] = i, graph.belief[place]


@njit(cache=True, nogil=True)
def _weigh(graph: TopicGraph, first: int, log_importance: Messages) -> None:
    """Eq. 1 and 8. A row's normaliser is left out, because it cancels in Eq. 5."""
    for j, log_m in enumerate(log_importance, first):
        for arc in range(graph.column_start[j], graph.column_start[j + 1]):
            graph.b[arc] = graph.belief[arc] = graph.b[arc] + log_m
