"""Edge lists and graph files, read as one network."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from ..errors import InputError
from ..network import EdgeList
from . import sheets
from .edge_lists import add_edge_list
from .graphs import GraphFile, joining, reader_for
from .link_rows import LinkRows
from .node_attributes import NodeTable
from .numbering import fold
from .reports import EdgeReport, Remarks, quoted
from .text import read_start


@dataclass(frozen=True)
class NetworkFiles:
    edges: EdgeList
    nodes: NodeTable
    """What graph files say of their nodes."""
    other_ids: pl.DataFrame | None
    """`id` and `other`: the number or the name by which a table may know the node instead."""
    report: EdgeReport


def read_edges(
    paths: Sequence[Path], *, directed: bool | None = None, reverse: bool = False
) -> tuple[EdgeList, EdgeReport]:
    """The links alone of `read_network`."""
    network = read_network(paths, directed=directed, reverse=reverse)
    return network.edges, network.report


def read_network(
    paths: Sequence[Path],
    *,
    directed: bool | None = None,
    reverse: bool = False,
    columns: Mapping[str, str] = {},
) -> NetworkFiles:
    """With `directed` None, the files must show which it is. `columns` names an edge list's."""
    if not paths:
        raise InputError("No edge list was given.")
    graphs = joining.with_common_ids(
        {path: graph for path in paths if (graph := _read_graph(path))}
    )
    links, nodes, remarks = LinkRows(directed), NodeTable(), []
    for path in paths:
        if graph := graphs.get(path):
            joining.add_graph(graph, links, reverse)
            nodes = joining.with_nodes_of(graph, nodes)
        remarks.append(graph.remarks if graph else add_edge_list(path, links, reverse, columns))
    if not links.sources:
        cause = ": each is a self-loop or has no positive weight." if links.records else " in it."
        raise remarks[0].fault(f"there are no links{cause}")
    edges, reason, merged = links.link()
    if graphs:
        nodes = joining.if_widespread(nodes, edges, next(iter(graphs.values())).remarks)
    report = EdgeReport(
        records=links.records,
        merged=merged,
        self_loops=links.self_loops,
        skipped=[skip for file in remarks for skip in file.skipped],
        direction=f"{'directed' if edges.directed else 'undirected'}, {reason}",
        example=links.sources[0].example,
        notes=[note for file in remarks for note in file.notes] + _lookalikes(edges.ids),
    )
    return NetworkFiles(edges, nodes, joining.other_ids(list(graphs.values())), report)


def _read_graph(path: Path) -> GraphFile | None:
    if path.is_fifo() or sheets.kind_of(path):  # A pipe can be read only once.
        return None
    remarks = Remarks(path)
    reader = reader_for(read_start(remarks))
    return reader(remarks) if reader else None


def _lookalikes(ids: pl.Series) -> list[str]:
    """A note on ids that differ only as a spreadsheet or a typist would make them differ."""
    if not ids.str.contains(r"[^ -@\[-~]|\.0$").any():
        return []
    folded = fold(ids)
    if folded.hash().n_unique() == len(ids):
        return []
    alike = ids.filter(folded == folded.filter(folded.is_duplicated()).first())
    return [f"Ids are compared exactly, so {quoted(*alike.head(5))} are different nodes."]
