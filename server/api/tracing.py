"""Routes that trace an influence: its evidence, paths, surroundings and history."""

from apiflask import APIBlueprint
from flask import request
from pydantic import Field

from ..answers import limits, shapes, standings, traces
from .access import Access
from .asking import read
from .postponing import may_postpone, read_soon
from .questions import GRAPH_ARCS, AnyTopic, Limit, NodeText, Period, Question, Text

tracing = APIBlueprint("tracing", __name__, url_prefix="/api/v1")


class Pair(Question):
    influencer: NodeText
    follower: NodeText
    topic: AnyTopic = None
    years: Period = None
    limit: Limit = Field(20, description="The most papers to return.")


class Ends(Question):
    start: NodeText = Field(alias="from")
    end: NodeText = Field(alias="to")
    topic: AnyTopic = None
    years: Period = None
    directed: bool = Field(False, description="Only paths on which each influences the next.")
    limit: int = Field(3, ge=1, le=limits.MOST_PATHS, description="The most paths to return.")


class NodeOnTopic(Question):
    node: NodeText
    topic: Text | None = Field(None, description="By number or by words; else the node's largest.")


class Surroundings(NodeOnTopic):
    years: Period = None
    depth: int = Field(2, ge=1, le=limits.DEEPEST, description="The longest chain, in steps.")
    limit: int = Field(50, ge=1, le=GRAPH_ARCS, description="The most arcs to return.")


class AcrossTopics(Question):
    node: NodeText
    topics: Text | None = Field(
        None,
        description="Repeated, or with commas between them; else the node's three largest.",
    )
    limit: Limit = Field(5, description="The most influencers, and followers, on each.")


class OverTime(NodeOnTopic):
    step: int = Field(5, ge=1, le=1000, description="Years in a period.")
    limit: Limit = Field(3, description="The most influencers, and followers, in each.")


@tracing.get("/networks/<network>/evidence")
@Access.PUBLIC
@may_postpone
@tracing.input(Pair, "query", arg_name="asked")
def evidence(network: str, asked: Pair) -> shapes.Evidence:
    """What one node's influence on another rests on."""
    from ..answers.evidence import evidence  # Most server processes never need its heavy imports.

    return read_soon(network, lambda view: evidence(view, **dict(asked)))


@tracing.get("/networks/<network>/paths")
@Access.PUBLIC
@may_postpone
@tracing.input(Ends, "query", arg_name="asked")
def paths(network: str, asked: Ends) -> traces.Paths:
    """The best few paths between two nodes through strong ties."""
    from ..answers.paths import paths

    return read_soon(network, lambda view: paths(view, **dict(asked)))


@tracing.get("/networks/<network>/subgraph")
@Access.PUBLIC
@may_postpone
@tracing.input(Surroundings, "query", arg_name="asked")
def subgraph(network: str, asked: Surroundings) -> traces.Subgraph:
    """The strongest chains of influence into a node and out of it."""
    return read_soon(network, lambda view: standings.subgraph(view, **dict(asked)))


@tracing.get("/networks/<network>/compare")
@Access.PUBLIC
@tracing.input(AcrossTopics, "query", arg_name="asked")
def compare(network: str, asked: AcrossTopics) -> traces.Comparison:
    """A node's strongest influencers and followers on each of several topics."""
    topics = request.args.getlist("topics")
    return read(network, lambda view: standings.compare(view, asked.node, topics, asked.limit))


@tracing.get("/networks/<network>/timeline")
@Access.PUBLIC
@may_postpone
@tracing.input(OverTime, "query", arg_name="asked")
def timeline(network: str, asked: OverTime) -> traces.Timeline:
    """A node's influence on one topic, period by period."""
    return read_soon(network, lambda view: standings.timeline(view, **dict(asked)))
