"""Which nodes take part in each topic."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array, diags_array, vstack

from ..errors import InputError
from .constants import MIN_SHARE
from .settings import Settings

_Cells = tuple[NDArray[np.integer], NDArray[np.integer], NDArray[np.float64]]
_CELLS_BEFORE_A_CUT = 1_000_000


class Importance(NamedTuple):
    """Nodes × topics, whose stored values are positive."""

    shape: tuple[int, int]
    blocks: Callable[[], Iterable[tuple[NDArray[np.integer], "csr_array[np.float64]"]]]
    """Some nodes at a time, with their rows. A node that is in no block has no topics."""
    enough: float = np.inf
    """With this much importance a node belongs to a topic, whatever its share."""

    @staticmethod
    def of(matrix: "csr_array[np.float64]", enough: float = np.inf) -> "Importance":
        nodes = np.arange(matrix.shape[0], dtype=np.int32)
        return Importance(matrix.shape, lambda: [(nodes, matrix)], enough)

    def whole(self) -> "csr_array[np.float64]":
        nodes, blocks = zip(*self.blocks(), strict=True)
        row = np.full(self.shape[0], -1)
        row[np.concatenate(nodes)] = np.arange(sum(map(len, nodes)))
        return csr_array(vstack([*blocks, csr_array((1, self.shape[1]))]))[row]


class TooManyMembersError(Exception):
    """The topics have more members than were allowed."""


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
) -> Importance:
    """From nodes × topics `weights`.

    Supplied weights are the importance. Learned ones are shares: of `papers` for people, and for
    other nodes of 1 + their weighted in-degree. With none, there is one topic. Only
    the last two cases call for the `arcs`.
    """
    if weights is None:
        return Importance.of(degree_importance(arcs()))
    if not learned:
        return Importance.of(weights)
    if settings.plain_importance:
        return Importance.of(scaled(weights, np.ones(weights.shape[0])))
    if papers is not None:
        return Importance.of(scaled(weights, papers.astype(np.float64)), 1)  # A paper's worth.
    return Importance.of(scaled(weights, degree_importance(arcs()).toarray().ravel()))


def relevant(
    importance: "Importance | csr_array[np.float64]",
    min_share: float = MIN_SHARE,
    top_nodes: int | None = None,
    most: float = np.inf,
) -> list[Members]:
    """Return each topic's members, or raise rather than hold more than `most` of them.

    A node belongs to its top topic and to any where its share is at least `min_share` or its
    importance is enough. With `top_nodes`, a topic has its most important nodes instead, as in
    the paper. Ties are kept whole, so that nothing depends on the order of nodes.
    """
    if not 0 <= min_share <= 1:
        raise InputError(f"The least share must be between 0 and 1, not {min_share}.")
    if top_nodes is not None and top_nodes < 1:
        raise InputError(f"A topic must keep at least 1 node, not {top_nodes}.")
    if not isinstance(importance, Importance):
        importance = Importance.of(importance)

    total, floor = np.zeros(importance.shape[0]), np.zeros(importance.shape[1])
    kept: list[_Cells] = [(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0))]
    count = after_cut = 0
    for nodes, block in importance.blocks():
        total[nodes], sizes = block.sum(axis=1), np.diff(block.indptr)
        if top_nodes:
            keep = block.data >= floor[block.indices]
        else:
            # The slack keeps a share of exactly `min_share` in, however its total was rounded.
            least = np.minimum(total[nodes] * min_share, importance.enough) * (1 - 1e-12)
            keep = block.data >= np.repeat(np.minimum(least, block.max(axis=1).toarray()), sizes)
        kept.append((np.repeat(nodes, sizes)[keep], block.indices[keep], block.data[keep]))
        count += len(kept[-1][0])
        if top_nodes and count > 2 * after_cut + _CELLS_BEFORE_A_CUT:
            kept = [_highest(_by_topic(kept, importance.shape), top_nodes, floor)]
            count = after_cut = len(kept[0][0])
        if count > most:
            raise TooManyMembersError
    if top_nodes:
        kept = [_highest(_by_topic(kept, importance.shape), top_nodes, floor)]
    cells = _by_topic(kept, importance.shape)
    node, share = cells.indices.astype(np.int32, copy=False), cells.data / total[cells.indices]
    columns = map(slice, cells.indptr[:-1], cells.indptr[1:])
    return [Members(z, node[each], cells.data[each], share[each]) for z, each in enumerate(columns)]


def _by_topic(parts: list[_Cells], shape: tuple[int, int]) -> "csc_array[np.float64]":
    node, topic, value = map(np.concatenate, zip(*parts, strict=True))
    return csc_array((value, (node, topic)), shape)


def _highest(cells: "csc_array[np.float64]", count: int, floor: NDArray[np.float64]) -> _Cells:
    """Each topic's `count` highest cells. Its `floor` is raised to the lowest of them."""
    for topic, values in enumerate(np.split(cells.data, cells.indptr[1:-1])):
        if len(values) > count:
            floor[topic] = np.partition(values, -count)[-count]
    every = cells.tocoo()
    keep = every.data >= floor[every.col]
    return every.row[keep], every.col[keep], every.data[keep]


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
