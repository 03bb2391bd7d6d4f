"""From a stored network to published influence."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from tap_core.bibliography import favour_seniors
from tap_core.propagation.arcs import share_arcs
from tap_core.propagation.map_reduce import solve_topics
from tap_core.propagation.relevance import Members, degree_importance, relevant, scaled
from tap_core.ranking import TopicResult, rank
from tap_core.topic_tables import importance_of
from tap_core.workers import Workers, default_count, processes, threads

from ..store import graph, layout, models, results
from ..store.lease import Lease
from ..store.networks import Network
from . import learning
from .options import Options
from .stages import Stages

Matrix = sparse.csr_array

PRELOAD = ("tap_server.store.link_stream", "tap_core.propagation.map_reduce")
"""The modules that hold the workers' tasks."""

_LINKS_WORTH_PROCESSES = 50_000  # Fewer are read and solved before a process has started.
_ENOUGH_TO_RANK = 10


def analyze(lease: Lease, network: Network, options: Options, folder: Path, stages: Stages) -> None:
    with _start_workers(options, network.links, folder) as workers:
        model, nodes, topics, adjacency = _read(lease, network, options, workers, stages)
        arcs = share_arcs(adjacency, workers.folder)
        del adjacency
        summaries: list[tuple[int, int, int]] = []

        def solved() -> Iterator[TopicResult]:
            for scores in solve_topics(workers, arcs, topics):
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


def _read(
    lease: Lease, network: Network, options: Options, workers: Workers, stages: Stages
) -> tuple[int, pl.DataFrame, list[Members], "Matrix[np.float64]"]:
    """Return the model's id, the nodes, each topic's members, and the arcs among them."""
    people = network.kind == "Person"
    with stages("Reading nodes"):
        about = {"papers": pl.Float64, "first_year": pl.Float64} if people else {}
        nodes = graph.read_nodes(lease.store, network.label, about)
    handles = nodes["handle"].to_numpy()
    if people and (returning := int((nodes["papers"] > 1).sum())) < _ENOUGH_TO_RANK:
        stages.progress.notice(
            f"Of {len(nodes):,} people, {returning} wrote more than one paper. That is too little "
            "to rank them: the leaders mostly show who had many co-authors."
        )

    @cache
    def every_arc() -> "Matrix[np.float64]":
        return _read_arcs(network, handles, handles, workers, stages)

    def neighbours(ids: pl.Series) -> "Matrix[np.float64]":
        rows = ids.replace_strict(nodes["id"], np.arange(len(nodes))).to_numpy()
        return Matrix((every_arc() + every_arc().T)[rows][:, rows])

    model = learning.model_for(lease, options, neighbours, stages)
    with stages("Reading topics"):
        table = models.read_table(lease.store, model, network.kind)
    enough = np.inf
    if table is None:
        stages.progress.notice(
            f'{network.name} has no topics, so there is one, "all", on which a node\'s importance '
            "is 1 + its weighted in-degree."
        )
        importance = degree_importance(every_arc())
    else:
        importance = importance_of(table, nodes["id"])
        if model.kind != models.SUPPLIED:
            totals = np.ones(len(nodes))
            if people and not options.plain_importance:
                totals, enough = nodes["papers"].to_numpy(), 1  # A paper's worth is enough.
            elif not options.plain_importance:
                totals = degree_importance(every_arc()).toarray().ravel()
            importance = scaled(importance, totals)
    topics = relevant(importance, options.min_share, options.top_nodes, enough)

    if every_arc.cache_info().currsize:
        arcs = every_arc()
    else:
        needed = np.unique(np.concatenate([members.nodes for members in topics]))
        arcs = _read_arcs(network, handles, handles[needed], workers, stages)
    if network.graph == "coauthor" and options.seniority:
        arcs = favour_seniors(arcs, nodes["first_year"].to_numpy())
    return model.id, nodes, topics, arcs


def _read_arcs(
    network: Network,
    handles: NDArray[np.int64],
    followers: NDArray[np.int64],
    workers: Workers,
    stages: Stages,
) -> "Matrix[np.float64]":
    """The arcs of `followers`, as a matrix over `handles`. Links to other nodes are left out."""
    with stages("Reading links", len(followers)) as advance:
        links = graph.read_links(workers, layout.GRAPHS[network.graph], followers, advance)
        row = np.arange(len(handles), dtype=np.int32)
        links = links.with_columns(
            pl.col("follower", "influencer").replace_strict(
                handles, row, default=None, return_dtype=pl.Int32
            )
        ).drop_nulls()
        follower, influencer, weight = (column.to_numpy() for column in links)
        matrix = Matrix((weight, (follower, influencer)), (len(handles), len(handles)))
        return matrix if network.directed else matrix + matrix.T
