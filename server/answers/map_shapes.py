"""The JSON of the topic map."""

from typing_extensions import TypedDict

from .shapes import Published


class MappedTopic(TypedDict):
    """`x` and `y` run from -1 to 1. `family`: its cluster."""

    id: int
    x: float
    y: float
    family: int


class TopicMap(Published):
    topics: list[MappedTopic]
