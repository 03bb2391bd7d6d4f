"""Removing what no published run uses. Each step can be killed and done again."""

from .. import run_cache
from ..store import attached, catalogues, graph, layout, models, results, runs
from ..store.attachment import Attachment
from ..store.lease import Lease
from ..store.networks import Network
from . import workspace
from .stages import Stages

KEPT_RUNS = 100
"""How many records of past runs a dataset keeps."""


def sweep(lease: Lease, stages: Stages) -> None:
    """Leave each network with one run's results, and nothing on disk but a staged import."""
    lease.confirm()
    staged = lease.state().staged
    published = {network.run for network in lease.networks()}
    history = runs.every(lease.store, dataset=lease.dataset)
    for run in history:
        if run["workspace"] != staged:
            workspace.remove(run["workspace"])
        if run["id"] not in published:
            run_cache.remove(run["workspace"])
        if run.get("has_results") and run["id"] not in published:
            batches = results.batches(lease.store, run["id"])
            with stages("Removing old results", len(batches)) as advance:
                results.delete(lease, run["id"], batches, advance)
    models.delete_unused(lease)
    catalogues.tidy(lease)
    changes = [run for run in history if run["kind"] not in runs.ONLY_READING]
    over = [run["id"] for run in changes[KEPT_RUNS:] if run.get("over")]
    runs.forget(lease.store, [run for run in over if run not in (*published, lease.run)])


def erase(lease: Lease, stages: Stages) -> None:
    """Remove the dataset's results, topics, links and nodes."""
    for network in lease.networks():
        lease.put_network(network.name, run=None)
    lease.update_dataset(model=None, catalogue=None)
    sweep(lease, stages)
    if stored := lease.state().attached:  # The nodes and links are the user's.
        return attached.drop_indexes(lease.store, lease.dataset, Attachment.parse(stored))
    nodes = {
        kind: graph.handles(lease.store, layout.label(lease.dataset, kind)) for kind in layout.KINDS
    }
    links = [*layout.GRAPHS.values(), layout.WROTE]
    work = sum(len(nodes[each.start]) for each in links) + sum(map(len, nodes.values()))
    with stages("Removing the network", work) as advance:
        for each in links:
            graph.delete_links(lease, each, nodes[each.start], advance)
        for kind, handles in nodes.items():
            graph.drop_indexes(lease.store, layout.label(lease.dataset, kind))
            graph.delete_nodes(lease, layout.label(lease.dataset, kind), handles, advance)


def remove_dataset(lease: Lease, stages: Stages) -> None:
    for network in lease.networks():
        lease.put_network(network.name, dropping=True, run=None)
    lease.update_dataset(staged=None)
    erase(lease, stages)
    lease.delete_dataset()


def drop(lease: Lease, network: Network, stages: Stages) -> None:
    """Remove a network and, with the last one, every trace of its dataset."""
    if len(lease.networks()) == 1:
        return remove_dataset(lease, stages)
    lease.put_network(network.name, dropping=True, run=None)
    sweep(lease, stages)
    if network.graph != "citation":  # Citations are data, analysed or not.
        nodes = graph.handles(lease.store, network.label)
        with stages("Removing the network", len(nodes)) as advance:
            graph.delete_links(lease, layout.GRAPHS[network.graph], nodes, advance)
    lease.delete_network(network.name)
