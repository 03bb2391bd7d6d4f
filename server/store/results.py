"""A run's results: INFLUENCES, HAS_TOPIC, and a summary of each topic."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tap_core.ranking import TopicResult

from . import graph
from .lease import Lease
from .networks import Network
from .statements import statement
from .view import STORED_ARCS, STORED_LEADERS
from .writer import Batch, batches_of, write


def create(
    lease: Lease,
    network: Network,
    model: int,
    nodes: pl.DataFrame,
    results: Iterable[TopicResult],
    advance: graph.Advance,
) -> None:
    """Write each topic's result as it arrives. Progress is counted in the topics' members."""
    topics = [row[0] for row in lease.store.rows(statement("results.topic_handles"), model=model)]
    lease.update_run(results_on=graph.ANYWHERE if network.attached else network.label, model=model)
    batches = (
        batch for each in results for batch in _batches(lease, topics[each.topic], nodes, each)
    )
    write(lease, batches, advance)


def delete(lease: Lease, run: int, nodes: NDArray[np.int64], advance: graph.Advance) -> None:
    graph.delete_around(lease, statement("results.delete"), nodes, advance, old_run=run)
    write(lease, [Batch(statement("results.delete_summaries"), {"old_run": run})])


def influence_batches(
    lease: Lease, topic: int, influences: pl.DataFrame, work: float = 1
) -> Iterator[Batch]:
    """From a table of `influencer` and `follower`, as handles, and `mu`."""
    query = statement("results.create_influences")
    return batches_of(lease, query, graph.in_writing_order(influences), work, topic=topic)


def _batches(lease: Lease, topic: int, nodes: pl.DataFrame, result: TopicResult) -> Iterator[Batch]:
    def handle(column: str) -> pl.Expr:
        return pl.lit(nodes["handle"]).gather(pl.col(column)).alias(column)

    members = result.members.with_columns(handle("node"))
    influences = result.influences.select(handle("influencer"), handle("follower"), "mu")
    work = len(members) / max(len(members) + len(influences), 1)
    yield from influence_batches(lease, result.topic, influences, work)
    yield from batches_of(
        lease, statement("results.create_memberships"), members, work, topic=topic
    )

    leaders = result.leaders(nodes["id"], STORED_LEADERS)
    backbone = result.backbone(nodes["id"], STORED_ARCS)
    summary = {
        "nodes": len(members),
        "influences": len(influences),
        "rounds": result.rounds,
        "unsettled": result.unsettled,
        "leader_count": (members["score"] > 0).sum(),
        "leaders": leaders.to_list(),
        **{f"backbone_{column.name}": column.to_list() for column in backbone},
    }
    yield Batch(statement("results.create_summary"), {"topic": topic, "summary": summary}, 1)
