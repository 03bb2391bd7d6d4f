"""VOSviewer's JSON. Its links have no direction, and it adds up those between the same items."""

from collections.abc import Iterable
from typing import IO

import polars as pl

from .graph import Graph, as_lines
from .markup import escaped

_MOST_CLUSTERS = 1000  # VOSviewer refuses a file with a higher number.


def write_vosviewer(graph: Graph, file: IO[bytes]) -> None:
    """Nodes have a `score` and a `topic_label`. Items and clusters are numbered from 1."""
    nodes = graph.nodes.with_row_index("number", 1)
    clusters = (
        nodes.select(cluster=pl.col("topic") + 1, label="topic_label").unique().sort("cluster")
    )
    item = {
        "id": pl.col("number"),
        "label": pl.col("label"),
        "description": escaped("id"),  # It is shown as HTML.
        "cluster": pl.col("topic") + 1,
        "weights": pl.struct(Score="score"),
    }
    if (clusters["cluster"] > _MOST_CLUSTERS).any():
        clusters = clusters.clear()
        del item["cluster"]
    numbers = nodes.select("id", "number")
    links = (
        batch.join(numbers, left_on="source", right_on="id", maintain_order="left")
        .join(numbers, left_on="target", right_on="id", maintain_order="left")
        .select(source_id="number", target_id="number_right", strength="weight")
        for batch in graph.arcs
    )
    file.write(b'{"network": {"items": ')
    _write_array([nodes.select(**item)], file)
    file.write(b', "links": ')
    _write_array(links, file)
    file.write(b', "clusters": ')
    _write_array([clusters], file)
    file.write(b"}}\n")


def _write_array(batches: Iterable[pl.DataFrame], file: IO[bytes]) -> None:
    file.write(b"[")
    start = 1  # The first object has no comma before it.
    for batch in batches:
        for text in as_lines(batch, ",\n" + pl.struct(pl.all()).struct.json_encode()):
            file.write(text[start:])
            start = 0
    file.write(b"\n]")
