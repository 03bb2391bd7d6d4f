"""TAP over all topics, on a pool of workers (the paper's section 3.3)."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ..arena import Arena
from ..workers import ALONE, Part, Workers
from . import messages
from .arcs import Arcs
from .inducing import Census, build, induce, prepare
from .relevance import Members
from .scores import Sheet, TopicScores, blank_sheet, name_arcs
from .topic_graph import STEPS, TopicGraph, columns_of

SPLIT_ARCS = 3_000_000
"""In a smaller topic, workers spend longer waiting for each other than they save."""

_PARTITIONS_A_WORKER = 64


def solve_topics(
    workers: Workers, arcs: Arena[Arcs], topics: Sequence[Members], split_arcs: int = SPLIT_ARCS
) -> Iterator[TopicScores]:
    """Yield each topic's scores as it is done.

    A worker takes a whole topic at a time. A topic that would keep the others waiting, and has
    `split_arcs` arcs to look at, is split: all the workers build, solve and score it together.
    """
    size = {members.topic: arcs.arrays.leaving(members.nodes) for members in topics}
    largest_whole = max(split_arcs, sum(size.values()) / workers.count)
    topics = sorted(topics, key=lambda members: -size[members.topic])
    split = [
        _solve_together(workers, arcs, members, size[members.topic])
        for members in topics
        if size[members.topic] > largest_whole and workers.shares_memory
    ]
    return chain(split, workers.map(_solve_whole, [(arcs, each) for each in topics[len(split) :]]))


def _solve_whole(arcs: Arena[Arcs], members: Members) -> TopicScores:
    graph = induce(arcs.arrays, members)
    rounds = messages.advance(graph, 1, 0, STEPS)
    sheet = blank_sheet(len(graph.node), len(graph.b), None).arrays
    return sheet.scores(members.topic, *_score(graph, sheet, rounds, ALONE))


def _solve_together(
    workers: Workers, arcs: Arena[Arcs], members: Members, most_arcs: int
) -> TopicScores:
    census, graph = prepare(arcs.arrays, members, most_arcs, workers.folder)
    with census, graph, blank_sheet(len(members.nodes), most_arcs, workers.folder) as sheet:
        parts = [Part(index, workers.count) for index in range(workers.count)]
        [counts] = set(workers.map(_solve_part, [(arcs, census, graph, sheet, p) for p in parts]))
    return sheet.arrays.scores(members.topic, *counts)


def _solve_part(
    arcs: Arena[Arcs],
    census: Arena[Census],
    room: Arena[TopicGraph],
    sheet: Arena[Sheet],
    part: Part,
) -> tuple[int, int, int]:
    graph = build(arcs.arrays, census.arrays, room.arrays, part)
    step, partitions = 0, _PARTITIONS_A_WORKER * part.count
    while not (rounds := messages.advance(graph, partitions, step, step + 1)):
        part.wait()
        step += 1
    part.wait()
    return _score(graph, sheet.arrays, rounds, part)


def _score(graph: TopicGraph, sheet: Sheet, rounds: int, part: Part) -> tuple[int, int, int]:
    """Fill in a part of the sheet. Return the numbers of arcs, rounds and unsettled messages."""
    columns = columns_of(graph, part)
    mu = sheet.mu[graph.column_start[columns.start] : graph.column_start[columns.stop]]
    own_mu = messages.log_odds(graph, columns.start, columns.stop, mu)
    _sigmoid(mu)
    sheet.own_mu[graph.member[columns]] = _sigmoid(own_mu)
    name_arcs(graph, sheet, columns.start, columns.stop)
    return len(graph.b), rounds, int(graph.unsettled[rounds])


def _sigmoid(x: NDArray[np.float32]) -> NDArray[np.float32]:
    """Eq. 9, in place. NumPy's vectorised exp makes this several times faster than SciPy's."""
    with np.errstate(over="ignore"):
        np.exp(np.negative(x, out=x), out=x)
    x += 1
    return np.reciprocal(x, out=x)
