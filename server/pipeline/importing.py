"""An import into Neo4j. Only what differs is written, so doing it again changes nothing."""

from dataclasses import replace
from pathlib import Path
from typing import TypedDict

import polars as pl

from tap_core.errors import InputError
from tap_core.locality import community_order
from tap_core.network import EdgeList, TopicTable
from tap_core.readers import check_coverage
from tap_core.topic_tables import same_topics, update_topics
from tap_core.workers import default_count, threads

from ..store import graph, models
from ..store.lease import Lease
from ..store.networks import Network
from . import cleaning, staging
from .intake import Intake
from .stages import Stages

_ORDERED_LINKS = 100_000  # Fewer fit the processor's cache in any order.


class Changes(TypedDict):
    """What an import changed, and what the network holds after it."""

    new_nodes: int
    new_links: int
    reweighed_links: int
    new_topics: bool
    nodes: int
    links: int
    nodes_without_topics: int | None


def begin(lease: Lease, intake: Intake, folder: Path, stages: Stages) -> Changes:
    """Check an import against what is stored, stage it in `folder`, and write it."""
    network = lease.network()
    if network.nodes and not intake.replace:
        intake = _fitted(lease, network, intake)
    staging.save(intake, folder)
    lease.update_network(unfinished="import", staged=folder.name)
    return finish(lease, intake, stages)


def finish(lease: Lease, intake: Intake, stages: Stages) -> Changes:
    """Write a staged import, whatever part of it is there already."""
    if intake.replace:
        cleaning.erase(lease, stages)
    network = lease.network()
    if intake.edges:
        lease.update_network(directed=intake.edges.directed)

    nodes, new_nodes = _write_nodes(lease, network, intake, stages)
    links, new_links, reweighed = network.links, 0, 0
    if intake.edges:
        links, new_links, reweighed = _write_links(lease, network, intake.edges, nodes, stages)
    with stages("Storing topics"):
        model, table = _write_topics(lease, network, intake.topics)

    lease.update_network(
        nodes=len(nodes),
        links=links,
        model=model,
        generated=intake.generated,
        unfinished=None,
        staged=None,
    )
    return Changes(
        new_nodes=new_nodes,
        new_links=new_links,
        reweighed_links=reweighed,
        new_topics=model != network.model and table is not None,
        nodes=len(nodes),
        links=links,
        nodes_without_topics=len(nodes) - table.nodes_with_topics() if table else None,
    )


def _fitted(lease: Lease, network: Network, intake: Intake) -> Intake:
    """The import as it applies to a network that already has data."""
    if intake.edges and intake.edges.directed != network.directed:
        kind = "directed" if network.directed else "undirected"
        raise InputError(
            f"{network.name} is {kind}, but these links are not. "
            f"Add --{kind} to read them that way, or --replace to start the network afresh."
        )
    if not intake.topics:
        return intake
    stored = models.read(lease.store, network.model).table if network.model else None
    topics = update_topics(stored, intake.topics) if stored else intake.topics
    check_coverage(topics, graph.linked_ids(lease.store, network), "The topic table")
    return replace(intake, topics=topics)


def _write_nodes(
    lease: Lease, network: Network, intake: Intake, stages: Stages
) -> tuple[pl.DataFrame, int]:
    """Return all of the network's nodes, and how many are new."""
    if (edges := intake.edges) and len(edges.weight) >= _ORDERED_LINKS:
        with stages("Finding communities"):
            intake = replace(intake, edges=replace(edges, ids=edges.ids[community_order(edges)]))
    given = intake.ids().to_frame().with_columns(name=pl.lit(None, pl.String))
    if intake.topics and intake.topics.names is not None:
        names = pl.DataFrame({"id": intake.topics.ids, "name": intake.topics.names})
        given = given.update(names, on="id")

    stored = graph.read_nodes(lease.store, network, names=True)
    new = given.join(stored, on="id", how="anti", maintain_order="left")
    renamed = stored.join(given, on="id", suffix="_given").filter(
        pl.col("name_given") != pl.col("name")
    )
    with stages("Storing nodes", len(new) + len(renamed)) as advance:
        if len(new):
            lease.update_network(stale=True)
        new = new.with_columns(pl.col("name").fill_null(pl.col("id")))
        graph.write_rows(lease, network, "create_nodes", new, advance)
        renamed = renamed.select("handle", name="name_given")
        graph.write_rows(lease, network, "rename_nodes", renamed, advance)
        graph.create_indexes(lease.store, network)
        return graph.read_nodes(lease.store, network) if len(new) else stored, len(new)


def _write_links(
    lease: Lease, network: Network, edges: EdgeList, nodes: pl.DataFrame, stages: Stages
) -> tuple[int, int, int]:
    """Return how many links the network has, how many are new, and how many changed weight."""
    handle = edges.ids.replace_strict(nodes["id"], nodes["handle"])
    given = pl.DataFrame(
        {
            "follower": handle[edges.follower],
            "influencer": handle[edges.influencer],
            "weight": edges.weight,
        }
    )
    with stages("Comparing links", len(nodes)) as advance, threads(default_count()) as workers:
        stored = graph.read_links(workers, network, nodes["handle"].to_numpy(), advance)

    ends = ["follower", "influencer"]
    pair = (
        {"one": pl.col("follower"), "other": pl.col("influencer")}
        if edges.directed
        else {"one": pl.min_horizontal(ends), "other": pl.max_horizontal(ends)}
    )
    both = given.with_columns(**pair).join(
        stored.with_columns(**pair), on=list(pair), how="left", suffix="_stored"
    )
    new = graph.in_writing_order(both.filter(pl.col("weight_stored").is_null())[*ends, "weight"])
    reweighed = both.filter(pl.col("weight") != pl.col("weight_stored")).select(
        "weight", follower="follower_stored", influencer="influencer_stored"
    )
    with stages("Storing links", len(new) + len(reweighed)) as advance:
        if len(new) or len(reweighed):
            lease.update_network(stale=True)
        graph.write_rows(lease, network, "create_links", new, advance)
        graph.write_rows(lease, network, "reweigh_links", reweighed, advance)
    return len(stored) + len(new), len(new), len(reweighed)


def _write_topics(
    lease: Lease, network: Network, topics: TopicTable | None
) -> tuple[int, TopicTable | None]:
    """Return the model that the next run will use, and its table."""
    if network.model:
        stored = models.read(lease.store, network.model).table
        if topics is None or (stored and same_topics(stored, topics)):
            return network.model, stored
    lease.update_network(stale=True)
    return models.create(lease, topics), topics
