"""Which nodes take part in each topic."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from ..errors import InputError
from .constants import MIN_SHARE
from .settings import Settings


class Members(NamedTuple):
    """A topic's relevant nodes, in ascending order."""

    topic: int
    nodes: NDArray[np.int32]
    importance: NDArray[np.float64]
    share: NDArray[np.float64]
    """The part of each node's whole importance that is on this topic."""


def weigh(
    weights: "csr_array[np.float64] | None",
    learned: bool,
    papers: NDArray[np.number] | None,
    arcs: Callable[[], "csr_array[np.float64]"],
    settings: Settings,
) -> tuple["csr_array[np.float64]", list[Members]]:
    """Return the importance and each topic's members, from nodes × topics `weights`.

    Supplied weights are the importance. Learned ones are shares: of `papers` for people, and for
    other nodes of 1 + their weighted in-degree. With none, there is one topic. Only
    the last two cases call for the `arcs`.
    """
    enough = np.inf
    if weights is None:
        importance = degree_importance(arcs())
    elif not learned:
        importance = weights
    elif settings.plain_importance:
        importance = scaled(weights, np.ones(weights.shape[0]))
    elif papers is not None:
        importance, enough = scaled(weights, papers.astype(np.float64)), 1  # A paper's worth.
    else:
        importance = scaled(weights, degree_importance(arcs()).toarray().ravel())
    return importance, relevant(importance, settings.min_share, settings.top_nodes, enough)


def relevant(
    importance: "csr_array[np.float64]",
    min_share: float = MIN_SHARE,
    top_nodes: int | None = None,
    min_importance: float = np.inf,
) -> list[Members]:
    """Return each topic's members, from a nodes × topics matrix whose stored values are positive.

    A node belongs to its top topic and to any where its share is at least `min_share` or its
    importance at least `min_importance`. With `top_nodes`, a topic has its most important nodes
    instead, as in the paper. Ties are kept whole, so that nothing depends on the order of nodes.
    """
    if not 0 <= min_share <= 1:
        raise InputError(f"The least share must be between 0 and 1, not {min_share}.")
    if top_nodes is not None and top_nodes < 1:
        raise InputError(f"A topic must keep at least 1 node, not {top_nodes}.")

    total: NDArray[np.float64] = importance.sum(axis=1)
    # The slack keeps a share of exactly `min_share` in, however its total was rounded.
    least = np.minimum(total * min_share, min_importance) * (1 - 1e-12)
    least = np.minimum(least, importance.max(axis=1).toarray())
    by_topic = importance.tocsc()
    members = []
    for topic in range(by_topic.shape[1]):
        column = slice(by_topic.indptr[topic], by_topic.indptr[topic + 1])
        nodes, values = by_topic.indices[column], by_topic.data[column]
        if top_nodes is None:
            keep = values >= least[nodes]
        else:
            keep = values >= (np.sort(values)[-top_nodes] if len(values) > top_nodes else 0)
        nodes, values = nodes[keep].astype(np.int32), values[keep]
        members.append(Members(topic, nodes, values, values / total[nodes]))
    return members


def degree_importance(adjacency: "csr_array[np.float64]") -> "csr_array[np.float64]":
    """One topic for a network that has none: 1 + weighted in-degree, self-loops aside."""
    return csr_array((1 + adjacency.sum(axis=0) - adjacency.diagonal())[:, np.newaxis])


def scaled(
    weights: "csr_array[np.float64]", totals: NDArray[np.float64]
) -> "csr_array[np.float64]":
    """Importance from learned topics: each node's shares × its papers, or some other total."""
    sums: NDArray[np.float64] = weights.sum(axis=1)
    factor = np.divide(totals, sums, out=np.zeros(len(sums)), where=sums > 0)
    importance = csr_array(diags_array(factor) @ weights)
    importance.eliminate_zeros()
    return importance
