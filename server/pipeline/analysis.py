"""From a stored network to published influence."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from tap_core.bibliography import favour_seniors
from tap_core.propagation.arcs import share_arcs
from tap_core.propagation.constants import ENOUGH_TO_RANK
from tap_core.propagation.methods import solve
from tap_core.propagation.relevance import Members, weigh
from tap_core.ranking import TopicResult, rank
from tap_core.topic_tables import importance_of
from tap_core.workers import Workers, default_count, processes, threads

from ..store import graph, models, results
from ..store.lease import Lease
from ..store.networks import Network
from . import attaching, capacity, learning
from .options import Options
from .stages import Stages

Matrix = sparse.csr_array

PRELOAD = ("tap_server.store.link_stream", "tap_core.propagation.methods")
"""The modules that hold the workers' tasks."""

_LINKS_WORTH_PROCESSES = 50_000  # Fewer are read and solved before a process has started.


def analyze(lease: Lease, network: Network, options: Options, folder: Path, stages: Stages) -> None:
    with (
        _start_workers(options, network.links, folder) as workers,
        _solvers(options, workers) as solvers,
    ):
        model, nodes, importance, topics, matrix = _read(lease, network, options, workers, stages)
        links = matrix.tocoo(copy=False)
        shape = capacity.Shape(importance, links.row, links.col)
        capacity.check(shape, topics, options, capacity.room(), stages.progress)
        arcs = share_arcs(matrix, solvers.folder)
        del matrix, links, shape
        summaries: list[tuple[int, int, int]] = []

        def solved() -> Iterator[TopicResult]:
            for scores in solve(options.method, solvers, arcs, topics, importance):
                result = rank(topics[scores.topic], scores, options.min_mu, options.keep_top)
                summaries.append((len(result.influences), result.rounds, result.unsettled))
                yield result

        with stages("Solving and writing", sum(len(each.nodes) for each in topics)) as advance:
            results.create(lease, network, model, nodes, solved(), advance)

    influences, rounds, unsettled = zip(*summaries, strict=True)
    if any(unsettled):
        stages.progress.notice(
            f"{sum(unsettled):,} messages were still moving after {max(rounds):,} rounds, so a few "
            "scores are approximate. `tap topics --json` shows on which topics."
        )
    if network.attached:
        attaching.confirm_nodes(lease.store, network, nodes)
    lease.publish(
        topics=len(topics),
        influences=sum(influences),
        rounds=max(rounds),
        unsettled=sum(unsettled),
        seconds=json.dumps(stages.seconds),
    )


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


def _read(
    lease: Lease, network: Network, options: Options, workers: Workers, stages: Stages
) -> tuple[int, pl.DataFrame, "Matrix[np.float64]", list[Members], "Matrix[np.float64]"]:
    """Return the model's id, the nodes, their importance, each topic's members, and their arcs."""
    people = network.kind == "Person"
    with stages("Reading nodes"):
        about = {"papers": pl.Float64, "first_year": pl.Float64} if people else {}
        merged = {} if network.kind == "Node" else {"retired": pl.Boolean}
        nodes = graph.network_nodes(lease.store, network, {**about, **merged})
        nodes = nodes.filter(pl.col("retired").is_null()) if merged else nodes
    handles = nodes["handle"].to_numpy()
    if people and (returning := int((nodes["papers"] > 1).sum())) < ENOUGH_TO_RANK:
        stages.progress.notice(
            f"Of {len(nodes):,} people, {returning} wrote more than one paper. That is too little "
            "to rank them: the leaders mostly show who had many co-authors."
        )

    arcs: Matrix[np.float64] | None = None

    def every_arc() -> "Matrix[np.float64]":
        nonlocal arcs
        if arcs is None:
            arcs = _read_arcs(network, handles, handles, workers, stages)
        return arcs

    def neighbours(ids: pl.Series) -> "Matrix[np.float64]":
        rows = ids.replace_strict(nodes["id"], np.arange(len(nodes))).to_numpy()
        return Matrix((every_arc() + every_arc().T)[rows][:, rows])

    model = learning.model_for(lease, options, neighbours, stages)
    with stages("Reading topics"):
        table = models.read_table(lease.store, model, network.kind)
    if table is None:
        stages.progress.notice(
            f'{network.name} has no topics, so there is one, "all", on which a node\'s importance '
            "is 1 + its weighted in-degree."
        )
    weights = importance_of(table, nodes["id"]) if table else None
    papers = nodes["papers"].to_numpy() if people else None
    importance, topics = weigh(weights, model.kind != models.SUPPLIED, papers, every_arc, options)
    if options.method == "cosine" and len(topics) == 1:
        stages.progress.notice("With one topic all nodes are alike, so every cosine is 1.")

    if arcs is None:
        needed = np.unique(np.concatenate([members.nodes for members in topics]))
        arcs = _read_arcs(network, handles, handles[needed], workers, stages)
    if network.graph == "coauthor" and options.seniority:
        arcs = favour_seniors(arcs, nodes["first_year"].to_numpy())
    return model.id, nodes, importance, topics, arcs


def _read_arcs(
    network: Network,
    handles: NDArray[np.int64],
    followers: NDArray[np.int64],
    workers: Workers,
    stages: Stages,
) -> "Matrix[np.float64]":
    """The arcs of `followers`, as a matrix over `handles`. Links to other nodes are left out."""
    with stages("Reading links", len(followers)) as advance:
        links = graph.network_links(workers, network, followers, advance)
        row = np.arange(len(handles), dtype=np.int32)
        links = links.with_columns(
            pl.col("follower", "influencer").replace_strict(
                handles, row, default=None, return_dtype=pl.Int32
            )
        ).drop_nulls()
        follower, influencer, weight = (column.to_numpy() for column in links)
        matrix = Matrix((weight, (follower, influencer)), (len(handles), len(handles)))
        return matrix if network.directed else matrix + matrix.T
