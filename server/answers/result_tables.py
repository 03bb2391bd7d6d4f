"""All of a run's results as tables, a batch at a time and in a fixed order."""

from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from tap_core.progress import Progress

from ..store import graph
from ..store.layout import PLAIN
from ..store.view import View

_NODES_A_BATCH = 5000
_NODE_TOPICS_A_BATCH = 250_000  # With many topics, a batch takes fewer nodes.


class ResultTables:
    """Only the nodes' ids and names are held whole. Every table has at least one batch."""

    def __init__(self, view: View, topic: int | None, progress: Progress) -> None:
        self._view, self._topic, self._progress = view, topic, progress
        self.labels = pl.Series([each["label"] for each in view.topics], dtype=pl.String)
        self.topics = list(range(len(self.labels))) if topic is None else [topic]
        kind = {"kind": pl.String} if view.network.graph == PLAIN else {}
        nodes = graph.network_nodes(view.store, view.network, {"name": pl.String, **kind})
        if kind and not nodes["kind"].count():
            nodes = nodes.drop("kind")
        self.nodes = nodes.drop("handle").with_columns(name=pl.coalesce("name", "id"))
        """`id`, `name` and, if any node has one, `kind`."""
        self._handles = nodes["handle"]
        self._by_id = self._handles.gather(nodes["id"].arg_sort())

    def influences(self, *, with_shares: bool = False) -> Iterator[pl.DataFrame]:
        """By follower, topic and strength. `share` is the follower's."""
        schema = {"influencer": pl.Int64, "follower": pl.Int64, "topic": pl.Int64, "mu": pl.Float64}
        for some in self._some_nodes("Exporting influences"):
            rows = self._ask("answers.influences", schema, handles=some, topic=self._topic)
            if with_shares:
                shares = self._memberships(some).select("topic", "share", follower="node")
                rows = rows.join(shares, on=["follower", "topic"])
            rows = self._named(rows, influencer="influencer_", follower="follower_")
            yield rows.sort("follower", "topic", -pl.col("mu"), "influencer")

    def memberships(self) -> Iterator[pl.DataFrame]:
        """The topics that each node takes part in, by node and share."""
        for some in self._some_nodes("Exporting topics"):
            rows = self._named(self._memberships(some), node="")
            yield rows.sort("node", -pl.col("share"), "topic")

    def rankings(self) -> Iterator[pl.DataFrame]:
        """Each topic's nodes with a positive score, the best first. Equal scores share a rank."""
        stage = "Exporting rankings"
        self._progress.start(stage, len(self.topics))
        schema = {"node": pl.Int64, "score": pl.Float64, "followers": pl.Int64}
        for topic in self.topics:
            rows = self._ask("export.leaders", schema, topic=topic).select(
                "node",
                pl.repeat(topic, pl.len(), dtype=pl.Int64).alias("topic"),
                pl.col("score").rank("min", descending=True).cast(pl.Int64).alias("rank"),
                "score",
                "followers",
            )
            yield self._named(rows, node="").sort("rank", "node")
            self._progress.advance(stage)
        self._progress.finish(stage)

    def _memberships(self, handles: list[int]) -> pl.DataFrame:
        numbers = dict.fromkeys(["share", "importance", "score", "own_mu"], pl.Float64)
        schema = {"node": pl.Int64, "topic": pl.Int64, **numbers}
        rows = self._ask("export.memberships", schema, handles=handles, topic=self._topic)
        return rows.with_columns(pl.when(pl.col("own_mu") >= 0).then("own_mu"))

    def _some_nodes(self, stage: str) -> Iterator[list[int]]:
        size = min(_NODES_A_BATCH, max(_NODE_TOPICS_A_BATCH // len(self.topics), 1))
        self._progress.start(stage, len(self._by_id))
        for start in range(0, max(len(self._by_id), 1), size):
            some = self._by_id.slice(start, size)
            yield some.sort().to_list()
            self._progress.advance(stage, len(some))
        self._progress.finish(stage)

    def _ask(self, name: str, schema: Mapping[str, Any], **parameters: Any) -> pl.DataFrame:
        found = self._view.run_checked(self._view.network.statement(name), **parameters)
        return pl.DataFrame({column: found[column] for column in schema}, schema)

    def _named(self, rows: pl.DataFrame, **prefixes: str) -> pl.DataFrame:
        """Ids in place of the handles in these columns, and then names, label and kinds."""
        for role in prefixes:  # On an attached graph, a node may have lost its label since.
            place = self._handles.search_sorted(rows[role])
            rows = rows.filter(self._handles.gather(place, null_on_oob=True) == rows[role])
        nodes = {role: self.nodes[self._handles.search_sorted(rows[role])] for role in prefixes}

        def columns(name: str) -> list[pl.Series]:
            return [nodes[role][name].alias(prefix + name) for role, prefix in prefixes.items()]

        return rows.with_columns(
            *(nodes[role]["id"].alias(role) for role in prefixes),
            *columns("name"),
            self.labels.gather(rows["topic"]).alias("topic_label"),
            *(columns("kind") if "kind" in self.nodes else []),
        )
