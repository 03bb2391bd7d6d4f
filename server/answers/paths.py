"""Paths from one node to another through strong ties."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
import polars as pl

from tap_core.errors import InputError
from tap_core.sorted_ids import row_of
from tap_core.strong_ties import Ties

from ..run_cache import per_run
from ..store import bulk, graph
from ..store.view import View
from . import periods
from .lookup import find_node
from .rows import described
from .shapes import Described
from .sources import Source, heading, open_source
from .traces import Path, Paths, Step


@dataclass(frozen=True)
class Web(Ties):
    nodes: pl.DataFrame
    """With an `id`, by which they are sorted."""

    def without(self, rows: list[int]) -> "Web":
        arcs = self.down.tocoo()
        kept = ~(np.isin(arcs.row, rows) | np.isin(arcs.col, rows))
        ties = Ties.of(arcs.row[kept], arcs.col[kept], arcs.data[kept], len(self.nodes))
        return Web(**vars(ties), nodes=self.nodes)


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
        web = Web(**vars(whole.ties), nodes=whole.nodes)
    else:
        web = _over_topics(view)

    first, last = rows = [row_of(web.nodes, node["id"]) for node in ends]
    found = (
        [] if first is None or last is None else _best(source, web, first, last, limit, directed)
    )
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
        paths=found,
    )


def _best(
    source: Source, web: Web, first: int, last: int, limit: int, directed: bool
) -> list[Path]:
    """Around any nodes that the owner of an attached graph has deleted since the run."""
    while True:
        found = web.paths(first, last, limit, directed)
        ids = {row: web.nodes["id"][row] for path in found for row in path.nodes}
        wanted, view = list(ids.values()), source.view
        present = source.members(wanted) if source.topic else view.ask("described", ids=wanted)
        nodes = {node["id"]: described(node) for node in present}
        if not (missing := [row for row, id in ids.items() if id not in nodes]):
            return [
                _path(web, rows, [nodes[ids[row]] for row in rows], strength, directed)
                for rows, strength in found
            ]
        web = web.without(missing)


def _path(
    web: Web, rows: list[int], nodes: list[Described], strength: float, directed: bool
) -> Path:
    steps = []
    for (a, one), (b, other) in pairwise(zip(rows, nodes, strict=True)):
        forth, back = float(web.down[a, b]), float(web.down[b, a])
        if directed or forth >= back:
            steps.append(Step(influencer=one["id"], follower=other["id"], mu=round(forth, 12)))
        else:
            steps.append(Step(influencer=other["id"], follower=one["id"], mu=round(back, 12)))
    return Path(strength=float(f"{strength:.6g}"), nodes=nodes, steps=steps)


@per_run
def _over_topics(view: View) -> Web:
    nodes = graph.network_nodes(view.store, view.network).sort("id")
    read = partial(bulk.summed_influences, view)
    arcs = bulk.read_all(read, nodes["handle"], "influencer", "follower")
    influencer, follower, mu = (column.to_numpy() for column in arcs)
    return Web(**vars(Ties.of(influencer, follower, mu, len(nodes))), nodes=nodes.select("id"))
