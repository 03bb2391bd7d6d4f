"""The influential subgraph around a node: its strongest chains of influence, in and out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, zip_longest
from typing import Literal, TypeVar

Role = Literal["follower", "influencer"]
ROLES: tuple[Role, Role] = ("follower", "influencer")
Key = TypeVar("Key", int, str)

Arcs = Callable[[Role, Mapping[Key, float], int], Iterable[tuple[Key, Key, float]]]
"""Given nodes in a role, each with a weight: at least so many of their (influencer, follower, μ),
those with the highest weight × μ."""


def around(node: Key, depth: int, limit: int, arcs: Arcs[Key]) -> list[tuple[Key, Key, float]]:
    """Up to `limit` arcs, taken in turn from the chains that end at `node` and that start there.

    An arc ranks by the product of μ from `node` to its far end, so every cut is connected.
    """
    into, out_of = (_chains(node, role, depth, limit, arcs) for role in ROLES)
    in_turn = chain.from_iterable(zip_longest(out_of, into))
    return list(dict.fromkeys(arc for arc in in_turn if arc))[:limit]


def _chains(
    node: Key, role: Role, depth: int, limit: int, arcs: Arcs[Key]
) -> Iterator[tuple[Key, Key, float]]:
    seen, front = {node}, {node: 1.0}
    ranked = []
    for level in range(depth):
        reached: dict[Key, float] = {}
        for arc in arcs(role, front, limit + len(front)):  # Each may have one back to `node`.
            near, far = (arc[1], arc[0]) if role == "follower" else arc[:2]
            if far == node:
                continue
            strength = front[near] * arc[2]
            ranked.append((-strength, level, arc))
            if far not in seen:
                reached[far] = max(strength, reached.get(far, 0))
        if not (front := reached):
            break
        seen.update(front)
    return (arc for *_, arc in sorted(ranked)[:limit])
