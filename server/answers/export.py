"""A run's influences, topics or rankings, as a file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO, Literal

import polars as pl

from tap_core.progress import Progress
from tap_core.writers.formats import Format
from tap_core.writers.gexf import write_gexf
from tap_core.writers.graphml import write_graphml
from tap_core.writers.tables import write_csv, write_parquet
from tap_core.writers.vosviewer import write_vosviewer

from ..store.view import View
from .lookup import find_topic
from .result_graphs import influence_graph, topic_graph
from .result_tables import ResultTables

_GRAPH_WRITERS = {"graphml": write_graphml, "gexf": write_gexf, "vosviewer": write_vosviewer}


def export(
    view: View,
    spool: IO[bytes],
    what: Literal["influences", "topics", "rankings"] = "influences",
    format: Format = "csv",
    topic: str | None = None,
    verbatim: bool = False,
    progress: Progress | None = None,
) -> int:
    """Fill `spool` afresh, since a newly published run starts it over. Return the row count."""
    chosen = None if topic is None else find_topic(view, topic)["id"]
    tables = ResultTables(view, chosen, progress or Progress())
    spool.seek(0)
    spool.truncate()
    sizes = []

    def counted(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        for batch in batches:
            sizes.append(len(batch))
            yield batch

    rows = {
        "influences": tables.influences(),
        "topics": tables.memberships(),
        "rankings": tables.rankings(),
    }[what]
    if format == "csv":
        write_csv(counted(rows), spool, verbatim)
    elif format == "parquet":
        write_parquet(counted(rows), spool)
    else:
        if what == "influences":
            graph = influence_graph(tables, over_topics=format == "vosviewer" and chosen is None)
        else:
            graph = topic_graph(tables, rows, "share" if what == "topics" else "score")
        _GRAPH_WRITERS[format](replace(graph, arcs=counted(graph.arcs)), spool)
    spool.flush()
    return sum(sizes)
