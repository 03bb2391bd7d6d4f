"""The collapsed Gibbs sampler of all six models (Eq. 6 of Daud's GAT paper), compiled.

A step sets a token's owner beside one other, picked at random from its passage, and draws topic
and owner together from their exact conditional over that pair. So 3,000 authors cost no more than
two. Indices are unsigned, which spares Numba's test for negatives.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, ParamSpec

import numpy as np
from numba import njit
from numpy.typing import NDArray

from .lanes import LANES, choose, less, load, prefetch, spread, store
from .layout import VENUES, Layout

Floats = NDArray[np.float32]
Float = np.float32
Index = np.uint64
Arguments = ParamSpec("Arguments")

_LANES, _NEXT, _AHEAD = Index(LANES), Index(1), Index(3)
_ZERO, _ONE = Float(0), Float(1)
_STRIDE = Index(0x9E3779B97F4A7C15)


class Priors(NamedTuple):
    topics: int
    alpha: np.float32
    """On an owner's topics."""
    beta: np.float32
    """On a topic's words, people or venues."""


class Counts(NamedTuple):
    """Tokens by topic. Columns are padded to whole lanes."""

    table: Floats
    """Rows × topics."""
    owned: NDArray[np.int32]
    """By each row, over all topics."""
    totals: NDArray[np.int32]
    """Kinds × topics."""


class Draws(NamedTuple):
    """What each token has been given."""

    topic: NDArray[np.uint16]
    choice: NDArray[np.uint32]
    """Which of its passage's owners."""


