"""All of a run's results as tables, a batch at a time and in a fixed order."""

from collections.abc import Callable, Iterator, Sequence

import polars as pl

from tap_core.progress import Progress

from ..store import bulk, graph
from ..store.layout import PLAIN
from ..store.read_ahead import ahead
from ..store.view import View

_NODES_A_BATCH = bulk.NODES_A_READ
_ROWS_A_BATCH = 100_000  # Where nodes have many influences, a batch takes fewer.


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
        if topic is not None:
            members = bulk.members(view, topic, ["share"])
            nodes = nodes.join(members, left_on="handle", right_on="node", how="semi")
        self._by_id = nodes.sort("id")["handle"]

    def influences(self) -> Iterator[pl.DataFrame]:
        """By follower, topic and strength."""

        def read(some: list[int]) -> pl.DataFrame:
            rows = bulk.influences(self._view, some, self._topic)
            rows = self._named(rows, influencer="influencer_", follower="follower_")
            return rows.sort("follower", "topic", -pl.col("mu"), "influencer")

        return self._of_nodes("Exporting influences", read)

    def summed_influences(self) -> Iterator[pl.DataFrame]:
        """One row for each pair of nodes, over all topics; by follower and strength."""

        def read(some: list[int]) -> pl.DataFrame:
            rows = bulk.summed_influences(self._view, some)
            rows = self._named(rows, influencer="influencer_", follower="follower_")
            rows = rows.with_columns(pl.col("mu").round_sig_figs(6))
            return rows.sort("follower", -pl.col("mu"), "influencer")

        return self._of_nodes("Exporting influences", read)

    def memberships(self) -> Iterator[pl.DataFrame]:
        """The topics that each node takes part in, by node and share."""

        def read(some: list[int]) -> pl.DataFrame:
            numbers = "share", "importance", "score", "own_mu"
            rows = self._named(bulk.memberships(self._view, some, numbers, self._topic), node="")
            return rows.sort("node", -pl.col("share"), "topic")

        return self._of_nodes("Exporting topics", read)

    def rankings(self) -> Iterator[pl.DataFrame]:
        """Each topic's nodes with a positive score, the best first. Equal scores share a rank."""

        def read(topic: int) -> pl.DataFrame:
            rows = bulk.members(self._view, topic, ["score", "followers"])
            rows = rows.filter(pl.col("score") > 0).select(
                "node",
                pl.repeat(topic, pl.len(), dtype=pl.Int64).alias("topic"),
                pl.col("score").rank("min", descending=True).cast(pl.Int64).alias("rank"),
                "score",
                "followers",
            )
            return self._named(rows, node="").sort("rank", "node")

        return self._in_turn("Exporting rankings", read, self.topics)

    def _of_nodes(
        self, stage: str, read: Callable[[list[int]], pl.DataFrame]
    ) -> Iterator[pl.DataFrame]:
        network = self._view.network
        each = (network.published or {})["influences"] / max(network.nodes, 1)
        size = min(_NODES_A_BATCH, int(_ROWS_A_BATCH / max(each, 1)) + 1)
        return self._in_turn(
            stage,
            lambda start: read(self._by_id.slice(start, size).sort().to_list()),
            range(0, max(len(self._by_id), 1), size),
        )

    def _in_turn(
        self, stage: str, read: Callable[[int], pl.DataFrame], items: Sequence[int]
    ) -> Iterator[pl.DataFrame]:
        self._progress.start(stage, len(items))
        for rows in ahead(read, items):
            yield rows
            self._progress.advance(stage)
        self._progress.finish(stage)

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
            *([self.labels.gather(rows["topic"]).alias("topic_label")] if "topic" in rows else []),
            *(columns("kind") if "kind" in self.nodes else []),
        )
