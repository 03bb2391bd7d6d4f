"""What a request may hold, and its limits. The defaults are the command line's."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from ..answers.shapes import Ranking

BODY_BYTES = 2**20
PAGE_ROWS = 1000
NODES_A_REQUEST = 1000
ROWS_A_NODE = 100
GRAPH_ARCS = 50_000

Text = Annotated[str, Field(max_length=1000)]
Limit = Annotated[int, Field(ge=1, le=PAGE_ROWS, description="The most rows to return.")]
Offset = Annotated[int, Field(ge=0, le=2**31, description="Rows to skip.")]
AnyTopic = Annotated[
    Text | None,
    Field(description="By number or by words. Without it, all, weighted by the follower's shares."),
]
NodeText = Annotated[Text, Field(description="An id or a name; an id wins.")]
Period = Annotated[
    Text | None,
    Field(description="Such as 2010-2015: solve the topic from the papers of these years alone."),
]


class Question(BaseModel):
    # A misspelt `topic` would otherwise get a plausible answer to another question.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Listing(Question):
    limit: Limit | None = None


class Page(Question):
    limit: Limit = 20
    offset: Offset = 0


class Neighbours(Page):
    node: NodeText
    topic: AnyTopic = None
    years: Period = None
    evidence: bool = Field(False, description="Add to each row what it rests on.")


class Leaders(Page):
    by: Ranking = Field("votes", description="The followers' votes, or the paper's own score.")
    years: Period = None


class ManyNodes(Question):
    nodes: list[Text] = Field(min_length=1, max_length=NODES_A_REQUEST, description="Ids or names.")
    topic: AnyTopic = None
    limit: int = Field(20, ge=1, le=ROWS_A_NODE, description="The most influencers of each node.")


class Backbone(Question):
    limit: int = Field(150, ge=1, le=GRAPH_ARCS, description="The most arcs to return.")
    years: Period = None


class Search(Question):
    q: Text = Field(description="An id, or words of a name.")
    limit: Limit = 20


class NewText(Question):
    text: str = Field(min_length=1, max_length=100_000, description="Such as a title and abstract.")
    limit: Limit = 5


class Label(Question):
    label: Text
