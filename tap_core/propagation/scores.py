"""A topic's scores, by the network's own rows."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from ..arena import Arena
from .topic_graph import TopicGraph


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


class Sheet(NamedTuple):
    """The arrays of `TopicScores`, for workers to fill in."""

    influencer: NDArray[np.int32]
    follower: NDArray[np.int32]
    mu: NDArray[np.float32]
    own_mu: NDArray[np.float32]

    def scores(self, topic: int, arcs: int, rounds: int, unsettled: int) -> TopicScores:
        influencer, follower, mu = self.influencer[:arcs], self.follower[:arcs], self.mu[:arcs]
        return TopicScores(topic, influencer, follower, mu, self.own_mu, rounds, unsettled)


def blank_sheet(nodes: int, most_arcs: int, folder: Path | None) -> Arena[Sheet]:
    shapes = {
        **dict.fromkeys(["influencer", "follower"], (np.int32, most_arcs)),
        "mu": (np.float32, most_arcs),
        "own_mu": (np.float32, nodes),
    }
    return Arena(Sheet, shapes, folder)


def labelled(
    topic: int, graph: TopicGraph, mu: NDArray[Any], own_mu: NDArray[Any], *counts: int
) -> TopicScores:
    """From values in the order of the graph's own arcs and nodes."""
    sheet = blank_sheet(len(own_mu), len(mu), None).arrays
    name_arcs(graph, sheet, 0, len(own_mu))
    sheet.mu[:], sheet.own_mu[graph.member] = mu, own_mu
    return sheet.scores(topic, len(mu), *counts)


@njit(cache=True, nogil=True)
def name_arcs(graph: TopicGraph, sheet: Sheet, first: int, stop: int) -> None:
    """Fill in both ends of the arcs in columns `first` to `stop`."""
    for j in range(first, stop):
        for arc in range(graph.column_start[j], graph.column_start[j + 1]):
            sheet.influencer[arc] = graph.node[j]
    for arc in range(graph.column_start[first], graph.column_start[stop]):
        sheet.follower[arc] = graph.node[graph.follower[arc]]
