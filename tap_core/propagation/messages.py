"""The rounds of TAP (Eq. 5 to 7 and 9), compiled. reference.py is the same mathematics, plainly.

A round has two halves. The first reduces each row to its two best beliefs, which give every r of
that row. The second reduces each column to its two best r, which give every target a. A half
writes only what the other half reads, so rows and columns may be shared out in any way.

A message within `SLEEP` of its target stays where it is, and a row or column sleeps until a change
reaches one of its two best values. Indices are unsigned, which spares Numba's test for negatives.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from .constants import MAX_ROUNDS, TOLERANCE
from .instructions import fetch_add, prefetch
from .topic_graph import Indices, Messages, TopicGraph

SLEEP = np.float32(TOLERANCE / 2)

# Each round halves a gap, so nearly everything moves for this long, and working out whom to wake
# would cost more than it saves. The scores do not depend on this number.
_DENSE_ROUNDS = 18

# In those rounds the scattered values are fetched this many arcs ahead, a burst at a time.
_AHEAD, _BURST = np.uint64(64), np.uint64(32)

_TOLERANCE = np.float32(TOLERANCE)
_NOTHING, _ZERO, _HALF = np.float32(-np.inf), np.float32(0), np.float32(0.5)
_ONE, _TWO, _EIGHT = np.uint64(1), np.uint64(2), np.uint64(8)

Float = np.float32
Index = np.uint64


@njit(cache=True, nogil=True)
def advance(graph: TopicGraph, partitions: int, first_step: int, last_step: int) -> int:
    """Run half-rounds. Return the rounds used once done, else 0.

    Each worker takes the next of the nodes' `partitions` until none is left, so a hub or a slow
    core holds up nobody. Several workers must all finish a step before any takes the next.
    """
    groups = len(graph.row_awake) // 8
    size = groups // partitions + 1
    awake = np.empty(8 * size + 1, np.uint32)
    for step in range(first_step, last_step):
        rounds, of_rows = step // 2, step % 2 == 0
        dense, unsettled = rounds < _DENSE_ROUNDS, 0
        flags = graph.row_awake if of_rows else graph.column_awake
        while True:
            first = size * fetch_add(graph.taken, step, 1)
            if first >= groups:
                break
            woken = _wake(flags, Index(first), Index(min(first + size, groups)), dense, awake)
            if of_rows:
                _update_rows(graph, woken, dense)
            else:
                unsettled += _update_columns(graph, woken, dense)
        if not of_rows:
            fetch_add(graph.unsettled, rounds + 1, unsettled)
        elif rounds == MAX_ROUNDS or (rounds > 0 and graph.unsettled[rounds] == 0):
            return rounds
    return 0


@njit(cache=True, nogil=True)
def log_odds(graph: TopicGraph, first: int, stop: int, of_arcs: Messages) -> Messages:
    """r + a, the argument of Eq. 9, in some columns. Fill it in for arcs, return it for nodes."""
    top = graph.top
    for place in range(len(of_arcs)):
        arc = Index(graph.column_start[first] + place)
        belief, i = graph.belief[arc], _TWO * graph.follower[arc]
        of_arcs[place] = belief - _rival(belief, top[i], top[i + _ONE])
    of_nodes = np.full(stop - first, np.inf, np.float32)
    for j in range(first, stop):
        if graph.row_start[j] < graph.row_start[j + 1]:
            belief = graph.b_own[j] + graph.a_own[j]
            of_nodes[j - first] = belief - _rival(belief, top[2 * j], top[2 * j + 1])
    return of_nodes


@njit(cache=True)
def _update_rows(graph: TopicGraph, rows: Indices, dense: bool) -> None:
    """Eq. 5."""
    row_arc, belief, top = graph.row_arc, graph.belief, graph.top
    fetched = Index(0)
    for i in rows:
        start, stop = Index(graph.row_start[i]), Index(graph.row_start[i + _ONE])
        if start == stop:
            continue  # No candidate but itself: r_own stays 0.

        if dense and fetched < start + _AHEAD:
            fetched = _fetch(belief, _ONE, row_arc, max(fetched, start))
        best = second = _NOTHING
        for place in range(start, stop):
            best, second = _admit(belief[row_arc[place]], best, second)
        r_own = _max(graph.b_own[i] - best, _ZERO)
        best, second = _admit(graph.b_own[i] + graph.a_own[i], best, second)

        if not dense:
            if r_own != graph.r_own[i]:
                graph.column_awake[i] = 1
            old_best, old_second = top[_TWO * i], top[_TWO * i + _ONE]
            if best != old_best or second != old_second:
                for place in range(start, stop):
                    arc, j = row_arc[place], graph.row_influencer[place]
                    old = _min(graph.b[arc] - _rival(belief[arc], old_best, old_second), _ZERO)
                    new = _min(graph.b[arc] - _rival(belief[arc], best, second), _ZERO)
                    if (old != new) & (_max(old, new) >= graph.column_second[j]):
                        graph.column_awake[j] = 1
        graph.r_own[i], top[_TWO * i], top[_TWO * i + _ONE] = r_own, best, second


@njit(cache=True)
def _update_columns(graph: TopicGraph, columns: Indices, dense: bool) -> int:
    """Eq. 6 and 7, damped by half. Return how many messages have not settled."""
    follower, b, belief, top = graph.follower, graph.b, graph.belief, graph.top
    unsettled = 0
    fetched = Index(0)
    for j in columns:
        start, stop = Index(graph.column_start[j]), Index(graph.column_start[j + _ONE])
        if start == stop:
            continue  # No followers: b_own is −∞, whatever a_own may be.

        if dense and fetched < start + _AHEAD:
            fetched = _fetch(top, _TWO, follower, max(fetched, start))
        best = second = _NOTHING
        keenest = start
        for arc in range(start, stop):
            i = _TWO * follower[arc]
            r = b[arc] - _rival(belief[arc], top[i], top[i + _ONE])
            keenest = Index(arc) if r > best else keenest
            best, second = _admit(r, best, second)
        best, second = _min(best, _ZERO), _min(second, _ZERO)
        graph.column_second[j] = second

        gap = best - graph.a_own[j]  # Eq. 6
        graph.a_own[j] += _move(gap)
        unsettled += abs(gap) > _TOLERANCE
        if not dense and abs(gap) > SLEEP:
            graph.row_awake[j] = graph.column_awake[j] = 1

        target, keenest_target = _min(graph.r_own[j], -best), _min(graph.r_own[j], -second)  # Eq. 7
        for arc in range(start, stop):
            old = belief[arc]
            gap = b[arc] + (keenest_target if arc == keenest else target) - old
            new = belief[arc] = old + _move(gap)
            unsettled += abs(gap) > _TOLERANCE
            if not dense and new != old:
                graph.column_awake[j] = 1
                if _max(old, new) >= top[_TWO * follower[arc] + _ONE]:
                    graph.row_awake[follower[arc]] = 1
    return unsettled


@njit(cache=True)
def _wake(
    flags: NDArray[np.uint8], first: Index, stop: Index, keep: bool, awake: Indices
) -> Indices:
    """List the flagged nodes in order, and clear their flags unless told to `keep` them."""
    eights = flags.view(np.uint64)
    count = Index(0)
    for group in range(first, stop):
        if eights[group]:
            for offset in range(_EIGHT):
                awake[count] = node = group * _EIGHT + offset
                count += flags[node]
            if not keep:
                eights[group] = 0
    return awake[:count]


@njit(cache=True)
def _fetch(values: Messages, width: Index, indices: Indices, first: Index) -> Index:
    """Prefetch a burst from `first` on, and return where it ends."""
    stop = min(first + _BURST, Index(len(indices)))
    for place in range(first, stop):
        prefetch(values, width * indices[place])
    return stop


@njit(inline="always")
def _admit(value: Float, best: Float, second: Float) -> tuple[Float, Float]:
    """The two highest of three."""
    return _max(value, best), _max(_min(value, best), second)


@njit(inline="always")
def _rival(belief: Float, best: Float, second: Float) -> Float:
    """The best belief in a row other than this one."""
    return second if belief == best else best


@njit(inline="always")
def _move(gap: Float) -> Float:
    return gap * _HALF if abs(gap) > SLEEP else _ZERO


# The built-in min and max provide for NaN, and so take more than one instruction.
@njit(inline="always")
def _max(x: Float, y: Float) -> Float:
    return x if x > y else y


@njit(inline="always")
def _min(x: Float, y: Float) -> Float:
    return x if x < y else y
