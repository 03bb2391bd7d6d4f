"""One topic's subgraph, laid out for passing messages.

Think of a matrix with a row for each follower and a column for each influencer. Arcs are numbered
column by column, and a row lists the numbers of its own.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arena import Arena
from ..workers import Part
from .constants import MAX_ROUNDS

Indices = NDArray[np.uint32]
Messages = NDArray[np.float32]

STEPS = 2 * MAX_ROUNDS + 1
"""Half-rounds at most. The last brings the rows up to date."""

_OF_ARCS = {
    **dict.fromkeys(["row_arc", "row_influencer", "follower"], np.uint32),
    **dict.fromkeys(["b", "belief"], np.float32),
}


class TopicGraph(NamedTuple):
    """Arcs, nodes and the state of their messages, named as in the paper."""

    node: NDArray[np.int32]  # Each node's row of the network,
    member: Indices  # and its place among the topic's relevant nodes.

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
    taken: NDArray[np.int64]  # For each step, the partitions that workers have begun.
    unsettled: NDArray[np.int64]  # After each number of rounds.

    def trimmed(self) -> "TopicGraph":
        """Without the room that no arc took."""
        arcs = self.row_start[-1]
        return self._replace(**{name: getattr(self, name)[:arcs] for name in _OF_ARCS})


def columns_of(graph: TopicGraph, part: Part) -> slice:
    """A worker's columns. Each has about as many arcs."""
    arcs = part.of(len(graph.follower) + 1)
    first, stop = graph.column_start[:-1].searchsorted(np.array([arcs.start, arcs.stop], np.uint32))
    return slice(int(first), int(stop))


def allocate(nodes: int, most_arcs: int, folder: Path | None) -> Arena[TopicGraph]:
    flags = -(-nodes // 8) * 8  # They are scanned eight at a time.
    shapes = {
        "node": (np.int32, nodes),
        "member": (np.uint32, nodes),
        **dict.fromkeys(["row_start", "column_start"], (np.uint32, nodes + 1)),
        **{name: (kind, most_arcs) for name, kind in _OF_ARCS.items()},
        **dict.fromkeys(["b_own", "a_own", "r_own", "column_second"], (np.float32, nodes)),
        "top": (np.float32, 2 * nodes),
        **dict.fromkeys(["row_awake", "column_awake"], (np.uint8, flags)),
        "taken": (np.int64, STEPS),
        "unsettled": (np.int64, MAX_ROUNDS + 1),
    }
    return Arena(TopicGraph, shapes, folder)
