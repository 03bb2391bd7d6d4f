"""Paths from one node to another through strong ties."""

from dataclasses import dataclass
from itertools import pairwise
from typing import cast

import polars as pl

from tap_core.errors import InputError
from tap_core.shares import shares_of
from tap_core.strong_ties import Ties
from tap_core.topic_tables import importance_of

from ..run_cache import per_run
from ..store import graph, standing
from ..store.view import View
from . import periods, snapshot
from .lookup import find_node
from .shapes import Described
from .sources import heading, open_source
from .traces import Path, Paths, Step


@dataclass(frozen=True)
class Web(Ties):
    nodes: pl.DataFrame
    """As `Described`, sorted by id."""


def paths(
    view: View,
    start: str,
    end: str,
    topic: str | None,
    limit: int,
    directed: bool = False,
    years: str | None = None,
) -> Paths:
    """A tie holds either way round, unless `directed`: then each node influences the next."""
    ends = find_node(view, start), find_node(view, end)
    if ends[0] == ends[1]:
        raise InputError("Give two different nodes.")
    source = open_source(view, topic, years)
    if source.topic:
        whole = source.whole()
        web = Web(**vars(whole.ties), nodes=whole.nodes.select(*Described.__annotations__))
    else:
        web = over_topics(view)

    first, last = rows = [web.nodes["id"].index_of(node["id"]) for node in ends]
    found = [] if first is None or last is None else web.paths(first, last, limit, directed)
    where = " on this topic" if source.topic else ""
    where += f" in {periods.in_words(source.years)}" if source.years else ""
    explanation = f"{ends[0]['name']} and {ends[1]['name']} are not connected{where}"
    if absent := [node["name"] for node, row in zip(ends, rows, strict=True) if row is None]:
        why = f"take{'s' * (len(absent) == 1)} no part in it"
        explanation += f": {' and '.join(absent)} {why if source.topic else 'came after the run'}"
    elif directed:
        explanation += " by a chain of influence from the first to the second"
    return Paths(
        **heading(source),
        start=ends[0],
        end=ends[1],
        topic=source.topic,
        connected=bool(found),
        explanation=None if found else f"{explanation}.",
        paths=[_path(web, *each, directed) for each in found],
    )


def _path(web: Web, rows: list[int], strength: float, directed: bool) -> Path:
    nodes = cast(list[Described], web.nodes[rows].to_dicts())
    steps = []
    for (a, one), (b, other) in pairwise(zip(rows, nodes, strict=True)):
        forth, back = float(web.down[a, b]), float(web.down[b, a])
        if directed or forth >= back:
            steps.append(Step(influencer=one["id"], follower=other["id"], mu=round(forth, 12)))
        else:
            steps.append(Step(influencer=other["id"], follower=one["id"], mu=round(back, 12)))
    return Path(strength=float(f"{strength:.6g}"), nodes=nodes, steps=steps)


@per_run
def over_topics(view: View) -> Web:
    """Each mu is the sum over topics of the follower's share × μ."""
    about = {"name": pl.String, "papers": pl.Int64, "kind": pl.String}
    nodes = graph.network_nodes(view.store, view.network, about).sort("id")
    influencer, follower, topic, mu = standing.read_influences(view, nodes["handle"])
    if len(mu) and len((table := snapshot.node_topics(view)).ids):
        shares = shares_of(importance_of(table, nodes["id"]))
        mu = mu * shares[follower.copy(), topic.copy()]  # SciPy wants them writable.
    return Web(**vars(Ties.of(influencer, follower, mu, len(nodes))), nodes=nodes.drop("handle"))
