"""Who influences a node, and whom it influences."""

from collections.abc import Sequence
from typing import cast

from tap_core.chains import Role

from ..errors import NotFoundError, UnresolvedError
from ..store.view import View
from . import periods, rows
from .lookup import find_node, find_topic, namesakes
from .shapes import (
    Followers,
    Influencers,
    ManyInfluencers,
    Neighbour,
    Neighbourhood,
    Node,
    Reason,
    Unresolved,
)
from .sources import COUNTED, Found, Source, heading, open_source


def influencers(
    view: View,
    node: str,
    topic: str | None,
    limit: int,
    offset: int = 0,
    years: str | None = None,
    evidence: bool = False,
) -> Influencers:
    """Strongest first. Without a topic, mu is the sum over topics of the follower's share × μ."""
    source = _source(view, node, topic, years)
    about, found = across(source, "follower", node, limit, offset, evidence)
    first = across(source, "follower", node, 1)[1] if offset else found
    return Influencers(**about, representative=_representative(about, first), influencers=found)


def followers(
    view: View,
    node: str,
    topic: str | None,
    limit: int,
    offset: int = 0,
    years: str | None = None,
    evidence: bool = False,
) -> Followers:
    """The reverse of `influencers`."""
    source = _source(view, node, topic, years)
    about, found = across(source, "influencer", node, limit, offset, evidence)
    return Followers(**about, followers=found)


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


def across(
    source: Source, role: Role, node: str, limit: int, offset: int = 0, evidence: bool = False
) -> tuple[Neighbourhood, list[Neighbour]]:
    """The nodes across from `node`, which plays `role`."""
    view = source.view
    offset, limit, page = rows.widened(offset, limit)
    found = source.neighbours(role, node, offset, limit)
    found = found or source.neighbours(role, find_node(view, node)["id"], offset, limit)
    if not found:
        raise NotFoundError(f"{view.network.name} has no node {node!r}.")

    memberships = rows.on_topic(found["topics"], source.topic)
    about = Neighbourhood(
        **heading(source),  # type: ignore[typeddict-item]
        node=Node(id=found["id"], name=found["name"]),
        topic=source.topic,
        node_topics=[rows.share(view, each) for each in found["topics"]],
        own_mu=rows.own_mu(memberships, source.topic),
        total=found["total"],
        reason=None,
        explanation=None,
    )
    if others := namesakes(view, node, about["node"]):
        about["namesakes"] = others
    if not about["total"]:
        about["reason"] = _reason(source, role, found["id"], memberships)
        about["explanation"] = _explanation(about, role)
    ties = _rows(view, found["ties"])[page]
    if evidence:
        _add_evidence(source, role, found["id"], ties)
    return about, ties


def _source(view: View, node: str, topic: str | None, years: str | None) -> Source:
    if years is not None:
        find_node(view, node)  # A misspelt name should not wait for a period to be solved.
    return open_source(view, topic, years)


def _rows(view: View, ties: list[Found]) -> list[Neighbour]:
    found = []
    for tie in ties:
        row = Neighbour(
            id=tie["id"],
            name=tie["name"],
            papers=tie["papers"],
            kind=tie["kind"],
            mu=tie["mu"],
            reverse_mu=tie["reverse_mu"],
            tied=False,
            sole=tie["sole"],
        )
        if "topics" in tie:
            row["topics"] = rows.parts(view, tie["topics"])
        found.append(row)
    rows.mark_ties(found, "mu")
    return found


def _add_evidence(source: Source, role: Role, node: str, ties: list[Neighbour]) -> None:
    from .evidence import grounds  # The plain answer needs none of its imports.

    pairs = [(tie["id"], node) if role == "follower" else (node, tie["id"]) for tie in ties]
    found = grounds(source, pairs)
    for tie, pair in zip(ties, pairs, strict=True):
        if pair in found:
            tie["evidence"] = found[pair]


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


def _reason(source: Source, role: Role, node: str, memberships: list[Found]) -> Reason:
    if not memberships:
        return "not_in_topic"
    if any(each[COUNTED[role]] for each in memberships):
        return "below_cut"
    return "links_outside_topic" if source.has_links(role, node) else "no_links"


def _explanation(about: Neighbourhood, role: Role) -> str:
    name = about["node"]["name"]
    where = "this topic" if about["topic"] else "the same topics"
    when = f" in {periods.in_words(about['years'])}" if about["years"] else ""
    match about["reason"]:
        case "not_in_topic" if about["node_topics"] or when:
            return f"{name} takes no part in this topic{when}."
        case "not_in_topic":
            return f"{name} takes no part in any topic."
        case "no_links" if role == "follower":
            return f"{name} links to nobody{when}, so has no influencers."
        case "no_links":
            return f"Nobody links to {name}{when}, so there are no followers."
        case "below_cut":
            return f"The run's --min-mu or --keep-top cut every such influence of {name}."
    if role == "follower":
        return f"Nobody whom {name} links to takes part in {where}{when}."
    return f"Nobody who links to {name} takes part in {where}{when}."
