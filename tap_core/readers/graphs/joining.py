"""Graph files as parts of one network."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from ...network import EdgeList
from ...topic_tables import update_topics
from ..link_rows import LinkRows, Source
from ..node_attributes import NodeTable, describe
from ..numbers import Weights, to_floats
from ..reports import Remarks
from .graph_file import GraphFile


def with_common_ids(graphs: dict[Path, GraphFile]) -> dict[Path, GraphFile]:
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


def add_graph(graph: GraphFile, links: LinkRows, reverse: bool) -> None:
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


def with_nodes_of(graph: GraphFile, nodes: NodeTable) -> NodeTable:
    own = describe(graph.nodes["id"], graph.cells, graph.remarks)
    if nodes.topics and own.topics:
        if own.topics.labels != nodes.topics.labels:
            raise graph.remarks.fault("its nodes have other topics than those of the other files.")
        own = replace(own, topics=update_topics(nodes.topics, own.topics))
    return nodes.updated(own)


def if_widespread(nodes: NodeTable, edges: EdgeList, remarks: Remarks) -> NodeTable:
    """A remark on a few nodes must not become the topics, and so leave out all other nodes."""
    linked = np.zeros(len(edges.ids), bool)
    linked[edges.follower] = linked[edges.influencer] = True
    holders = {"topics": nodes.topics.ids} if nodes.topics else {}
    for part in {"text", "tags"} & {*nodes.attributes.columns}:
        holders[part] = nodes.attributes.drop_nulls(part)["id"]
    for part, ids in sorted(holders.items()):
        has = edges.ids.is_in(ids.implode()).to_numpy(writable=True)
        if part == "tags":  # Categories reach the neighbours too.
            near = edges.follower[has[edges.influencer]], edges.influencer[has[edges.follower]]
            has[np.concatenate(near)] = True
        if 2 * (has & linked).sum() < linked.sum():
            what = {"topics": "topic weights", "text": "texts", "tags": "categories"}[part]
            remarks.note(f"did not use the nodes' {what}, since only {len(ids):,} have any.")
            nodes = nodes.without(part)
    return nodes


def other_ids(graphs: list[GraphFile]) -> pl.DataFrame | None:
    if not graphs:
        return None
    pairs = pl.concat(
        graph.nodes.select("id", other=graph.names() if graph.numbers is None else graph.numbers)
        for graph in graphs
    )
    pairs = pairs.drop_nulls().unique(maintain_order=True)
    return pairs.filter(pl.col("other").is_unique(), pl.col("id").is_unique())
