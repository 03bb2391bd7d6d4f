"""The JSON of paths, subgraphs, comparisons and timelines."""

from typing_extensions import TypedDict

from .shapes import Arc, Described, Member, Neighbour, Node, Scored, Topic, Years


class Step(TypedDict):
    """The stronger of the two influences between neighbours on a path."""

    influencer: str
    follower: str
    mu: float


class Path(TypedDict):
    """`strength`: the product of the steps' mu, halved for each node in between."""

    strength: float
    nodes: list[Described]
    steps: list[Step]


class Paths(Scored):
    """The strongest first. If there is none, `explanation` says why."""

    start: Node
    end: Node
    topic: Topic | None
    connected: bool
    explanation: str | None
    paths: list[Path]


class Subgraph(Scored):
    """The strongest chains of influence into `node` and out of it. `truncated`: there are more."""

    node: Node
    topic: Topic
    depth: int
    truncated: bool
    explanation: str | None
    nodes: list[Member]
    arcs: list[Arc]


class Standing(TypedDict):
    """A node on one topic. Its `importance` and `score` are null where it takes no part."""

    importance: float | None
    score: float | None
    own_mu: float | None
    total_influencers: int
    total_followers: int
    influencers: list[Neighbour]
    followers: list[Neighbour]


class TopicStanding(Standing):
    topic: Topic


class Comparison(Scored):
    node: Node
    topics: list[TopicStanding]


class PeriodStanding(Standing):
    """`papers`: the node's in these years, on any topic."""

    years: Years
    papers: int


class Timeline(Scored):
    """From the first period in which the node published or was cited to the last."""

    node: Node
    topic: Topic
    step: int
    periods: list[PeriodStanding]
