"""TAP over all topics, on a pool of workers (the paper's section 3.3)."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arena import Arena
from ..workers import Workers, wait_for_all
from . import messages
from .arcs import Arcs
from .relevance import Members
from .topic_graph import MAX_PARTITIONS, TopicGraph, induce

SPLIT_ARCS = 3_000_000
"""In a smaller topic, partitions spend longer waiting for each other than they save."""


class TopicScores(NamedTuple):
    """μ on one topic. `influencer` and `follower` are rows of the network."""

    topic: int
    influencer: NDArray[np.int32]
    follower: NDArray[np.int32]
    mu: NDArray[np.float32]
    own_mu: NDArray[np.float32]
    """For each of the topic's members, in their order; 1 where a node has no candidates."""
    rounds: int
    unsettled: int
    """Messages that were still moving when the rounds ran out."""

    @staticmethod
    def of(
        graph: TopicGraph,
        members: Members,
        mu: NDArray[Any],
        own_mu: NDArray[Any],
        rounds: int,
        unsettled: int,
    ) -> "TopicScores":
        """From values in the order of the graph's own arcs and nodes."""
        nodes = members.nodes[graph.member]
        of_members = np.empty(len(nodes), np.float32)
        of_members[graph.member] = own_mu
        return TopicScores(
            members.topic,
            influencer=np.repeat(nodes, np.diff(graph.column_start)),
            follower=nodes[graph.follower],
            mu=mu.astype(np.float32, copy=False),
            own_mu=of_members,
            rounds=rounds,
            unsettled=unsettled,
        )


def solve_topics(
    workers: Workers, arcs: Arena[Arcs], topics: Sequence[Members], split_arcs: int = SPLIT_ARCS
) -> Iterator[TopicScores]:
    """Yield each topic's scores as it is done.

    A worker takes a whole topic at a time. A topic that would keep the others waiting, and has
    `split_arcs` arcs to look at, is split into a partition of nodes for each worker.
    """
    degree = np.diff(arcs.arrays.start)
    size = {members.topic: int(degree[members.nodes].sum()) for members in topics}
    largest_whole = max(split_arcs, sum(size.values()) / workers.count)
    topics = sorted(topics, key=lambda members: -size[members.topic])
    splittable = workers.shares_memory and workers.count <= MAX_PARTITIONS
    split = [
        _solve_in_partitions(workers, arcs, members)
        for members in topics
        if size[members.topic] > largest_whole and splittable
    ]
    return chain(split, workers.map(_solve_whole, [(arcs, each) for each in topics[len(split) :]]))


def _solve_whole(arcs: Arena[Arcs], members: Members) -> TopicScores:
    graph = _induce(arcs, members, None)
    return _scores(graph, members, messages.advance(graph.arrays, 0, 1, 0, messages.STEPS))


def _solve_in_partitions(workers: Workers, arcs: Arena[Arcs], members: Members) -> TopicScores:
    [graph] = workers.map(_induce, [(arcs, members, workers.folder)])
    partitions = [(graph, part, workers.count) for part in range(workers.count)]
    rounds = max(workers.map(_solve_partition, partitions))
    [scores] = workers.map(_scores, [(graph, members, rounds)])
    return scores


def _solve_partition(graph: Arena[TopicGraph], part: int, parts: int) -> int:
    step = 0
    while not (rounds := messages.advance(graph.arrays, part, parts, step, step + 1)):
        wait_for_all()
        step += 1
    return rounds


def _induce(arcs: Arena[Arcs], members: Members, folder: Path | None) -> Arena[TopicGraph]:
    return induce(arcs.arrays, members.nodes, members.importance, folder)


def _scores(arena: Arena[TopicGraph], members: Members, rounds: int) -> TopicScores:
    graph = arena.arrays
    mu, own_mu = map(_sigmoid, messages.log_odds(graph))
    return TopicScores.of(graph, members, mu, own_mu, rounds, int(graph.unsettled.sum()))


def _sigmoid(x: NDArray[np.float32]) -> NDArray[np.float32]:
    """Eq. 9, in place. NumPy's vectorised exp makes this several times faster than SciPy's."""
    with np.errstate(over="ignore"):
        np.exp(np.negative(x, out=x), out=x)
    x += 1
    return np.reciprocal(x, out=x)
