"""From a stored network to published influence."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from tap_core.propagation.arcs import share_arcs
from tap_core.propagation.map_reduce import solve_topics
from tap_core.propagation.relevance import degree_importance, relevant
from tap_core.ranking import TopicResult, rank
from tap_core.topic_tables import importance_of
from tap_core.workers import Workers, default_count, processes, threads

from ..errors import ConflictError
from ..store import graph, models, results
from ..store.lease import Lease
from ..store.networks import Network
from .options import Options
from .stages import Stages

PRELOAD = ("tap_server.store.link_stream", "tap_core.propagation.map_reduce")
"""The modules that hold the workers' tasks."""

_LINKS_WORTH_PROCESSES = 50_000  # Fewer are read and solved before a process has started.


def start_workers(options: Options, links: int, folder: Path) -> AbstractContextManager[Workers]:
    if options.workers is None and links < _LINKS_WORTH_PROCESSES:
        return threads(default_count())
    return processes(options.workers or default_count(), folder, PRELOAD)


def analyze(lease: Lease, options: Options, workers: Workers, stages: Stages) -> None:
    network = lease.network()
    if network.unfinished or network.model is None:
        raise ConflictError(f"The last import into {network.name} did not finish. Import it again.")

    with stages("Reading topics"):
        nodes = graph.read_nodes(lease.store, network)
        table = models.read(lease.store, network.model).table
    handles = nodes["handle"].to_numpy()
    if table:
        topics = relevant(importance_of(table, nodes["id"]), options.min_share, options.top_nodes)
        needed = np.zeros(len(nodes), bool)
        for members in topics:
            needed[members.nodes] = True
        adjacency = _read_adjacency(network, handles, handles[needed], workers, stages)
    else:
        stages.progress.notice(
            f'{network.name} has no topics, so there is one, "all", on which a node\'s importance '
            "is 1 + its weighted in-degree."
        )
        adjacency = _read_adjacency(network, handles, handles, workers, stages)
        topics = relevant(degree_importance(adjacency), options.min_share, options.top_nodes)
    arcs = share_arcs(adjacency, workers.folder)
    del adjacency, table

    summaries: list[tuple[int, int, int]] = []

    def solved() -> Iterator[TopicResult]:
        for scores in solve_topics(workers, arcs, topics):
            result = rank(topics[scores.topic], scores, options.min_mu, options.keep_top)
            summaries.append((len(result.influences), result.rounds, result.unsettled))
            yield result

    with stages("Solving and writing", sum(len(each.nodes) for each in topics)) as advance:
        results.create(lease, network.model, nodes, solved(), advance)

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


def _read_adjacency(
    network: Network,
    handles: NDArray[np.int64],
    followers: NDArray[np.int64],
    workers: Workers,
    stages: Stages,
) -> "sparse.csr_array[np.float64]":
    """The arcs of `followers`, as a matrix over `handles`. Links to other nodes are left out."""
    with stages("Reading links", len(followers)) as advance:
        links = graph.read_links(workers, network, followers, advance)
        row = np.arange(len(handles), dtype=np.int32)
        links = links.with_columns(
            pl.col("follower", "influencer").replace_strict(
                handles, row, default=None, return_dtype=pl.Int32
            )
        ).drop_nulls()
        follower, influencer, weight = (column.to_numpy() for column in links)
        matrix = sparse.csr_array((weight, (follower, influencer)), (len(handles), len(handles)))
        return matrix if network.directed else matrix + matrix.T
