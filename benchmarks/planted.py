"""How many of a generated network's planted influencers each way of ranking finds.

The generator makes a planted influencer more important as well as better linked, so the importance
gives the answer away. Each network is therefore ranked again from the nodes' shares of the topics.
"""

import argparse
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tap_core.pagerank import pagerank
from tap_core.propagation.arcs import share_arcs
from tap_core.propagation.constants import METHODS
from tap_core.propagation.methods import solve
from tap_core.propagation.relevance import Importance, Members, relevant, scaled
from tap_core.ranking import rank
from tap_core.workers import default_count, threads

from .generated import NETWORKS, Matrix, adjacency, of_the_papers_size

Ranking = tuple[str, Members, NDArray[np.floating]]
"""A name, a topic, and a score for each of its members."""


def by_influence(matrix: Matrix, importance: Matrix, methods: list[str]) -> Iterator[Ranking]:
    arcs, topics = share_arcs(matrix), relevant(importance)
    with threads(default_count()) as workers:
        for method in methods:
            for scores in solve(method, workers, arcs, topics, Importance.of(importance)):
                members = topics[scores.topic]
                yield method, members, rank(members, scores).members["score"].to_numpy()
    for members in topics:
        yield "importance alone", members, members.importance


def by_links(matrix: Matrix, importance: Matrix) -> Iterator[Ranking]:
    """Of a topic, these know only who belongs to it."""
    overall = {"PageRank": pagerank(matrix), "weighted in-degree": matrix.sum(axis=0)}
    for members in relevant(importance):
        within = matrix[members.nodes][:, members.nodes]
        yield "PageRank in the topic", members, pagerank(within)
        yield "weighted in-degree in the topic", members, within.sum(axis=0)
        for name, scores in overall.items():
            yield f"{name} in the whole network", members, scores[members.nodes]


def report(title: str, rankings: Iterator[Ranking], planted: list[NDArray[np.int64]]) -> None:
    found: dict[str, NDArray[np.int64]] = {}
    for name, members, scores in rankings:
        best = np.argpartition(-scores, range(10))[:10]
        hits = np.isin(members.nodes[best], planted[members.topic])
        found[name] = found.get(name, 0) + hits.cumsum()
    print(f"  {title}")
    for name, hits in found.items():
        print(f"    {name:<42}{hits[2]:>6}{hits[9]:>6}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--networks", nargs="+", choices=NETWORKS, default=list(NETWORKS))
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    options = parser.parse_args()
    for name in options.networks:
        made = of_the_papers_size(name)
        matrix, importance, planted = adjacency(made.edges), made.topics.importance, made.planted
        print(f"{name}: of {sum(map(len, planted))} planted, those in their topic's top 3 and 10")
        shares = scaled(importance, np.ones(importance.shape[0]))
        for title, weights in (("As generated", importance), ("From shares", shares)):
            report(title, by_influence(matrix, weights, options.methods), planted)
        report("From the links", by_links(matrix, importance), planted)
