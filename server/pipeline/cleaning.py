"""Removing what no published run uses. Each step can be killed and done again."""

from ..store import graph, models, results, runs
from ..store.lease import Lease
from . import workspace
from .stages import Stages

KEPT_RUNS = 100
"""How many records of past runs a network keeps."""


def sweep(lease: Lease, stages: Stages) -> None:
    """Leave the network with one run's results, and nothing on disk but a staged import."""
    lease.confirm()
    network = lease.network()
    history = runs.every(lease.store, lease.name)
    for run in history:
        if run["workspace"] != network.staged:
            workspace.remove(run["workspace"])
        if run.get("has_results") and run["id"] != network.run:
            nodes = graph.handles(lease.store, network)
            with stages("Removing old results", len(nodes)) as advance:
                results.delete(lease, run["id"], nodes, advance)
    models.delete_unused(lease)
    runs.forget(
        lease.store,
        [
            run["id"]
            for run in history[KEPT_RUNS:]
            if run["id"] not in (network.run, lease.run) and run["state"] != "queued"
        ],
    )


def erase(lease: Lease, stages: Stages) -> None:
    """Remove the network's results, topics, links and nodes."""
    lease.update_network(run=None, model=None, nodes=0, links=0)
    sweep(lease, stages)
    network = lease.network()
    graph.drop_indexes(lease.store, network)
    nodes = graph.handles(lease.store, network)
    if len(nodes):
        with stages("Removing the network", 2 * len(nodes)) as advance:
            for part in ("links", "nodes"):
                graph.delete_around(
                    lease, network.statement(f"graph.delete_{part}"), nodes, advance
                )


def drop(lease: Lease, stages: Stages) -> None:
    """Remove every trace of the network."""
    lease.update_network(unfinished="drop", staged=None, run=None)
    erase(lease, stages)
    lease.delete_network()
