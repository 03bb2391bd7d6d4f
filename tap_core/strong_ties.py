"""The best few loopless paths between two nodes.

A path's strength is the product of its steps' μ, halved for each node in between: without that, it
would wander along any number of only-candidate arcs, whose μ is 1.
"""

import heapq
import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

LONGEST_WITH_RIVALS = 50
"""A path of more steps ends the list, since each step takes a search for the next best."""

MANY_ARCS = 1_000_000
"""From here on, the many searches for the next best paths are kept to a corridor."""

_STEP = math.log(2)
_WEAKEST = 1e-30
_BARRED = -1.0  # A distance that no search can improve.


class Path(NamedTuple):
    nodes: list[Any]
    strength: float


@dataclass(frozen=True)
class Ties:
    """μ between nodes, as three nodes × nodes matrices."""

    down: "csr_array[np.float64]"
    """From influencer to follower."""
    up: "csr_array[np.float64]"
    either: "csr_array[np.float64]"
    """The stronger of the two."""

    @staticmethod
    def of(influencer: NDArray[Any], follower: NDArray[Any], mu: NDArray[Any], n: int) -> "Ties":
        """Repeated arcs add up."""
        down = csr_array((np.maximum(mu, _WEAKEST, dtype=float), (influencer, follower)), (n, n))
        up = down.T.tocsr()
        return Ties(down, up, csr_array(down.maximum(up)))

    def paths(self, start: int, end: int, count: int, directed: bool = False) -> list[Path]:
        """The strongest first. With `directed`, each node influences the next."""
        if start == end:
            return [Path([start], 1)]
        ahead, behind = (self.down, self.up) if directed else (self.either, self.either)
        if ahead.nnz >= MANY_ARCS:
            nodes, limit = _corridor(_Front(ahead), _Front(behind), start, end)
            if not len(nodes):
                return []
            inside = csr_array(ahead[nodes][:, nodes])
            first, last = map(int, np.searchsorted(nodes, [start, end]))
            found = _best(inside, inside.T.tocsr(), first, last, count)
            if len(found) == count and found[-1].strength > math.exp(_STEP - limit):
                return [Path(nodes[each.nodes].tolist(), each.strength) for each in found]
        return _best(ahead, behind, start, end, count)


def _best(
    ahead: "csr_array[np.float64]",
    behind: "csr_array[np.float64]",
    start: int,
    end: int,
    count: int,
) -> list[Path]:
    """By Yen's method."""
    fronts = _Front(ahead), _Front(behind)
    found: list[Path] = []
    waiting: list[tuple[float, list[int], int]] = []
    nodes, turn, spent = [start, end], 0, [0.0]
    while len(found) < count:
        for k in range(turn, len(nodes) - 1):
            root = nodes[: k + 1]
            taken = [path.nodes[k + 1] for path in found if path.nodes[: k + 1] == root]
            rivals = heapq.nsmallest(count - len(found), waiting)
            bound = rivals[-1][0] if len(rivals) == count - len(found) else math.inf
            cost, rest = _search(*fronts, root, taken, end, bound - spent[k])
            if rest:
                heapq.heappush(waiting, (spent[k] + cost, root + rest, k))
        if not waiting:
            break
        cost, nodes, turn = heapq.heappop(waiting)
        found.append(Path(nodes, math.exp(_STEP - cost)))
        if len(nodes) - 1 > LONGEST_WITH_RIVALS:
            break
        spent = [0, *np.cumsum(_cost(np.array([ahead[a, b] for a, b in pairwise(nodes)])))]
    return found


def _cost(mu: NDArray[np.float64]) -> NDArray[np.float64]:
    return _STEP - np.log(np.minimum(mu, 1))