def _kernel(function: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Without Numba's runtime a kernel cannot allocate, but neither does it count references to
    arrays, which would take half of a sweep."""
    options: dict[str, Any] = {"cache": True, "nogil": True, "error_model": "numpy", "_nrt": False}
    compiled: Callable[Arguments, None] = njit(**options)(function)
    return compiled


@_kernel
def sweep(
    layout: Layout,
    first: int,
    last: int,
    priors: Priors,
    counts: Counts,
    old: Draws,
    new: Draws,
    key: np.uint64,
    scratch: Floats,
) -> None:
    """Draw anew for the passages from `first` to before `last`. `scratch` is 3 rows of zeros."""
    item, owners = layout.item, layout.owners
    table, owned, totals = counts
    topics, alpha, beta = priors
    width, final = Index(table.shape[1]), Index(len(item) - 1)
    scale, sums, all_beta = scratch[0], scratch[1], scratch[2]
    all_alpha = Float(topics) * alpha
    for each in range(VENUES + 1):
        all_beta[each] = beta * (layout.first_row[each + 1] - layout.first_row[each])
    kind, venue = Index(VENUES), Index(0)

    def rescale(topic: Index) -> None:
        """The part of a topic's weight that is the same for a whole passage."""
        value = _ONE / (Float(totals[kind, topic]) + all_beta[kind])
        if venue:
            of_venues = Float(totals[VENUES, topic]) + all_beta[VENUES]
            value *= (table[venue, topic] + beta) / of_venues
        scale[topic] = value

    def add(row: Index, owner: Index, topic: Index, amount: int) -> None:
        _count(table, owned, totals, row, owner, kind, venue, topic, amount)
        rescale(topic)

    for passage in range(first, last):
        if kind != layout.kind[passage] or venue != layout.venue[passage]:
            kind, venue = Index(layout.kind[passage]), Index(layout.venue[passage])
            for topic in range(Index(topics)):
                rescale(Index(topic))
        first_owner, choices = layout.first_owner[passage], Index(layout.choices[passage])
        following = min(passage + 1, last - 1)
        for place in range(min(Index(layout.choices[following]), _LANES)):
            for at in range(Index(0), width, _LANES):
                prefetch(table, owners[layout.first_owner[following] + place] * width + at)

        # A draw is counted after the next token is taken out, which so need not wait for it.
        drawn, pending = (Index(0), Index(0), Index(0)), 0
        for token in _tokens(layout, passage):
            picks, chances = _random(key, token)
            row, coming = Index(item[token]), item[min(token + _AHEAD, final)]
            choice = Index(old.choice[token])
            other = choice + _NEXT + _below(choices - _NEXT, picks)
            other = other - choices if other >= choices else other
            owner, rival = Index(owners[first_owner + choice]), Index(owners[first_owner + other])
            add(row, owner, Index(old.topic[token]), -1)
            add(drawn[0], drawn[1], drawn[2], pending)

            # Each owner's denominator multiplies the other's counts, which spares two divisions.
            for_owner, for_rival = Float(owned[rival]) + all_alpha, Float(owned[owner]) + all_alpha
            running = spread(_ZERO)
            for at in range(Index(0), width, _LANES):
                prefetch(table, coming * width + at)
                of_owners = (
                    load(table, owner * width + at) * spread(for_owner)
                    + load(table, rival * width + at) * spread(for_rival)
                    + spread(alpha * (for_owner + for_rival))
                )
                of_item = (load(table, row * width + at) + spread(beta)) * load(scale, at)
                running = running + of_owners * of_item
                store(sums, at, running)
            chosen = _draw(sums, width, topics, chances)

            stay = (table[owner, chosen] + alpha) * for_owner
            move = (table[rival, chosen] + alpha) * for_rival
            moves = _chance(picks) * (stay + move) > stay
            new.topic[token], new.choice[token] = chosen, other if moves else choice
            drawn, pending = (row, rival if moves else owner, chosen), 1
        add(drawn[0], drawn[1], drawn[2], pending)


@_kernel
def scatter(
    layout: Layout,
    first: int,
    last: int,
    topics: int,
    of_papers: Floats,
    of_items: Floats,
    draws: Draws,
    key: np.uint64,
    sums: Floats,
) -> None:
    """Give each token a first topic and owner. `sums` is a row of scratch."""
    width = Index(of_papers.shape[1])
    for passage in range(first, last):
        paper = layout.paper[passage]
        for token in _tokens(layout, passage):
            running = spread(_ZERO)
            for at in range(Index(0), width, _LANES):
                of_item = load(of_items, layout.item[token] * width + at)
                running = running + load(of_papers, paper * width + at) * of_item
                store(sums, at, running)
            picks, chances = _random(key, token)
            draws.topic[token] = _draw(sums, width, topics, chances)
            draws.choice[token] = _below(Index(layout.choices[passage]), picks)


@_kernel
def recount(
    layout: Layout, first: int, last: int, counts: Counts, draws: Draws, amount: int
) -> None:
    """Add the draws of some passages to the counts, `amount` times."""
    table, owned, totals = counts
    for passage in range(first, last):
        kind, venue = layout.kind[passage], layout.venue[passage]
        for token in _tokens(layout, passage):
            owner = layout.owners[layout.first_owner[passage] + draws.choice[token]]
            row, topic = layout.item[token], draws.topic[token]
            _count(table, owned, totals, row, owner, kind, venue, topic, amount)


@_kernel
def count_papers(layout: Layout, draws: Draws, of_papers: NDArray[np.float64]) -> None:
    for passage, paper in enumerate(layout.paper):
        for token in _tokens(layout, passage):
            of_papers[paper, draws.topic[token]] += 1


@njit(inline="always")
def _tokens(layout: Layout, passage: int) -> range:
    return range(Index(layout.start[passage]), Index(layout.start[passage + 1]))


@njit(inline="always")
def _count(
    table: Floats,
    owned: NDArray[np.int32],
    totals: NDArray[np.int32],
    row: Index,
    owner: Index,
    kind: Index,
    venue: Index,
    topic: Index,
    amount: int,
) -> None:
    table[row, topic] += Float(amount)
    table[owner, topic] += Float(amount)
    owned[owner] += amount
    totals[kind, topic] += amount
    if venue:
        table[venue, topic] += Float(amount)
        totals[VENUES, topic] += amount


@njit(inline="always")
def _draw(sums: Floats, width: Index, topics: int, bits: Index) -> Index:
    """Draw a topic from weights summed down each lane: a lane first, and then how far down."""
    bottom = width - _LANES
    goals = load(sums, bottom) * spread(_chance(bits >> Index(32)))
    topic = lane = choose(load(sums, bottom), spread(_chance(bits)))
    for at in range(Index(0), bottom, _LANES):
        topic += _LANES * (less(load(sums, at), goals) >> lane & _NEXT)
    return min(topic, Index(topics - 1))  # Rounding can land in the padding.


@njit(inline="always")
def _random(key: Index, token: int) -> tuple[Index, Index]:
    """A token's 128 bits, from SplitMix64, which gives any part of a stream without the rest."""
    state = key + (Index(token) + Index(token)) * _STRIDE
    return _mix(state), _mix(state + _STRIDE)


@njit(inline="always")
def _mix(bits: Index) -> Index:
    bits = (bits ^ (bits >> Index(30))) * Index(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> Index(27))) * Index(0x94D049BB133111EB)
    return bits ^ (bits >> Index(31))


@njit(inline="always")
def _chance(bits: Index) -> Float:
    """Above 0 and at most 1, from the low bits."""
    return Float(np.int32(bits & Index(0xFFFFFF)) + 1) * Float(2.0**-24)


@njit(inline="always")
def _below(count: Index, bits: Index) -> Index:
    """From the high bits; 0 if `count` is."""
    return ((bits >> Index(32)) * count) >> Index(32)
