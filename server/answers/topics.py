"""Answers about topics: the list, each one's leaders, and its graph."""

from typing import cast

from tap_core.propagation.constants import ENOUGH_TO_RANK

from ..store.view import STORED_ARCS, View, remembered
from . import periods, rows
from .shapes import Graph, Leader, Leaders, Ranking, Topics, TopicSummary
from .sources import Source, heading, open_source, topic_of

_LEADERS_IN_LIST = 3


def topics(view: View, limit: int | None = None) -> Topics:
    view.confirm()
    # A user may edit the nodes of an attached graph at any time.
    summaries = (_summaries if view.network.attached else _kept_summaries)(view)
    return Topics(
        network=view.network.name,
        run=view.run,
        method=view.method,
        years=periods.span(view),
        total=len(summaries),
        topics=summaries[:limit],
    )


def _summaries(view: View) -> list[TopicSummary]:
    return list(view.ask("topics", leaders=_LEADERS_IN_LIST))


_kept_summaries = remembered(1)(_summaries)


def leaders(
    view: View,
    topic: str,
    limit: int,
    offset: int = 0,
    by: Ranking = "votes",
    years: str | None = None,
) -> Leaders:
    """The nodes that win the most votes from their followers, or by the paper's own score."""
    source = open_source(view, topic, years)
    offset, limit, page = rows.widened(offset, limit)
    if by == "votes":
        total, ids = source.leaders(offset, limit)
        found = [cast(Leader, {**member, "tied": False}) for member in source.members(ids)]
    else:
        total, scores = source.whole().representatives(offset, limit)
        found = [
            Leader(**member, tied=False, representative_score=scores[member["id"]])
            for member in source.members(list(scores))
        ]
    rows.mark_ties(found, "score" if by == "votes" else "representative_score")
    return Leaders(
        **heading(source),
        topic=topic_of(source),
        by=by,
        total=total,
        caution=_too_little(source) if total else None,
        leaders=found[page],
    )


def _too_little(source: Source) -> str | None:
    if source.view.network.kind != "Person":
        return None
    if (returning := source.returning(ENOUGH_TO_RANK)) >= ENOUGH_TO_RANK:
        return None
    if 2 * returning >= (people := source.backbone(1)["nodes"]):
        return None
    return (
        f"Of this topic's {people:,} people, {returning} wrote more than one paper. That is too "
        "little to rank them: the order mostly shows who had many co-authors."
    )


def graph(view: View, topic: str, limit: int, years: str | None = None) -> Graph:
    """The first `limit` arcs of the topic's backbone, and their nodes."""
    source = open_source(view, topic, years)
    backbone = source.backbone(limit)
    if not source.years and min(limit, backbone["influences"]) > STORED_ARCS:
        whole = source.whole()
        backbone = whole.backbone(limit)
        source = source if view.network.attached else whole  # Its nodes may have gone since.
    strongest = zip(backbone["influencer"], backbone["follower"], backbone["mu"], strict=True)
    nodes, arcs = rows.drawing(source, list(strongest))
    return Graph(
        **heading(source),
        topic=topic_of(source),
        total_nodes=backbone["nodes"],
        total_arcs=backbone["influences"],
        nodes=nodes,
        arcs=arcs,
    )
