"""What the rows of several answers have in common."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, cast

from ..store.view import View
from .shapes import Arc, Described, Member, Part, Share, Topic
from .sources import Found, Source

_TIE = 1e-3  # The solver's tolerance cannot tell closer scores apart.


def widened(offset: int, limit: int) -> tuple[int, int, slice]:
    """A page with a row more on each side, to show ties across its edges; and the page in that."""
    before = min(offset, 1)
    return offset - before, before + limit + 1, slice(before, before + limit)


def are_tied(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=_TIE)


def mark_ties(rows: Sequence[Any], key: str) -> None:
    for row, following in pairwise(rows):
        if are_tied(row[key], following[key]):
            row["tied"] = following["tied"] = True


def described(node: Mapping[str, Any]) -> Described:
    return cast(Described, {key: node[key] for key in Described.__annotations__})


def share(view: View, membership: Found) -> Share:
    topic = membership["id"]
    return Share(id=topic, label=view.topics[topic]["label"], share=membership["share"])


def parts(view: View, found: Iterable[Found]) -> list[Part]:
    """The largest first."""
    each = (Part(**share(view, part), mu=part["mu"]) for part in found)
    return sorted(each, key=lambda part: (-part["share"] * part["mu"], part["id"]))


def on_topic(memberships: list[Found], topic: Topic | None) -> list[Found]:
    return [each for each in memberships if not topic or each["id"] == topic["id"]]


def own_mu(memberships: list[Found], topic: Topic | None) -> float | None:
    values = [
        each["own_mu"] * (1 if topic else each["share"])
        for each in memberships
        if each["candidates"]
    ]
    return sum(values) if values else None


def drawing(
    source: Source, arcs: Sequence[tuple[str, str, float]], also: Sequence[str] = ()
) -> tuple[list[Member], list[Arc]]:
    """The arcs with their nodes. A user may have deleted some of an attached graph's."""
    nodes = source.members(sorted({*also, *(end for arc in arcs for end in arc[:2])}))
    candidates = {node["id"]: node["candidates"] for node in nodes}
    return nodes, [
        Arc(influencer=influencer, follower=follower, mu=mu, sole=candidates[follower] == 1)
        for influencer, follower, mu in arcs
        if influencer in candidates and follower in candidates
    ]
