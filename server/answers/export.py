"""Every influence of a network, as CSV."""

from typing import IO

import polars as pl

from tap_core.progress import Progress
from tap_core.writers import write_csv

from ..store import graph
from ..store.view import View
from .naming import find_topic

_FOLLOWERS_A_BATCH = 5000
_STAGE = "Exporting"


def export(
    view: View, spool: IO[bytes], topic: str | None, verbatim: bool, progress: Progress
) -> int:
    """Fill `spool` afresh, in order of follower's id, topic and strength. Return the row count."""
    chosen = None if topic is None else find_topic(view, topic)["id"]
    nodes = graph.read_nodes(view.store, view.network.label, {"name": pl.String})
    labels = pl.Series([each["label"] for each in view.topics])
    schema = {"influencer": pl.Int64, "follower": pl.Int64, "topic": pl.Int64, "mu": pl.Float64}
    spool.seek(0)
    spool.truncate()
    progress.start(_STAGE, len(nodes))
    rows = 0
    by_id = nodes.sort("id")["handle"]
    for start in range(0, max(len(nodes), 1), _FOLLOWERS_A_BATCH):
        followers = by_id.slice(start, _FOLLOWERS_A_BATCH)
        found = view.ask("influences", handles=followers.sort().to_list(), topic=chosen)
        batch = pl.DataFrame({column: found[column] for column in schema}, schema)
        influencer, follower = (
            nodes[nodes["handle"].search_sorted(batch[role])] for role in ("influencer", "follower")
        )
        table = batch.with_columns(
            influencer=influencer["id"],
            follower=follower["id"],
            influencer_name=influencer["name"],
            follower_name=follower["name"],
            topic_label=labels[batch["topic"]],
        ).sort("follower", "topic", -pl.col("mu"), "influencer")
        write_csv(table, spool, header=start == 0, verbatim=verbatim)
        rows += len(table)
        progress.advance(_STAGE, len(followers))
    progress.finish(_STAGE)
    return rows
