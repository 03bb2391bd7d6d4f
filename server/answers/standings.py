"""One node's place: in its subgraph, across topics, and over time."""

import re
from collections.abc import Sequence

from tap_core.chains import ROLES, around
from tap_core.errors import InputError

from ..errors import NotFoundError
from ..store.view import View
from . import period_jobs, periods, rows
from .limits import MOST_TOPICS
from .lookup import find_node, find_topic
from .neighbours import across
from .shapes import Node, Topic
from .sources import Source, Stored, heading, open_source, topic_of
from .traces import Comparison, PeriodStanding, Standing, Subgraph, Timeline, TopicStanding

_USUAL_TOPICS = 3


def subgraph(
    view: View, node: str, topic: str | None, depth: int, limit: int, years: str | None = None
) -> Subgraph:
    """Without a topic, on the node's largest."""
    centre = find_node(view, node)
    source = open_source(view, str(_topic_or_largest(view, centre, topic)["id"]), years)
    strongest = around(centre["id"], depth, limit + 1, source.arcs)
    nodes, arcs = rows.drawing(source, strongest[:limit], also=[centre["id"]])
    said = (across(source, role, centre["id"], 1)[0] for role in ROLES)
    return Subgraph(
        **heading(source),
        node=centre,
        topic=topic_of(source),
        depth=depth,
        truncated=len(strongest) > limit,
        explanation=None
        if arcs
        else " ".join(dict.fromkeys(about["explanation"] or "" for about in said)),
        nodes=nodes,
        arcs=arcs,
    )


def compare(view: View, node: str, topics: Sequence[str], limit: int) -> Comparison:
    """The paper's tables 5 and 6. Without topics, on the node's three largest."""
    centre = find_node(view, node)
    named = {topic["id"]: topic for text in topics for topic in _listed(view, text)}
    if len(named) > MOST_TOPICS:
        raise InputError(f"Compare up to {MOST_TOPICS} topics, not {len(named)}.")
    return Comparison(
        **heading(Stored(view, None)),
        node=centre,
        topics=[
            TopicStanding(topic=topic, **_standing(Stored(view, topic), centre, limit))
            for topic in list(named.values()) or _largest_topics(view, centre)[:_USUAL_TOPICS]
        ],
    )


def timeline(view: View, node: str, topic: str | None, step: int, limit: int) -> Timeline:
    """Each period is solved by itself. Without a topic, on the node's largest."""
    from .paper_evidence import years_of
    from .tables import Tables

    steps, centre = periods.steps(view, step), find_node(view, node)
    chosen = _topic_or_largest(view, centre, topic)
    written, active = years_of(view, centre["id"])
    first, last = min(active, default=1), max(active, default=0)
    steps = [
        years for years in steps if active and first <= years["last"] and years["first"] <= last
    ]
    period_jobs.consider(view, chosen["id"], steps)
    return Timeline(
        **heading(Stored(view, chosen)),
        node=centre,
        topic=chosen,
        step=step,
        periods=[
            PeriodStanding(
                years=years,
                papers=sum(years["first"] <= year <= years["last"] for year in written),
                **_standing(Tables.of_period(view, chosen, years), centre, limit),
            )
            for years in steps
        ],
    )


def _standing(source: Source, node: Node, limit: int) -> Standing:
    member = next(iter(source.members([node["id"]])), None)
    up, influencers = across(source, "follower", node["id"], limit)
    down, followers = across(source, "influencer", node["id"], limit)
    return Standing(
        importance=member["importance"] if member else None,
        score=member["score"] if member else None,
        own_mu=up["own_mu"],
        total_influencers=up["total"],
        total_followers=down["total"],
        influencers=influencers,
        followers=followers,
    )


def _listed(view: View, text: str) -> list[Topic]:
    """One topic, or several with commas between them. A label may hold commas too."""
    if not re.fullmatch(r"[\d\s,]+", text):
        try:
            return [find_topic(view, text)]
        except NotFoundError:
            pass
    return [find_topic(view, each) for each in text.split(",") if each.strip()]


def _largest_topics(view: View, node: Node) -> list[Topic]:
    shares = across(Stored(view, find_topic(view, "0")), "follower", node["id"], 1)[0][
        "node_topics"
    ]
    if not shares:
        raise InputError(f"{node['name']} takes no part in any topic.")
    return [Topic(id=each["id"], label=each["label"]) for each in shares]


def _topic_or_largest(view: View, node: Node, topic: str | None) -> Topic:
    return _largest_topics(view, node)[0] if topic is None else find_topic(view, topic)
