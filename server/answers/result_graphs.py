"""A run's results as graphs: of influence between nodes, or of nodes and their topics."""

from collections.abc import Iterable

import polars as pl

from tap_core.writers.graph import Graph

from .result_tables import ResultTables


def influence_graph(tables: ResultTables, *, over_topics: bool) -> Graph:
    """An arc from influencer to follower for each topic or, `over_topics`, one for them all."""
    ends = {"source": "influencer", "target": "follower"}
    if not over_topics:
        columns = "source", "target", "weight", "topic", "mu", "topic_label"
        arcs = (rows.with_columns(**ends, weight="mu")[columns] for rows in tables.influences())
        return Graph(_members(tables), arcs)
    merged = (rows.select(**ends, weight="mu") for rows in tables.summed_influences())
    return Graph(_members(tables), merged)


def topic_graph(tables: ResultTables, batches: Iterable[pl.DataFrame], weight: str) -> Graph:
    """The topics as nodes too, with an arc from node to topic for each row."""
    members = _members(tables)
    prefix = "topic "
    while members["id"].str.starts_with(prefix).any():
        prefix = "_" + prefix
    topic_id = prefix + pl.col("topic").cast(pl.String)
    topics = pl.DataFrame({"topic": tables.topics, "label": tables.labels.gather(tables.topics)})
    topics = topics.with_columns(
        id=topic_id, topic_label="label", score=pl.lit(0.0), kind=pl.lit("topic")
    )
    arcs = (
        rows.select(
            pl.col("node").alias("source"),
            topic_id.alias("target"),
            pl.col(weight).alias("weight"),
            pl.exclude("node", "name", "kind"),
        )
        for rows in batches
    )
    return Graph(pl.concat([members, topics], how="diagonal"), arcs)


def _members(tables: ResultTables) -> pl.DataFrame:
    """The nodes that take part, each with its main topic and its scores added up."""
    kind = ["kind"] if "kind" in tables.nodes else []
    return pl.concat(
        rows.group_by(id="node", maintain_order=True).agg(
            pl.first("name").alias("label"),
            pl.first("topic", "topic_label", *kind),
            pl.sum("score").round_sig_figs(6),
        )
        for rows in tables.memberships()
    )
