"""`tap_core.influence`: TAP on matrices in memory."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..errors import InputError
from ..result import Influence
from ..workers import default_count, threads
from .arcs import share_arcs
from .constants import LARGEST_WEIGHT, METHODS, MIN_SHARE
from .methods import solve
from .relevance import Importance, Members, degree_importance, relevant
from .scores import TopicScores


def influence(
    adjacency: Any,
    importance: Any = None,
    min_share: float = MIN_SHARE,
    workers: int | None = None,
    *,
    method: str = METHODS[0],
    top_nodes: int | None = None,
    min_importance: float = np.inf,
) -> Influence:
    """Score every arc on every topic by Topical Affinity Propagation (Tang et al., KDD 2009).

    Args:
        adjacency: A nodes × nodes matrix in which i, j > 0 says that j may influence i, or a
            NetworkX graph, in which an edge i→j says so. Self-loops are ignored.
        importance: Nodes × topics, dense or sparse, or a vector for one topic. Without it there
            is one topic, and a node's importance is 1 + its weighted in-degree.
        min_share: A node takes part in its top topic and in any that has this share of its
            importance. 0 keeps every node whose importance is positive.
        workers: Threads to use; by default one for each core. The scores do not depend on it.
        method: "tap", or one of the paper's baselines, "cosine" and "sum-product".
        top_nodes: Take each topic's most important nodes instead, as the paper does.
        min_importance: A node also takes part in any topic on which it has this much importance.

    Node 2 follows 1 and 4, and leans to 1:

    >>> from scipy.sparse import coo_array
    >>> arcs = coo_array(([1, 3, 2, 1], ([1, 2, 2, 3], [0, 1, 4, 1])), shape=(5, 5))
    >>> result = influence(arcs, [0.6, 0.3, 0.5, 0.2, 0.4])
    >>> of_2 = result.follower == 2
    >>> {int(j): round(float(mu), 2) for j, mu in zip(result.influencer[of_2], result.mu[of_2])}
    {4: 0.47, 1: 0.53}
    """
    if workers is not None and workers < 1:
        raise InputError(f"There must be at least 1 worker, not {workers}.")
    matrix, nodes = _adjacency(adjacency)
    weights = degree_importance(matrix) if importance is None else _importance(importance, nodes)
    weighed = Importance.of(weights, min_importance)

    with threads(workers or default_count()) as pool:
        arcs = pool.executor.submit(share_arcs, matrix)
        topics = pool.executor.submit(relevant, weighed, min_share, top_nodes).result()
        unordered = solve(method, pool, arcs.result(), topics, weighed)
        solved = sorted(unordered, key=lambda each: each.topic)
        influencer, follower, topic, mu = pool.executor.map(
            _joined,
            [
                [scores.influencer for scores in solved],
                [scores.follower for scores in solved],
                [np.broadcast_to(np.int32(scores.topic), len(scores.mu)) for scores in solved],
                [scores.mu for scores in solved],
            ],
        )
    return Influence(
        influencer,
        follower,
        topic,
        mu,
        own_mu=_own_mu(topics, solved, len(nodes), sparse.issparse(importance)),
        nodes=nodes,
        rounds=np.array([scores.rounds for scores in solved]),
        unsettled=np.array([scores.unsettled for scores in solved]),
    )


def _adjacency(given: Any) -> tuple["sparse.csr_array[np.float64]", Sequence[Hashable]]:
    if hasattr(given, "is_multigraph"):
        import networkx

        if not len(given):
            raise InputError("The graph has no nodes.")
        return _matrix(networkx.to_scipy_sparse_array(given), "adjacency"), list(given)
    matrix = _matrix(given, "adjacency")
    if matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"adjacency must be square, but its shape is {matrix.shape}.")
    return matrix, range(matrix.shape[0])


def _importance(given: Any, nodes: Sequence[Hashable]) -> "sparse.csr_array[np.float64]":
    matrix = _matrix(np.reshape(given, (-1, 1)) if np.ndim(given) == 1 else given, "importance")
    if matrix.shape[0] != len(nodes) or not matrix.shape[1]:
        raise InputError(
            f"importance needs a row for each of the {len(nodes)} nodes and a column for each "
            f"topic, but its shape is {matrix.shape}."
        )
    if not matrix.data.all():
        matrix = matrix.copy()
        matrix.eliminate_zeros()
    return matrix


def _matrix(given: Any, name: str) -> "sparse.csr_array[np.float64]":
    if np.ndim(given) != 2:
        raise InputError(f"{name} must be a matrix.")
    values: Any = given if sparse.issparse(given) else np.asarray(given)
    matrix: sparse.csr_array[np.float64] = sparse.csr_array(values, dtype=np.float64)
    if matrix.nnz and not (matrix.data.min() >= 0 and matrix.data.max() <= LARGEST_WEIGHT):
        entries = matrix.tocoo()
        k = np.flatnonzero(~(entries.data <= LARGEST_WEIGHT) | (entries.data < 0))[0]
        raise InputError(
            f"{name}[{entries.row[k]}, {entries.col[k]}] is {entries.data[k]}; "
            f"values must be from 0 to {LARGEST_WEIGHT}."
        )
    if not matrix.has_canonical_format:
        matrix = matrix.copy()  # The caller's matrix shares its arrays with this one.
        matrix.sum_duplicates()
    return matrix


def _joined(parts: list[NDArray[Any]]) -> NDArray[Any]:
    return np.ascontiguousarray(parts[0]) if len(parts) == 1 else np.concatenate(parts)


def _own_mu(
    topics: list[Members], solved: list[TopicScores], nodes: int, keep_sparse: bool
) -> "NDArray[np.float32] | sparse.csr_array[np.float32]":
    if keep_sparse:
        values = np.concatenate([scores.own_mu for scores in solved])
        rows = np.concatenate([members.nodes for members in topics])
        starts = np.cumsum([0] + [len(members.nodes) for members in topics])
        return sparse.csc_array((values, rows, starts), shape=(nodes, len(topics))).tocsr()
    own_mu = np.full((nodes, len(topics)), np.nan, np.float32, order="F")
    for members, scores in zip(topics, solved, strict=True):
        own_mu[members.nodes, members.topic] = scores.own_mu
    return own_mu
