"""Papers and people into Neo4j, with the links of each graph that follows from them."""

from dataclasses import replace

import polars as pl

from tap_core.bibliography import Bibliography
from tap_core.errors import InputError
from tap_core.identity.catalogue import PARTS, Catalogue, resolve
from tap_core.identity.summary import summarise
from tap_core.network import EdgeList

from ..answers import snapshot
from ..store import catalogues, graph, layout, papers
from ..store.lease import Lease
from . import syncing
from .incoming import Intake
from .stages import Stages

_NAME_LENGTH = 500  # Names are indexed, and an index takes no key above 8 kB.


def fitted(lease: Lease, intake: Intake, stages: Stages) -> tuple[Intake, int]:
    """The import together with what is stored, and how many of its papers were there already."""
    with stages("Matching with what is stored"):
        stored = Catalogue(**catalogues.read(lease.store, lease.dataset, PARTS))
        whole = resolve(intake.given or Catalogue(), stored)
        brought = intake.catalogue.papers() if intake.catalogue else 0
        known = max(stored.papers() + brought - whole.catalogue.papers(), 0)
        intake = replace(
            intake, papers=whole.bibliography, catalogue=whole.catalogue, summary=summarise(whole)
        )
    return intake, min(known, brought)


def write(
    lease: Lease, whole: Bibliography, catalogue: Catalogue | None, chosen: str, stages: Stages
) -> tuple[syncing.Nodes, syncing.Links]:
    """Make the stored bibliography the `whole` one. Return the `chosen` graph's nodes and links.

    Papers and people both count among the nodes that are new, changed or retired.
    """
    old_papers, old_people = papers.read_nodes(lease.store, lease.dataset)
    for network in lease.networks():
        if network.published:
            snapshot.keep(lease.store, network, papers.of_nodes(old_papers, old_people))
    names = {chosen, *(network.graph for network in lease.networks())}
    for name in names:
        _register(lease, name)

    people = whole.people.with_columns(papers=whole.paper_counts(), first_year=whole.first_years())
    order = syncing.ordered_ids(whole.edges("coauthor"), stages).to_frame("id")
    people = order.join(people, on="id", maintain_order="left")
    titled = whole.papers.with_columns(name=pl.col("title").str.head(_NAME_LENGTH))
    nodes: dict[layout.Kind, syncing.Nodes] = {
        "Person": syncing.mirror_nodes(lease, "Person", people, old_people, stages),
        "Paper": syncing.mirror_nodes(lease, "Paper", titled, old_papers, stages),
    }
    _write_authorship(lease, whole, nodes["Person"].table, nodes["Paper"].table, stages)
    links = {
        name: _write_graph(
            lease, name, whole.edges(name), nodes[layout.GRAPHS[name].start].table, stages
        )
        for name in sorted(names | {"citation"})  # Citations are data, analysed or not.
    }
    if catalogue:
        with stages("Storing records"):
            catalogues.replace(lease, vars(catalogue))
    counts = map(sum, zip(*(each[1:] for each in nodes.values()), strict=True))
    in_use = whole.edges(chosen).ids.to_frame("id")
    table = nodes[layout.GRAPHS[chosen].start].table.join(in_use, "id", "semi")
    return syncing.Nodes(table, *counts), links[chosen]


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
        "citation": "no paper cites another, and no two cite the same work",
        "author-citation": "no paper cites a paper of the bibliography that is by others",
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
    )
    for network in lease.networks():
        if network.graph == name:
            lease.put_network(network.name, nodes=len(edges.ids), links=links.total)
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
    syncing.sync_links(lease, layout.WROTE, wrote, people["handle"], stages)
