"""The answers as routes. Docstrings and return types go into the OpenAPI document."""

from apiflask import APIBlueprint

from ..answers import catalogue, lookup, neighbours, renaming, shapes
from ..answers import topics as topical
from . import questions
from .access import Access
from .asking import ask, read
from .postponing import may_postpone, read_soon

api = APIBlueprint("answers", __name__, url_prefix="/api/v1")


@api.get("/networks")
@Access.PUBLIC
@api.input(questions.Listing, "query", arg_name="asked")
def networks(asked: questions.Listing) -> shapes.Networks:
    """List the networks."""
    return ask(lambda store: catalogue.list_networks(store, asked.limit))


@api.get("/networks/<network>/influencers")
@Access.PUBLIC
@may_postpone
@api.input(questions.Neighbours, "query", arg_name="asked")
def influencers(network: str, asked: questions.Neighbours) -> shapes.Influencers:
    """Who influences a node, strongest first."""
    return read_soon(network, lambda view: neighbours.influencers(view, **dict(asked)))


@api.post("/networks/<network>/influencers")
@Access.PUBLIC
@api.input(questions.ManyNodes, arg_name="asked")
def many_influencers(network: str, asked: questions.ManyNodes) -> shapes.ManyInfluencers:
    """Who influences each of many nodes, all from one run."""
    return read(network, lambda view: neighbours.many_influencers(view, **dict(asked)))


@api.get("/networks/<network>/followers")
@Access.PUBLIC
@may_postpone
@api.input(questions.Neighbours, "query", arg_name="asked")
def followers(network: str, asked: questions.Neighbours) -> shapes.Followers:
    """Whom a node influences, strongest first."""
    return read_soon(network, lambda view: neighbours.followers(view, **dict(asked)))


@api.get("/networks/<network>/topics")
@Access.PUBLIC
@api.input(questions.Listing, "query", arg_name="asked")
def topics(network: str, asked: questions.Listing) -> shapes.Topics:
    """List the topics, each with its first leaders."""
    return read(network, lambda view: topical.topics(view, asked.limit))


@api.patch("/networks/<network>/topics/<topic>")
@api.input(questions.Label, arg_name="asked")
def rename(network: str, topic: str, asked: questions.Label) -> shapes.Topic:
    """Give a topic a label of your own."""
    return ask(lambda store: renaming.rename(store, network, topic, asked.label))


@api.post("/networks/<network>/classify")
@Access.PUBLIC
@api.input(questions.NewText, arg_name="asked")
def classify(network: str, asked: questions.NewText) -> shapes.TextTopics:
    """The topics of a new text."""
    from ..answers import text  # Most server processes never need its heavy imports.

    return read(network, lambda view: text.classify(view, asked.text, asked.limit))


@api.get("/networks/<network>/topics/<topic>/leaders")
@Access.PUBLIC
@may_postpone
@api.input(questions.Leaders, "query", arg_name="asked")
def leaders(network: str, topic: str, asked: questions.Leaders) -> shapes.Leaders:
    """Rank a topic's nodes by the votes of their followers."""
    return read_soon(network, lambda view: topical.leaders(view, topic, **dict(asked)))


@api.get("/networks/<network>/topics/<topic>/graph")
@Access.PUBLIC
@may_postpone
@api.input(questions.Backbone, "query", arg_name="asked")
def graph(network: str, topic: str, asked: questions.Backbone) -> shapes.Graph:
    """A topic's strongest influences, and their nodes."""
    return read_soon(network, lambda view: topical.graph(view, topic, **dict(asked)))


@api.get("/networks/<network>/nodes")
@Access.PUBLIC
@api.input(questions.Search, "query", arg_name="asked")
def nodes(network: str, asked: questions.Search) -> shapes.Matches:
    """Search for nodes, the closest first."""
    return read(network, lambda view: lookup.search(view, asked.q, asked.limit))
