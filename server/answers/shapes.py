"""The JSON of each answer. The OpenAPI document is generated from these."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # Pydantic cannot read typing's before Python 3.12.

Reason = Literal["not_in_topic", "no_links", "links_outside_topic", "below_cut"]


class Node(TypedDict):
    id: str
    name: str


class Topic(TypedDict):
    id: int
    label: str


class Published(TypedDict):
    network: str
    run: int


class NetworkSummary(TypedDict):
    """`stale`: the data is newer than the results. `activity`: a run's kind, or "interrupted"."""

    name: str
    graph: str
    directed: bool
    generated: bool
    nodes: int
    links: int
    run: int | None
    topics: int | None
    influences: int | None
    analyzed: str | None
    stale: bool
    activity: str | None


class Networks(TypedDict):
    networks: list[NetworkSummary]


class TopicSummary(Topic):
    """`unsettled`: messages still moving when the rounds ran out; 0 if the topic converged."""

    words: list[str]
    nodes: int
    influences: int
    rounds: int
    unsettled: int
    leaders: list[Node]


class Topics(Published):
    total: int
    topics: list[TopicSummary]


class Member(Node):
    """A node on a topic. `score`: its followers' votes. `own_mu` is null without `candidates`."""

    score: float
    importance: float
    share: float
    own_mu: float | None
    candidates: int
    followers: int


class Leaders(Published):
    topic: Topic
    total: int
    leaders: list[Member]


class Arc(TypedDict):
    """`sole`: the influencer is the follower's only candidate, which is thin evidence."""

    influencer: str
    follower: str
    mu: float
    sole: bool


class Graph(Published):
    """A topic's backbone: the highest mu × follower's importance × influencer's score."""

    topic: Topic
    total_nodes: int
    total_arcs: int
    nodes: list[Member]
    arcs: list[Arc]


class Share(Topic):
    share: float


class TextTopics(Published):
    """The topics of a new text, the largest share first."""

    topics: list[Share]


class Part(Share):
    """One topic's part in a sum over topics. `share` is the follower's."""

    mu: float


class Neighbour(Node):
    """`tied`: a row beside it has the same mu, within 0.1%. `sole`: as for an arc."""

    mu: float
    reverse_mu: float | None
    tied: bool
    sole: bool
    topics: NotRequired[list[Part]]


class Neighbourhood(Published):
    """An empty answer has a `reason`, and an `explanation` in words."""

    node: Node
    topic: Topic | None
    node_topics: list[Share]
    own_mu: float | None
    total: int
    reason: Reason | None
    explanation: str | None


class Influencers(Neighbourhood):
    """`representative`: the candidate with the highest mu, the node itself included."""

    representative: Node | None
    influencers: list[Neighbour]


class Followers(Neighbourhood):
    followers: list[Neighbour]


class Unresolved(TypedDict):
    node: str
    detail: str
    candidates: list[Node]


class ManyInfluencers(Published):
    """`answers` is in the order asked, with null for each node that is in `unresolved`."""

    answers: list[Influencers | None]
    unresolved: list[Unresolved]


class Matches(Published):
    nodes: list[Node]


class Rows(TypedDict):
    """`truncated`: there were more rows than the limit."""

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
