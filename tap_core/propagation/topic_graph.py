"""One topic's subgraph (Eq. 1 and 8), laid out for passing messages.

Think of a matrix with a row for each follower and a column for each influencer. Arcs are numbered
column by column, and a row lists the numbers of its own.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from ..arena import Arena
from .arcs import Arcs

Indices = NDArray[np.uint32]
Messages = NDArray[np.float32]

MAX_PARTITIONS = 1024
_OUTSIDE = np.uint32(2**32 - 1)
_BLOCK_BITS = 16


class TopicGraph(NamedTuple):
    """Arcs, nodes and the state of their messages, named as in the paper."""

    member: Indices  # Each node's place among the topic's relevant nodes.

    row_start: Indices
    row_arc: Indices
    row_influencer: Indices

    column_start: Indices
    follower: Indices
    b: Messages
    belief: Messages  # b + a

    b_own: Messages
    a_own: Messages
    r_own: Messages  # max(r_jj, 0)
    top: Messages  # Two for each row: the best and second best belief, its own included.
    column_second: Messages  # The second best min(r, 0) in each column.

    row_awake: NDArray[np.uint8]
    column_awake: NDArray[np.uint8]
    unsettled: NDArray[np.int64]  # For each partition, in the last round.


def induce(
    arcs: Arcs, nodes: NDArray[np.int32], importance: NDArray[np.float64], folder: Path | None
) -> Arena[TopicGraph]:
    """Return the subgraph on `nodes`, whose `importance` is positive, before its first round."""
    n = len(nodes)
    local = np.full(len(arcs.start) - 1, _OUTSIDE)
    local[nodes] = np.arange(n)
    candidates, followers, weight_given = _count(arcs, nodes, local)

    # Runs of equal degree let the processor predict where each short loop ends. Sorting only
    # within blocks keeps the locality that the network's own order has.
    degrees = (np.minimum(candidates, 255) << 8 | np.minimum(followers, 255)).astype(np.uint16)
    order = np.argsort(degrees, kind="stable")
    order = order[np.argsort((order >> _BLOCK_BITS).astype(np.uint16), kind="stable")]
    nodes = nodes[order]
    local[nodes] = np.arange(n)

    arena = _allocate(n, int(candidates.sum()), folder)
    graph = arena.arrays
    graph.member[:] = order
    np.cumsum(candidates[order], out=graph.row_start[1:])
    np.cumsum(followers[order], out=graph.column_start[1:])

    # Eq. 1 and 8. A row's normaliser is left out, because it cancels in Eq. 5.
    log_importance = np.log(importance[order])
    with np.errstate(divide="ignore"):
        graph.b_own[:] = log_importance + np.log(weight_given[order])
    _fill(graph, arcs, nodes, local, log_importance.astype(np.float32))
    graph.belief[:] = graph.b
    graph.row_awake[:n] = graph.column_awake[:n] = 1
    return arena


def _allocate(nodes: int, arcs: int, folder: Path | None) -> Arena[TopicGraph]:
    flags = -(-nodes // 8) * 8  # They are scanned eight at a time.
    shapes = {
        "member": (np.uint32, nodes),
        **dict.fromkeys(["row_start", "column_start"], (np.uint32, nodes + 1)),
        **dict.fromkeys(["row_arc", "row_influencer", "follower"], (np.uint32, arcs)),
        **dict.fromkeys(["b", "belief"], (np.float32, arcs)),
        **dict.fromkeys(["b_own", "a_own", "r_own", "column_second"], (np.float32, nodes)),
        "top": (np.float32, 2 * nodes),
        **dict.fromkeys(["row_awake", "column_awake"], (np.uint8, flags)),
        "unsettled": (np.int64, MAX_PARTITIONS),
    }
    return Arena(TopicGraph, shapes, folder)


@njit(cache=True, nogil=True)
def _count(
    arcs: Arcs, nodes: NDArray[np.int32], local: Indices
) -> tuple[Indices, Indices, NDArray[np.float64]]:
    candidates = np.zeros(len(nodes), np.uint32)
    followers = np.zeros(len(nodes), np.uint32)
    weight_given = np.zeros(len(nodes))
    for i, node in enumerate(nodes):
        count = 0
        for arc in range(arcs.start[node], arcs.start[node + 1]):
            j = local[arcs.influencer[arc]]
            if j != _OUTSIDE and j != i and arcs.weight[arc] > 0:
                count += 1
                followers[j] += 1
                weight_given[j] += arcs.weight[arc]
        candidates[i] = count
    return candidates, followers, weight_given


@njit(cache=True, nogil=True)
def _fill(
    graph: TopicGraph, arcs: Arcs, nodes: NDArray[np.int32], local: Indices, log_m: Messages
) -> None:
    next_in_column = graph.column_start.copy()
    for i, node in enumerate(nodes):
        place = graph.row_start[i]
        for source in range(arcs.start[node], arcs.start[node + 1]):
            j = local[arcs.influencer[source]]
            if j != _OUTSIDE and j != i and arcs.log_weight[source] > -np.inf:
                arc = next_in_column[j]
                next_in_column[j] += 1
                graph.follower[arc] = i
                graph.b[arc] = arcs.log_weight[source] + log_m[j]
                graph.row_arc[place] = arc
                graph.row_influencer[place] = j
                place += np.uint32(1)
