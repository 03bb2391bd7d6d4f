"""Paths, evidence, subgraphs and periods: python -m benchmarks.answers NETWORK

NETWORK is an analysed co-author network in the current TAP_HOME. Half of the people asked about
are the 100 with the most links, and half are drawn at random. The run's cache is emptied first.
"""

import random
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from tap_server import run_cache
from tap_server.answers import neighbours, standings, topics
from tap_server.answers.evidence import evidence
from tap_server.answers.paths import over_topics, paths
from tap_server.store import open_store
from tap_server.store.view import View

from .commands import TAP, timed
from .timing import seconds, side_by_side

QUESTIONS = 200


def report(name: str, questions: Iterable[Callable[[], object]]) -> None:
    started = time.process_time()
    taken = 1000 * np.array([seconds(question) for question in questions])
    cpu = 1000 * (time.process_time() - started) / len(taken)
    median, p95 = np.percentile(taken, [50, 95])
    print(f"  {name:<34}median {median:7.1f} ms, p95 {p95:7.1f} ms; CPU {cpu:7.1f} ms", flush=True)


def main() -> None:
    view, rng = View(open_store(), sys.argv[1]), random.Random(0)
    run_cache.remove((view.network.published or {})["workspace"])
    largest = max(topics.topics(view)["topics"], key=lambda topic: topic["influences"])
    topic, last = str(largest["id"]), max(view.papers_by_year)
    print(f"{view.network.name}; topic {topic} has {largest['influences']:,} influences. First use")
    report("all topics' ties", [partial(over_topics, view)])
    report("one topic, 20,000 arcs", [partial(topics.graph, view, topic, 20_000)])
    graph = topics.graph(view, topic, 20_000)
    arcs = [(arc["influencer"], arc["follower"]) for arc in rng.sample(graph["arcs"], QUESTIONS)]
    report("evidence", [partial(evidence, view, *arcs[0], topic, 20)])
    for name, years in (
        ("a period", f"{last - 9}-"),
        ("another", f"{last - 4}-"),
        ("all years", "0-"),
    ):
        report(name, [partial(topics.leaders, view, topic, 20, years=years)])

    def pairs(by_links: list[str]) -> list[list[str]]:
        hubs, both = by_links[:100], by_links[:100] + rng.sample(by_links[100:], 100)
        return [rng.sample(both if k % 4 else hubs, 2) for k in range(QUESTIONS)]

    web = over_topics(view)
    anyone = pairs(web.nodes["id"].gather(np.argsort(-np.diff(web.either.indptr))).to_list())
    on_topic = pairs([n["id"] for n in sorted(graph["nodes"], key=lambda n: -n["candidates"])])
    print("Warm")
    report("3 paths, over all topics", (partial(paths, view, *ends, None, 3) for ends in anyone))
    report("3 paths, on the topic", (partial(paths, view, *ends, topic, 3) for ends in on_topic))
    report("evidence", (partial(evidence, view, *ends, topic, 20) for ends in arcs))
    nodes = [ends[0] for ends in on_topic]
    report("subgraph", (partial(standings.subgraph, view, n, topic, 2, 50) for n in nodes))
    influencers = partial(neighbours.influencers, view, topic=topic, limit=20)
    report("influencers", (partial(influencers, n) for n in nodes))
    report("influencers, with evidence", (partial(influencers, n, evidence=True) for n in nodes))
    report("influencers, in a period", (partial(influencers, n, years="0-") for n in nodes))

    print("Whole commands")
    commands = {
        "tap path": ("path", *anyone[0]),
        "tap evidence": ("evidence", *arcs[0]),
        "tap topics": ("topics",),
    }
    named = ("-n", view.network.name)
    side_by_side({name: partial(timed, TAP, *each, *named) for name, each in commands.items()}, 5)


if __name__ == "__main__":
    main()
