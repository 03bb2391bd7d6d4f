"""An import into Neo4j: checked, staged, and then written in a way that can be done again."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

import polars as pl

from tap_core.errors import InputError, TapError
from tap_core.network import TopicTable
from tap_core.progress import Progress
from tap_core.readers import check_coverage
from tap_core.topic_tables import same_topics, update_topics

from ..store import graph, layout, models
from ..store.layout import PLAIN
from ..store.lease import Lease
from ..store.networks import Dataset, Network
from . import bibliographies, cleaning, naming, staging, syncing
from .intake import Intake
from .stages import Stages


class Changes(TypedDict):
    """What an import changed, and what the network holds after it."""

    new_nodes: int
    changed_nodes: int
    new_links: int
    reweighed_links: int
    new_topics: bool
    nodes: int
    links: int
    nodes_without_topics: int | None


def begin(lease: Lease, intake: Intake, chosen: str, folder: Path, stages: Stages) -> Changes:
    """Check an import against what is stored, stage it, and write it with the `chosen` graph."""
    dataset, networks = lease.state(), lease.networks()
    if networks and not intake.replace:
        intake = _fitted(lease, intake)
    lease.undo.clear()
    try:
        staging.save(intake, chosen, folder)
        lease.update_dataset(staged=folder.name)
        return finish(lease, intake, chosen, stages)
    except BaseException:
        with suppress(TapError):  # It then stays staged, as after a kill.
            _undo(lease, dataset, networks, intake.replace, stages)
        raise
    finally:
        lease.undo.clear()  # Its steps hold large tables.


def finish(lease: Lease, intake: Intake, chosen: str, stages: Stages) -> Changes:
    """Write a staged import, whatever part of it is there already."""
    if intake.replace:
        cleaning.erase(lease, stages)
        for network in lease.networks():
            if network.name != layout.network_name(lease.dataset, chosen):
                stages.progress.notice(f"{network.name} is removed with the papers that it was on.")
            lease.delete_network(network.name)
    lease.update_dataset(bibliography=intake.papers is not None)
    table, new_topics = None, False
    if intake.papers:
        nodes, links = bibliographies.write(lease, intake.papers, chosen, stages)
    else:
        nodes, links = _write_network(lease, intake, stages)
        with stages("Storing topics"):
            table, new_topics = _write_topics(lease, intake.topics)
    lease.update_dataset(generated=intake.generated, staged=None)
    return Changes(
        new_nodes=nodes.new,
        changed_nodes=nodes.changed,
        new_links=links.new,
        reweighed_links=links.reweighed,
        new_topics=new_topics,
        nodes=len(nodes.table),
        links=links.total,
        nodes_without_topics=len(nodes.table) - table.nodes_with_topics() if table else None,
    )


def _undo(
    lease: Lease, dataset: Dataset, networks: list[Network], replacing: bool, stages: Stages
) -> None:
    """Put the dataset back as it was before an import that failed or was cancelled."""
    if networks and replacing:
        if lease.state().staged != dataset.staged:
            stages.progress.notice(
                f"{dataset.name} is partly replaced. Its next run will finish the import, "
                "unless you drop or replace it first."
            )
        return
    stages.progress.notice("Taking back what the import wrote.")
    if not networks:
        return cleaning.remove_dataset(lease, Stages(Progress()))
    for step in reversed(lease.undo):
        step()
    for network in lease.networks():
        if network.name not in {each.name for each in networks}:
            lease.delete_network(network.name)
    for network in networks:
        lease.put_network(
            network.name, nodes=network.nodes, links=network.links, stale=network.stale
        )
    lease.update_dataset(model=dataset.model, changed=dataset.changed, staged=dataset.staged)


def _fitted(lease: Lease, intake: Intake) -> Intake:
    """The import as it applies to a dataset that is not empty."""
    afresh = "--replace to start the network afresh"
    if lease.state().generated:
        raise InputError(f"{lease.dataset} is generated. Choose another name, or add {afresh}.")
    if (intake.papers is not None) != lease.state().bibliography:
        holds = "an edge list, not papers" if intake.papers else "papers, not an edge list"
        raise InputError(f"{lease.dataset} holds {holds}. Choose another name, or add {afresh}.")
    if intake.papers:
        return intake
    [network] = lease.networks()
    if intake.edges and intake.edges.directed != network.directed:
        kind = "directed" if network.directed else "undirected"
        raise InputError(
            f"{network.name} is {kind}, but these links are not. "
            f"Add --{kind} to read them that way, or {afresh}."
        )
    if not intake.topics:
        return intake
    stored = _supplied(lease)
    topics = update_topics(stored, intake.topics) if stored else intake.topics
    check_coverage(topics, graph.linked_ids(lease.store, network), "The topic table")
    return replace(intake, topics=topics)


def _write_network(
    lease: Lease, intake: Intake, stages: Stages
) -> tuple[syncing.Nodes, syncing.Links]:
    ids = intake.ids()
    if edges := intake.edges:
        lease.put_network(lease.dataset, graph=PLAIN, directed=edges.directed)
        ids = pl.concat([syncing.ordered_ids(edges, stages), ids[len(edges.ids) :]])
    given = ids.to_frame("id").with_columns(name=pl.lit(None, pl.String))
    if intake.topics and intake.topics.names is not None:
        names = pl.DataFrame({"id": intake.topics.ids, "name": intake.topics.names})
        given = given.update(names, on="id")
    if intake.attributes is not None:
        given = given.join(intake.attributes, on="id", how="left", maintain_order="left")

    nodes = syncing.sync_nodes(lease, "Node", given, stages)
    links = syncing.Links(lease.networks()[0].links, 0, 0)
    if edges:
        links = syncing.sync_links(
            lease,
            layout.GRAPHS[PLAIN],
            syncing.by_handle(edges, nodes.table),
            nodes.table["handle"],
            stages,
            directed=edges.directed,
        )
    lease.put_network(lease.dataset, nodes=len(nodes.table), links=links.total)
    return nodes, links


def _write_topics(lease: Lease, topics: TopicTable | None) -> tuple[TopicTable | None, bool]:
    """Return the supplied table that the next run will use, and whether it is new."""
    stored = _supplied(lease)
    if topics is None or (stored and same_topics(stored, topics)):
        return stored, False
    lease.mark_changed()
    model = naming.new_model(lease, models.SUPPLIED, topics.labels)
    models.create(lease, model, {"Node": topics})
    lease.update_dataset(model=model.id)
    return topics, True


def _supplied(lease: Lease) -> TopicTable | None:
    model = models.read(lease.store, lease.state().model)
    supplied = model and model.kind == models.SUPPLIED
    return models.read_table(lease.store, model, "Node") if model and supplied else None
