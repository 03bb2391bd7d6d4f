"""A run's results: INFLUENCES, HAS_TOPIC, and a summary of each topic."""

from typing import Any

import polars as pl

from tap_core.ranking import TopicResult

from . import graph
from .connection import Store
from .lease import Lease
from .statements import nest, statement
from .view import STORED_ARCS, STORED_LEADERS
from .writer import Advance, Batch, batches_of, write


class Results:
    """Held until all topics are solved: node by node, Neo4j writes them faster than by topic."""

    def __init__(self, nodes: pl.DataFrame) -> None:
        """`nodes` has the `handle` and `id` of each row of the network, in order of handle."""
        self.summaries: dict[int, dict[str, Any]] = {}
        self._nodes = nodes
        self._influences: list[pl.DataFrame] = []
        self._members: list[pl.DataFrame] = []

    def add(self, result: TopicResult) -> None:
        topic = pl.lit(result.topic, pl.Int32)
        self._influences.append(result.influences.with_columns(topic=topic))
        members = result.members.cast({"candidates": pl.Int32, "followers": pl.Int32})
        self._members.append(members.with_columns(topic=topic))
        backbone = result.backbone(self._nodes["id"], STORED_ARCS)
        self.summaries[result.topic] = {
            "nodes": len(members),
            "influences": len(result.influences),
            "rounds": result.rounds,
            "unsettled": result.unsettled,
            "leader_count": (members["score"] > 0).sum(),
            "leaders": result.leaders(self._nodes["id"], STORED_LEADERS),
            **{f"backbone_{column.name}": column for column in backbone},
        }

    def total(self, count: str) -> int:
        return sum(summary[count] for summary in self.summaries.values())

    def rounds(self) -> int:
        return max(int(summary["rounds"]) for summary in self.summaries.values())

    def write_influences(self, lease: Lease, advance: Advance) -> None:
        """Each table is given up as it is written, so this and the next work once."""
        ends = map(self._handle, ("influencer", "follower"))
        write_influences(lease, _drained(self._influences).with_columns(ends), advance)

    def write_memberships(self, lease: Lease, model: int, advance: Advance) -> None:
        rows = lease.store.rows(statement("results.topic_handles"), model=model)
        topics = pl.Series([handle for [handle] in rows])
        table = _drained(self._members)
        table = table.with_columns(self._handle("node"), topic=topics.gather(table["topic"]))
        order = table["node"].arg_sort()
        write(lease, batches_of(lease, _recorded("create_memberships"), table, order), advance)
        summaries = (
            {"topic": topics[topic], "summary": {k: _plain(v) for k, v in summary.items()}}
            for topic, summary in self.summaries.items()
        )
        write(lease, (Batch(statement("results.create_summary"), each, 1) for each in summaries))

    def _handle(self, column: str) -> pl.Expr:
        return pl.lit(self._nodes["handle"]).gather(pl.col(column)).alias(column)


def write_influences(lease: Lease, table: pl.DataFrame, advance: Advance) -> None:
    """`influencer` and `follower`, as handles, with `topic` and `mu`."""
    order = graph.writing_order(table)
    write(lease, batches_of(lease, _recorded("create_influences"), table, order), advance)


def batches(store: Store, run: int) -> list[int]:
    """The handles of the records of a run's batches."""
    return sorted(store.value(statement("results.batches"), old_run=run))


def delete(lease: Lease, run: int, records: list[int], advance: Advance) -> None:
    """Take back each batch whole, which needs no search and touches as few nodes as it did."""
    query = nest(statement("results.delete_batch"), "delete", statement("results.delete"))
    write(
        lease, (Batch(query, {"old_run": run, "batch": each}, work=1) for each in records), advance
    )
    query = nest(statement("results.delete_strays"), "delete", statement("results.delete"))
    while strays := lease.store.value(statement("results.strays"), old_run=run):
        write(lease, batches_of(lease, query, pl.DataFrame({"ids": strays}), old_run=run))
    write(lease, [Batch(statement("results.delete_summaries"), {"old_run": run})])


def _recorded(name: str) -> str:
    return nest(statement("results.recorded"), "create", statement(f"results.{name}"))


def _drained(parts: list[pl.DataFrame]) -> pl.DataFrame:
    table = pl.concat(parts, rechunk=True)
    parts.clear()
    return table


def _plain(value: Any) -> Any:
    return value.to_list() if isinstance(value, pl.Series) else value
