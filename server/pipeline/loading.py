"""A stored network, read back for a run."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tap_core.bibliography import favour_seniors
from tap_core.propagation.constants import ENOUGH_TO_RANK
from tap_core.propagation.relevance import Importance, Members, weigh
from tap_core.topic_tables import importance_of, lined_up, places
from tap_core.workers import Workers

from ..store import graph, models
from ..store.lease import Lease
from ..store.networks import Network
from . import capacity, learning
from .options import Options
from .stages import Stages


class Loaded(NamedTuple):
    model: int
    nodes: pl.DataFrame
    """The `handle` and `id` of each row of the matrices."""
    importance: Importance
    topics: list[Members]
    arcs: "csr_array[np.float64]"
    """At least those among each topic's members."""


def load(
    lease: Lease, network: Network, options: Options, workers: Workers, stages: Stages
) -> Loaded:
    """Topics are found first, where the network has none that serve."""
    nodes = _read_nodes(lease, network, stages)
    handles = nodes["handle"].to_numpy()
    arcs: csr_array[np.float64] | None = None

    def every_arc() -> "csr_array[np.float64]":
        nonlocal arcs
        if arcs is None:
            arcs = _read_arcs(network, handles, handles, workers, stages)
        return arcs

    def neighbours(ids: pl.Series) -> "csr_array[np.float64]":
        rows = places(ids, nodes["id"])
        return csr_array((every_arc() + every_arc().T)[rows][:, rows])

    model = learning.model_for(lease, options, neighbours, stages)
    with stages("Reading topics"):
        table = models.read_table(lease.store, model, network.kind)
    if table is None:
        stages.progress.notice(
            f'{network.name} has no topics, so there is one, "all", on which a node\'s importance '
            "is 1 + its weighted in-degree."
        )
    if table and model.kind == models.SUPPLIED:
        importance = lined_up(table, nodes["id"])
    else:
        shares = importance_of(table, nodes["id"]) if table else None
        papers = nodes["papers"].to_numpy() if "papers" in nodes else None
        importance = weigh(shares, True, papers, every_arc, options)
    with stages("Finding members"):
        topics = capacity.members(importance, options, capacity.room())
    if options.method == "cosine" and len(topics) == 1:
        stages.progress.notice("With one topic all nodes are alike, so every cosine is 1.")

    if arcs is None:
        needed = np.zeros(len(handles), bool)
        for members in topics:
            needed[members.nodes] = True
        arcs = _read_arcs(network, handles, handles[needed], workers, stages)
    if network.graph == "coauthor" and options.seniority:
        arcs = favour_seniors(arcs, nodes["first_year"].to_numpy())
    return Loaded(model.id, nodes["handle", "id"], importance, topics, arcs)


def _read_nodes(lease: Lease, network: Network, stages: Stages) -> pl.DataFrame:
    people = network.kind == "Person"
    with stages("Reading nodes"):
        about = {"papers": pl.Float64, "first_year": pl.Float64} if people else {}
        merged = {} if network.kind == "Node" else {"retired": pl.Boolean}
        nodes = graph.network_nodes(lease.store, network, {**about, **merged})
        nodes = nodes.filter(pl.col("retired").is_null()) if merged else nodes
    if people and (returning := int((nodes["papers"] > 1).sum())) < ENOUGH_TO_RANK:
        stages.progress.notice(
            f"Of {len(nodes):,} people, {returning} wrote more than one paper. That is too little "
            "to rank them: the leaders mostly show who had many co-authors."
        )
    return nodes


def _read_arcs(
    network: Network,
    handles: NDArray[np.int64],
    followers: NDArray[np.int64],
    workers: Workers,
    stages: Stages,
) -> "csr_array[np.float64]":
    """The arcs of `followers`, as a matrix over `handles`. Links to other nodes are left out."""
    with stages("Reading links", len(followers)) as advance:
        row = np.full(handles.max(initial=0) + 2, -1, np.int32)  # The last is for any beyond.
        row[handles] = np.arange(len(handles))
        parts = [(row[:0], row[:0], np.empty(0))]
        for links in graph.network_links(workers, network, followers, advance):
            one, other = (row.take(end, mode="clip") for end in (links.follower, links.influencer))
            keep = (other >= 0) & (one != other) & (links.weight > 0)
            parts.append((one[keep], other[keep], links.weight[keep]))
        follower, influencer, weight = map(np.concatenate, zip(*parts, strict=True))
        matrix = csr_array((weight, (follower, influencer)), (len(handles), len(handles)))
        return matrix if network.directed else matrix + matrix.T
