"""Routes that the explorer needs beside the answers."""

from apiflask import APIBlueprint
from typing_extensions import TypedDict

from ..answers import queries as offered
from ..answers.map_shapes import TopicMap
from .access import Access, holds_token
from .asking import read

exploring = APIBlueprint("exploring", __name__, url_prefix="/api/v1")


class Visitor(TypedDict):
    holds_token: bool


@exploring.get("/visitor")
@Access.PUBLIC
def visitor() -> Visitor:
    """Whether this request could also upload, rename and run Cypher."""
    return Visitor(holds_token=holds_token())


@exploring.get("/networks/<network>/map")
@Access.PUBLIC
def topic_map(network: str) -> TopicMap:
    """Place the topics on a plane, near those that their leaders also work on."""
    from ..answers.topic_map import topic_map  # It needs NumPy.

    return read(network, topic_map)


@exploring.get("/networks/<network>/queries")
@Access.PUBLIC
def queries(network: str) -> offered.Queries:
    """Cypher for this network: the query behind each view of the explorer, and examples."""
    return read(network, offered.queries)
