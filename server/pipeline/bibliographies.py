"""Papers and people into Neo4j, with the links of each graph that follows from them."""

import polars as pl

from tap_core.bibliography import Bibliography
from tap_core.errors import InputError
from tap_core.network import EdgeList

from ..store import graph, layout, papers
from ..store.lease import Lease
from . import syncing
from .stages import Stages

_NAME_LENGTH = 500  # Names are indexed, and an index takes no key above 8 kB.


def write(
    lease: Lease, given: Bibliography, chosen: str, stages: Stages
) -> tuple[syncing.Nodes, syncing.Links]:
    """Add to the stored bibliography. Return the `chosen` graph's nodes and links.

    Papers and people both count among the nodes that are new or changed.
    """
    whole = papers.read(lease.store, lease.dataset).updated(given)
    names = {chosen, *(network.graph for network in lease.networks())}
    for name in names:
        _register(lease, name)
    edges = {name: whole.edges(name) for name in names | {"citation", "coauthor"}}

    people = whole.people.with_columns(papers=whole.paper_counts(), first_year=whole.first_years())
    order = syncing.ordered_ids(edges["coauthor"], stages).to_frame("id")
    titled = whole.papers.with_columns(name=pl.col("title").str.head(_NAME_LENGTH))
    nodes: dict[layout.Kind, syncing.Nodes] = {
        "Person": syncing.sync_nodes(
            lease, "Person", order.join(people, on="id", maintain_order="left"), stages
        ),
        "Paper": syncing.sync_nodes(lease, "Paper", titled, stages),
    }
    _write_authorship(lease, whole, nodes["Person"].table, nodes["Paper"].table, stages)
    links = {
        name: _write_graph(lease, name, edges[name], nodes[layout.GRAPHS[name].start].table, stages)
        for name in sorted(names | {"citation"})  # Citations are data, analysed or not.
    }
    new = sum(each.new for each in nodes.values())
    changed = sum(each.changed for each in nodes.values())
    return syncing.Nodes(nodes[layout.GRAPHS[chosen].start].table, new, changed), links[chosen]


def add_graph(lease: Lease, name: str, stages: Stages) -> None:
    """Give a stored bibliography a further network."""
    edges = required_edges(papers.read(lease.store, lease.dataset), name)
    _register(lease, name)
    nodes = graph.read_nodes(lease.store, layout.label(lease.dataset, layout.GRAPHS[name].start))
    _write_graph(lease, name, edges, nodes, stages)


def required_edges(bibliography: Bibliography, name: str) -> EdgeList:
    """The links of a graph that is to be analysed, and so must have some."""
    if len((edges := bibliography.edges(name)).weight):
        return edges
    cause = {
        "coauthor": "no paper has two authors",
        "citation": "no paper's references match another's id",
        "author-citation": "no paper's references match the id of a paper by others",
    }
    raise InputError(f"The {name} graph would have no links: {cause[name]}. Try another --graph.")


def _register(lease: Lease, name: str) -> None:
    network = layout.network_name(lease.dataset, name)
    lease.put_network(network, graph=name, directed=name != "coauthor")


def _write_graph(
    lease: Lease, name: str, edges: EdgeList, nodes: pl.DataFrame, stages: Stages
) -> syncing.Links:
    links = syncing.sync_links(
        lease,
        layout.GRAPHS[name],
        syncing.by_handle(edges, nodes),
        nodes["handle"],
        stages,
        directed=edges.directed,
        derived=True,
    )
    for network in lease.networks():
        if network.graph == name:
            lease.put_network(network.name, nodes=len(nodes), links=links.total)
    return links


def _write_authorship(
    lease: Lease, whole: Bibliography, people: pl.DataFrame, written: pl.DataFrame, stages: Stages
) -> None:
    mentions = whole.papers.select("id", "authors").explode("authors").drop_nulls()
    wrote = mentions.select(
        follower=pl.col("authors").replace_strict(
            people["id"], people["handle"], return_dtype=pl.Int64
        ),
        influencer=pl.col("id").replace_strict(
            written["id"], written["handle"], return_dtype=pl.Int64
        ),
        weight=pl.int_range(1, pl.len() + 1).over("id"),
    )
    syncing.sync_links(lease, layout.WROTE, wrote, people["handle"], stages, derived=True)
