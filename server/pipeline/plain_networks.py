"""A plain network's nodes, links and supplied topics into Neo4j."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import polars as pl

from tap_core.errors import InputError
from tap_core.network import TopicTable
from tap_core.readers import check_coverage
from tap_core.readers.reports import quoted
from tap_core.topic_tables import same_topics, update_topics

from ..store import graph, layout, models
from ..store.layout import PLAIN
from ..store.lease import Lease
from ..store.networks import Network
from . import naming, syncing
from .incoming import Intake
from .stages import Stages

_read: WeakKeyDictionary[Lease, dict[int, TopicTable | None]] = WeakKeyDictionary()
"""The stored table, which an import both checks against and compares with."""


def fitted(lease: Lease, intake: Intake) -> Intake:
    """The import as it applies to a stored network."""
    [network] = lease.networks()
    if intake.edges and intake.edges.directed != network.directed:
        kind = "directed" if network.directed else "undirected"
        raise InputError(
            f"{network.name} is {kind}, but these links are not. "
            f"Add --{kind} to read them that way, or --replace to start the network afresh."
        )
    if intake.edges and intake.attributes is not None and "name" in intake.attributes:
        _refuse_renumbering(lease, network, intake.attributes)
    if not intake.topics:
        return intake
    stored = _supplied(lease)
    topics = update_topics(stored, intake.topics) if stored else intake.topics
    check_coverage(topics, graph.linked_ids(lease.store, network), "The topic table")
    return replace(intake, topics=topics)


def _refuse_renumbering(lease: Lease, network: Network, given: pl.DataFrame) -> None:
    """Many programs number nodes afresh at each save, and `n0`'s links would go to another."""
    stored = graph.read_nodes(lease.store, network.label, {"name": pl.String})
    both = given.select("id", new="name").drop_nulls().join(stored, on="id")
    both = both.filter(pl.col("name") != pl.col("id"))
    first, second = (pl.col(each).str.to_lowercase() for each in ("name", "new"))
    others = both.filter(first != second).sort("id")
    moved = others.filter(pl.col("new").is_in(others["name"].implode()))
    if len(moved) or 2 * len(others) > max(len(both), 2):
        id, new, name = (moved if len(moved) else others)["id", "new", "name"].row(0)
        raise InputError(
            f"These files use the ids of {network.name} for other nodes: {quoted(id)} is "
            f"{quoted(name)} there and {quoted(new)} here. Add --replace to start the network "
            "afresh or, if only the names have changed, import the node table alone with --nodes."
        )


def write_network(
    lease: Lease, intake: Intake, stages: Stages
) -> tuple[syncing.Nodes, syncing.Links]:
    ids = intake.ids()
    if edges := intake.edges:
        lease.put_network(lease.dataset, graph=PLAIN, directed=edges.directed)
        ids = pl.concat([syncing.ordered_ids(edges, stages), ids[len(edges.ids) :]])
    given = ids.to_frame("id").with_columns(name=pl.lit(None, pl.String))
    if (attributes := intake.attributes) is not None:
        given = given.drop(set(attributes.columns) & {"name"})
        given = given.join(attributes, on="id", how="left", maintain_order="left")
    if intake.topics and intake.topics.names is not None:
        names = pl.DataFrame({"id": intake.topics.ids, "name": intake.topics.names})
        given = given.update(names, on="id")

    nodes = syncing.sync_nodes(lease, "Node", given, stages)
    links = syncing.Links(lease.networks()[0].links, 0, 0)
    if edges:
        links = syncing.sync_links(
            lease,
            layout.GRAPHS[PLAIN],
            syncing.by_handle(edges, nodes.table),
            None,
            stages,
            directed=edges.directed,
        )
    lease.put_network(lease.dataset, nodes=len(nodes.table), links=links.total)
    return nodes, links


def write_topics(lease: Lease, topics: TopicTable | None) -> tuple[TopicTable | None, bool]:
    """Return the supplied table that the next run will use, and whether it is new."""
    stored = _supplied(lease)
    _read.pop(lease, None)  # An analysis may follow under the same lease, and needs the memory.
    if topics is None or (stored and same_topics(stored, topics)):
        return stored, False
    lease.mark_changed()
    model = naming.new_model(lease, models.SUPPLIED, topics.labels)
    models.create(lease, model, {"Node": topics})
    lease.update_dataset(model=model.id)
    return topics, True


def _supplied(lease: Lease) -> TopicTable | None:
    model = models.read(lease.store, lease.state().model)
    if not model or model.kind != models.SUPPLIED:
        return None
    known = _read.setdefault(lease, {})
    if model.id not in known:
        known[model.id] = models.read_table(lease.store, model, "Node")
    return known[model.id]
