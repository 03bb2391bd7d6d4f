"""From a stored network to published influence."""

import json
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import polars as pl

from tap_core.propagation.arcs import share_arcs
from tap_core.propagation.methods import solve
from tap_core.ranking import rank
from tap_core.workers import Workers, default_count, processes, threads

from ..store import results
from ..store.lease import Lease
from ..store.networks import Network
from . import attaching, capacity, loading
from .options import Options
from .stages import Stages

PRELOAD = ("tap_server.store.link_stream", "tap_core.propagation.methods")
"""The modules that hold the workers' tasks."""

_LINKS_WORTH_PROCESSES = 50_000  # Fewer are read and solved before a process has started.


def analyze(lease: Lease, network: Network, options: Options, folder: Path, stages: Stages) -> None:
    model, nodes, found = _solve(lease, network, options, folder, stages)
    if unsettled := found.total("unsettled"):
        stages.progress.notice(
            f"{unsettled:,} messages were still moving after {found.rounds():,} rounds, so a few "
            "scores are approximate. `tap topics --json` shows on which topics."
        )
    lease.update_run(has_results=True, model=model)
    with stages("Writing influences", found.total("influences")) as advance:
        found.write_influences(lease, advance)
    with stages("Writing memberships", found.total("nodes")) as advance:
        found.write_memberships(lease, model, advance)
    if network.attached:
        attaching.confirm_nodes(lease.store, network, nodes)
    lease.publish(
        topics=len(found.summaries),
        influences=found.total("influences"),
        rounds=found.rounds(),
        unsettled=unsettled,
        seconds=json.dumps(stages.seconds),
    )


def _solve(
    lease: Lease, network: Network, options: Options, folder: Path, stages: Stages
) -> tuple[int, pl.DataFrame, results.Results]:
    """Return the model's id, the nodes and their results. The workers' memory is free by then."""
    with (
        _start_workers(options, network.links, folder) as workers,
        _solvers(options, workers) as solvers,
    ):
        model, nodes, importance, topics, matrix = loading.load(
            lease, network, options, workers, stages
        )
        shape = capacity.Shape.of(importance, matrix)
        capacity.check(shape, topics, options, capacity.room(), stages.progress)
        arcs, found = share_arcs(matrix, solvers.folder), results.Results(nodes)
        del matrix
        with stages("Solving", sum(len(each.nodes) for each in topics)) as advance:
            for scores in solve(options.method, solvers, arcs, topics, importance):
                found.add(rank(topics[scores.topic], scores, options.min_mu, options.keep_top))
                advance(len(scores.own_mu))
    return model, nodes, found


def _start_workers(options: Options, links: int, folder: Path) -> AbstractContextManager[Workers]:
    if options.workers is None and links < _LINKS_WORTH_PROCESSES:
        return threads(default_count())
    return processes(options.workers or default_count(), folder, PRELOAD)


def _solvers(options: Options, workers: Workers) -> AbstractContextManager[Workers]:
    """Links are read here in any case, so that the database's password never leaves."""
    if not options.scheduler:
        return nullcontext(workers)
    from tap_core.cluster import cluster

    return cluster(options.scheduler)