class _Front:
    """One end of Dijkstra's search.

    No step costs less than `_STEP`, so all nodes that close to the nearest are settled at once.
    """

    def __init__(self, ties: "csr_array[np.float64]") -> None:
        self.ties = ties
        self.distance = np.full(ties.shape[0], np.inf)
        self.previous = np.empty(ties.shape[0], np.int32)
        self._touched: list[Any] = []

    def restart(self, barred: list[int]) -> None:
        """Clear only what the last search reached, which is little of a large network."""
        for nodes in self._touched:
            self.distance[nodes] = np.inf
        self._touched = [barred]
        self.distance[barred] = _BARRED
        self.open = self.next = np.empty(0, np.int64)
        self.radius, self.work = math.inf, 0

    def reach(self, nodes: NDArray[Any], far: NDArray[Any], via: NDArray[Any]) -> NDArray[Any]:
        """Return those of `nodes` that are now nearer than they were."""
        nearer = far < self.distance[nodes]
        nodes, far, via = nodes[nearer], far[nearer], via[nearer]
        np.minimum.at(self.distance, nodes, far)
        best = far == self.distance[nodes]
        self.previous[nodes[best]] = via[best]
        reached: NDArray[Any] = nodes[best]
        self._touched.append(reached)
        pending = np.sort(np.concatenate([self.open, reached]))
        self._settle(pending[np.diff(pending, prepend=-1) > 0])
        return reached

    def advance(self) -> NDArray[Any]:
        first = self.ties.indptr[self.next]
        degree = self.ties.indptr[self.next + 1] - first
        arcs = np.arange(self.work) + np.repeat(first - np.cumsum(degree) + degree, degree)
        far = np.repeat(self.distance[self.next], degree) + _cost(self.ties.data[arcs])
        return self.reach(self.ties.indices[arcs], far, np.repeat(self.next, degree))

    def finish(self, farthest: NDArray[np.float64]) -> None:
        """Go on to the end, but only through nodes that are no farther than their `farthest`."""
        while self.radius < math.inf:
            pending = np.concatenate([self.next, self.open])
            self._settle(pending[self.distance[pending] <= farthest[pending]])
            self.advance()

    def _settle(self, pending: NDArray[Any]) -> None:
        self.radius = self.distance[pending].min(initial=np.inf)
        settled = self.distance[pending] < self.radius + _STEP
        self.next, self.open = pending[settled], pending[~settled]
        self.work = int((self.ties.indptr[self.next + 1] - self.ties.indptr[self.next]).sum())

    def trail(self, node: int) -> list[int]:
        """From `node` back to where this front began."""
        nodes = [node]
        while (node := int(self.previous[node])) >= 0:
            nodes.append(node)
        return nodes


def _search(
    forth: _Front, back: _Front, root: list[int], taken: list[int], end: int, bound: float
) -> tuple[float, list[int]]:
    """The cheapest way on from `root` to `end`, whose first step is not to one of `taken`."""
    ahead = forth.ties
    forth.restart(root)
    back.restart(root)
    back.reach(np.array([end]), np.zeros(1), np.array([-1]))
    row = slice(ahead.indptr[root[-1]], ahead.indptr[root[-1] + 1])
    free = ~np.isin(ahead.indices[row], taken)
    reached = forth.reach(
        ahead.indices[row][free], _cost(ahead.data[row][free]), np.full(free.sum(), -1)
    )
    meeting = None
    while True:
        through = forth.distance[reached] + back.distance[reached]
        if through.min(initial=np.inf) < bound:
            bound, meeting = float(through.min()), int(reached[through.argmin()])
        if forth.radius + back.radius >= bound:
            break
        reached = (forth if forth.work <= back.work else back).advance()
    if meeting is None:
        return bound, []
    return bound, forth.trail(meeting)[::-1] + back.trail(meeting)[1:]


def _corridor(forth: _Front, back: _Front, start: int, end: int) -> tuple[NDArray[np.intp], float]:
    """The nodes of all paths with at least half the strength of the best, and that cost."""
    for front, node in (forth, start), (back, end):
        front.restart([])
        front.reach(np.array([node]), np.zeros(1), np.array([-1]))
    limit = math.inf
    while forth.radius + back.radius < limit:
        reached = (forth if forth.work <= back.work else back).advance()
        through = forth.distance[reached] + back.distance[reached]
        limit = min(limit, through.min(initial=np.inf) + _STEP)
    if limit == math.inf:
        return np.empty(0, np.intp), limit
    to_go = [np.minimum(front.distance, front.radius) for front in (back, forth)]  # At the least.
    forth.finish(limit - to_go[0])
    back.finish(limit - to_go[1])
    return np.flatnonzero(forth.distance + back.distance <= limit), limit
