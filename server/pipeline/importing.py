"""An import into Neo4j: checked, staged, and then written in a way that can be done again."""

from contextlib import suppress
from pathlib import Path
from typing import NotRequired, TypedDict

from tap_core.errors import InputError, TapError
from tap_core.identity.summary import Summary
from tap_core.progress import Progress

from ..store import layout
from ..store.lease import Lease
from ..store.networks import Dataset, Network
from . import bibliographies, cleaning, plain_networks, staging
from .incoming import Intake
from .stages import Stages


class Changes(TypedDict):
    """What an import changed, and what the network holds after it."""

    new_nodes: int
    changed_nodes: int
    removed_nodes: int
    """People and papers that were merged into others, or are left with no paper or citer."""
    new_links: int
    reweighed_links: int
    new_topics: bool
    nodes: int
    links: int
    nodes_without_topics: int | None
    known_papers: NotRequired[int]
    bibliography: NotRequired[Summary]


def begin(lease: Lease, intake: Intake, chosen: str, folder: Path, stages: Stages) -> Changes:
    """Check an import against what is stored, stage it, and write it with the `chosen` graph."""
    dataset, networks = lease.state(), lease.networks()
    if dataset.attached:
        raise InputError(
            f"{dataset.name} is a graph of your own, which no import changes. Choose another name."
        )
    known = 0
    if networks and not intake.replace:
        _check_kind(lease, intake)
        if dataset.bibliography:
            intake, known = bibliographies.fitted(lease, intake, stages)
        else:
            intake = plain_networks.fitted(lease, intake)
    lease.undo.clear()
    try:
        staging.save(intake, chosen, folder)
        lease.update_dataset(staged=folder.name)
        changes = finish(lease, intake, chosen, stages)
        if intake.summary:
            changes["known_papers"], changes["bibliography"] = known, intake.summary
        return changes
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
        nodes, links = bibliographies.write(lease, intake.papers, intake.catalogue, chosen, stages)
    else:
        nodes, links = plain_networks.write_network(lease, intake, stages)
        with stages("Storing topics"):
            table, new_topics = plain_networks.write_topics(lease, intake.topics)
    if nodes.changed:
        lease.revise()
    lease.update_dataset(generated=intake.generated, staged=None)
    return Changes(
        new_nodes=nodes.new,
        changed_nodes=nodes.changed,
        removed_nodes=nodes.retired,
        new_links=links.new,
        reweighed_links=links.reweighed,
        new_topics=new_topics,
        nodes=len(nodes.table),
        links=links.total,
        nodes_without_topics=len(nodes.table) - table.nodes_with_topics if table else None,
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


def _check_kind(lease: Lease, intake: Intake) -> None:
    """Refuse what cannot be added to the dataset."""
    afresh = "--replace to start the network afresh"
    if lease.state().generated:
        raise InputError(f"{lease.dataset} is generated. Choose another name, or add {afresh}.")
    if intake.given and not intake.papers and not lease.state().bibliography:
        raise InputError(f"--aliases merges the authors of papers, and {lease.dataset} has none.")
    if bool(intake.papers or intake.given) != lease.state().bibliography:
        holds = "an edge list, not papers" if intake.papers else "papers, not an edge list"
        raise InputError(f"{lease.dataset} holds {holds}. Choose another name, or add {afresh}.")
