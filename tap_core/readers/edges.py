"""Edge lists and graph files, read as one network."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from ..errors import InputError
from ..network import EdgeList
from ..topic_tables import update_topics
from . import sheets
from .edge_lists import add_edge_list
from .graphs import GraphFile, reader_for
from .link_rows import LinkRows, Source
from .node_attributes import NodeTable, describe
from .numbering import fold
from .numbers import Weights, to_floats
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
    graphs = _with_common_ids({path: graph for path in paths if (graph := _read_graph(path))})
    links, nodes, remarks = LinkRows(directed), NodeTable(), []
    for path in paths:
        if graph := graphs.get(path):
            _add_graph(graph, links, reverse)
            nodes = _with_nodes_of(graph, nodes)
        remarks.append(graph.remarks if graph else add_edge_list(path, links, reverse, columns))
    if not links.sources:
        cause = ": each is a self-loop or has no positive weight." if links.records else " in it."
        raise remarks[0].fault(f"there are no links{cause}")
    edges, reason, merged = links.link()
    if graphs:
        nodes = _if_widespread(nodes, edges, next(iter(graphs.values())).remarks)
    report = EdgeReport(
        records=links.records,
        merged=merged,
        self_loops=links.self_loops,
        skipped=[skip for file in remarks for skip in file.skipped],
        direction=f"{'directed' if edges.directed else 'undirected'}, {reason}",
        example=links.sources[0].example,
        notes=[note for file in remarks for note in file.notes] + _lookalikes(edges.ids),
    )
    return NetworkFiles(edges, nodes, _other_ids(list(graphs.values())), report)


def _read_graph(path: Path) -> GraphFile | None:
    if path.is_fifo() or sheets.kind_of(path):  # A pipe can be read only once.
        return None
    remarks = Remarks(path)
    reader = reader_for(read_start(remarks))
    return reader(remarks) if reader else None


def _with_common_ids(graphs: dict[Path, GraphFile]) -> dict[Path, GraphFile]:
    """Files that each call their first node `n0` have only names in common."""
    if len(graphs) < 2:
        return graphs
    named = pl.concat(each.nodes.select("id", name=each.names()) for each in graphs.values())
    names = named.drop_nulls().group_by("id").agg(pl.len(), distinct=pl.n_unique("name"))
    shared = names.filter(pl.col("len") > 1)
    if 2 * (shared["distinct"] > 1).sum() <= len(shared):
        return graphs
    for graph in graphs.values():
        if not graph.names_tell_apart():
            raise graph.remarks.fault(
                "its ids stand for other nodes than in the other files, and its names do not tell "
                "its nodes apart. Import the files as separate networks."
            )
        graph.remarks.note("the files use the same ids for different nodes, so names are the ids.")
    return {
        path: graph.keyed_by_names() if graph.numbers is None else graph
        for path, graph in graphs.items()
    }


def _add_graph(graph: GraphFile, links: LinkRows, reverse: bool) -> None:
    # In a signed network, a negative edge is enmity, along which nobody follows.
    negative = (to_floats(graph.edges["weight"]) < 0).fill_null(False)
    graph.remarks.skip(graph.edges["line"].filter(negative), "the weight is negative")
    links.records += int(negative.sum())
    edges = graph.edges.filter(~negative)
    lines = edges["line"].to_numpy()
    weights = Weights(graph.remarks)
    weight = weights.read(edges[["weight"]], lines)[:, 0]
    weights.finish()
    evidence = None if edges["directed"].has_nulls() else f"as the {graph.format} file says"
    one_way = edges["directed"].fill_null(True).to_numpy()
    if links.directed and not one_way.any():  # As asked, then: they are read as they are written.
        one_way = ~one_way
    ends = (edges["target"], edges["source"]) if reverse else (edges["source"], edges["target"])
    links.numbering.number(graph.nodes["id"])
    links.add(Source(graph.remarks, evidence), lines, ends, weight, one_way)


def _with_nodes_of(graph: GraphFile, nodes: NodeTable) -> NodeTable:
    own = describe(graph.nodes["id"], graph.cells, graph.remarks)
    if nodes.topics and own.topics:
        if own.topics.labels != nodes.topics.labels:
            raise graph.remarks.fault("its nodes have other topics than those of the other files.")
        own = replace(own, topics=update_topics(nodes.topics, own.topics))
    return nodes.updated(own)


def _if_widespread(nodes: NodeTable, edges: EdgeList, remarks: Remarks) -> NodeTable:
    """A remark on a few nodes must not become the topics, and so leave out all other nodes."""
    linked = np.zeros(len(edges.ids), bool)
    linked[edges.follower] = linked[edges.influencer] = True
    holders = {"topics": nodes.topics.ids} if nodes.topics else {}
    for part in {"text", "tags"} & {*nodes.attributes.columns}:
        holders[part] = nodes.attributes.drop_nulls(part)["id"]
    for part, ids in sorted(holders.items()):
        has = edges.ids.is_in(ids.implode()).to_numpy(writable=True)
        if part == "tags":  # Categories reach the neighbours too.
            has[
                np.r_[edges.follower[has[edges.influencer]], edges.influencer[has[edges.follower]]]
            ] = True
        if 2 * (has & linked).sum() < linked.sum():
            what = {"topics": "topic weights", "text": "texts", "tags": "categories"}[part]
            remarks.note(f"did not use the nodes' {what}, since only {len(ids):,} have any.")
            nodes = nodes.without(part)
    return nodes


def _other_ids(graphs: list[GraphFile]) -> pl.DataFrame | None:
    if not graphs:
        return None
    pairs = pl.concat(
        graph.nodes.select("id", other=graph.names() if graph.numbers is None else graph.numbers)
        for graph in graphs
    )
    pairs = pairs.drop_nulls().unique(maintain_order=True)
    return pairs.filter(pl.col("other").is_unique(), pl.col("id").is_unique())


def _lookalikes(ids: pl.Series) -> list[str]:
    """A note on ids that differ only as a spreadsheet or a typist would make them differ."""
    if not ids.str.contains(r"[^ -@\[-~]|\.0$").any():
        return []
    folded = fold(ids)
    if folded.hash().n_unique() == len(ids):
        return []
    alike = ids.filter(folded == folded.filter(folded.is_duplicated()).first())
    return [f"Ids are compared exactly, so {quoted(*alike.head(5))} are different nodes."]
