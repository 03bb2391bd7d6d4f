"""Who influences a node, and whom it influences."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal, cast

from ..errors import UnresolvedError
from ..store.statements import nest
from ..store.view import View
from .naming import find_node, find_topic
from .shapes import (
    Followers,
    Influencers,
    ManyInfluencers,
    Neighbour,
    Neighbourhood,
    Node,
    Part,
    Reason,
    Share,
    Topic,
    Unresolved,
)

Role = Literal["follower", "influencer"]

_TIE = 1e-3  # The solver's tolerance cannot tell closer scores apart.


def influencers(
    view: View, node: str, topic: str | None, limit: int, offset: int = 0
) -> Influencers:
    """Strongest first. Without a topic, mu is the sum over topics of the follower's share × μ."""
    about, rows = _neighbours(view, "follower", node, topic, limit, offset)
    first = _neighbours(view, "follower", node, topic, 1, 0)[1] if offset else rows
    return Influencers(**about, representative=_representative(about, first), influencers=rows)


def followers(view: View, node: str, topic: str | None, limit: int, offset: int = 0) -> Followers:
    """The reverse of `influencers`."""
    about, rows = _neighbours(view, "influencer", node, topic, limit, offset)
    return Followers(**about, followers=rows)


def many_influencers(
    view: View, nodes: Sequence[str], topic: str | None, limit: int
) -> ManyInfluencers:
    """`influencers` of several nodes, all from one run."""
    if topic is not None:
        find_topic(view, topic)  # An unknown topic is the request's fault, not each node's.
    many = ManyInfluencers(network=view.network.name, run=view.run, answers=[], unresolved=[])
    for node in nodes:
        try:
            many["answers"].append(influencers(view, node, topic, limit))
        except UnresolvedError as error:
            many["answers"].append(None)
            candidates = cast(list[Node], error.candidates)
            many["unresolved"].append(
                Unresolved(node=node, detail=str(error), candidates=candidates)
            )
    return many


def _neighbours(
    view: View, role: Role, node: str, topic: str | None, limit: int, offset: int
) -> tuple[Neighbourhood, list[Neighbour]]:
    """The nodes across from `node`, which plays `role`."""
    chosen = None if topic is None else find_topic(view, topic)
    roles = {"node": role, "other": "influencer" if role == "follower" else "follower"}
    ties = "answers.ties_on_topic" if chosen else "answers.ties_over_topics"
    query = nest(
        view.network.statement("answers.neighbours", **roles),
        "ties",
        view.network.statement(ties, **roles),
    )
    before = min(offset, 1)  # A row on each side of the page shows ties across its edges.
    page = {
        "offset": offset - before,
        "limit": before + limit + 1,
        "topic": chosen and chosen["id"],
    }
    found = view.run_checked(query, id=node, **page) or view.run_checked(
        query, id=find_node(view, node)["id"], **page
    )

    memberships = [each for each in found["topics"] if not chosen or each["id"] == chosen["id"]]
    about = Neighbourhood(
        network=view.network.name,
        run=view.run,
        node=Node(id=found["id"], name=found["name"]),
        topic=chosen,
        node_topics=[_share(view, each) for each in found["topics"]],
        own_mu=_own_mu(memberships, chosen),
        total=found["total"],
        reason=None,
        explanation=None,
    )
    if not about["total"]:
        about["reason"] = _reason(view, role, found["id"], memberships)
        about["explanation"] = _explanation(about, role)
    return about, _rows(view, found["ties"])[before : before + limit]


def _rows(view: View, ties: list[dict[str, Any]]) -> list[Neighbour]:
    rows = []
    for tie in ties:
        row = Neighbour(
            id=tie["id"],
            name=tie["name"],
            mu=tie["mu"],
            reverse_mu=tie["reverse_mu"],
            tied=False,
            sole=tie["sole"],
        )
        if "topics" in tie:
            parts = [Part(**_share(view, part), mu=part["mu"]) for part in tie["topics"]]
            row["topics"] = sorted(
                parts, key=lambda part: (-part["share"] * part["mu"], part["id"])
            )
        rows.append(row)
    for row, following in pairwise(rows):
        if math.isclose(row["mu"], following["mu"], rel_tol=_TIE):
            row["tied"] = following["tied"] = True
    return rows


def _share(view: View, membership: dict[str, Any]) -> Share:
    topic = membership["id"]
    return Share(id=topic, label=view.topics[topic]["label"], share=membership["share"])


def _own_mu(memberships: list[dict[str, Any]], topic: Topic | None) -> float | None:
    parts = [
        each["own_mu"] * (1 if topic else each["share"])
        for each in memberships
        if each["candidates"]
    ]
    return sum(parts) if parts else None


def _representative(about: Neighbourhood, strongest: list[Neighbour]) -> Node | None:
    """Eq. 10."""
    if about["reason"] == "not_in_topic":
        return None
    if about["own_mu"] is None:
        return about["node"]
    if not strongest:  # All were cut. On one topic, only the best candidate reaches one half.
        return about["node"] if about["own_mu"] >= 0.5 else None
    best = strongest[0]
    return (
        about["node"] if about["own_mu"] >= best["mu"] else Node(id=best["id"], name=best["name"])
    )


def _reason(view: View, role: Role, node: str, memberships: list[dict[str, Any]]) -> Reason:
    if not memberships:
        return "not_in_topic"
    if any(each["candidates" if role == "follower" else "followers"] for each in memberships):
        return "below_cut"
    links = view.ask("has_links", id=node)
    linked = links[role] if view.network.directed else any(links.values())
    return "links_outside_topic" if linked else "no_links"


def _explanation(about: Neighbourhood, role: Role) -> str:
    name = about["node"]["name"]
    where = "this topic" if about["topic"] else "its topics"
    match about["reason"]:
        case "not_in_topic" if about["node_topics"]:
            return f"{name} takes no part in this topic."
        case "not_in_topic":
            return f"{name} takes no part in any topic."
        case "no_links" if role == "follower":
            return f"{name} links to nobody, so nobody can influence it."
        case "no_links":
            return f"Nobody links to {name}, so it can influence nobody."
        case "below_cut":
            return f"The run's --min-mu or --keep-top cut every such influence of {name}."
    if role == "follower":
        return f"Nobody whom {name} links to takes part in {where}."
    return f"Nobody who links to {name} takes part in {where}."
