"""The JSON of each answer. The OpenAPI document is generated from these."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # Pydantic cannot read typing's before Python 3.12.

Reason = Literal["not_in_topic", "no_links", "links_outside_topic", "below_cut"]
Caution = Literal["one_paper", "sole_candidate", "off_topic"]
Ranking = Literal["votes", "representative"]


class Node(TypedDict):
    id: str
    name: str


class Described(Node):
    """`papers`: how many a person wrote. `kind`: as in the table of nodes. Else they are null."""

    papers: int | None
    kind: str | None


class Topic(TypedDict):
    id: int
    label: str


class Published(TypedDict):
    network: str
    run: int


class Years(TypedDict):
    first: int
    last: int


class Scored(Published):
    """`method`: tap, cosine or sum-product. `years`: the period asked for, if any."""

    method: str
    years: Years | None


class NetworkSummary(TypedDict):
    """`stale`: the data is newer than the results. `activity`: a run's kind, or "interrupted".

    `job`: the one that is running or queued on it.
    """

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
    job: int | None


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
    """`years`: the span of the papers; null for a network without years."""

    method: str
    years: Years | None
    total: int
    topics: list[TopicSummary]


class Member(Described):
    """A node on a topic. `score`: its followers' votes. `own_mu` is null without `candidates`."""

    score: float
    importance: float
    share: float
    own_mu: float | None
    candidates: int
    followers: int


class Leader(Member):
    """`tied`: a row beside it has the same score, within 0.1%."""

    tied: bool
    representative_score: NotRequired[float]


class Leaders(Scored):
    """`caution` says when there is too little to rank."""

    topic: Topic
    by: Ranking
    total: int
    caution: str | None
    leaders: list[Leader]


class Arc(TypedDict):
    """`sole`: the influencer is the follower's only candidate, which is thin evidence."""

    influencer: str
    follower: str
    mu: float
    sole: bool


class Graph(Scored):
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


class Paper(TypedDict):
    """`share`: how much of it is on the topic, or on the pair's topics; null if unknown."""

    id: str
    title: str | None
    year: int | None
    share: float | None


class Cause(Paper):
    """A joint paper, or a paper of the follower's with those of the influencer that it `cites`."""

    cites: list[Paper]


class Grounds(TypedDict):
    """What an influence rests on. Without a topic, importances are summed over all topics.

    `weight`: the link's. `junior`: it counted for a tenth, as the influencer first published later.
    `own_mu`: the follower's. `papers`: those most on the topic, of `total_papers`.
    """

    weight: float | None
    junior: bool
    influencer_importance: float | None
    follower_importance: float | None
    own_mu: float | None
    total_papers: int
    papers: list[Cause]
    cautions: list[Caution]
    explanation: str | None


class Evidence(Scored, Grounds):
    """`mu` is null if there is no such influence, and `explanation` says why."""

    influencer: Described
    follower: Described
    topic: Topic | None
    mu: float | None
    reverse_mu: float | None
    topics: list[Part]


class Neighbour(Described):
    """`tied`: a row beside it has the same mu, within 0.1%. `sole`: as for an arc."""

    mu: float
    reverse_mu: float | None
    tied: bool
    sole: bool
    topics: NotRequired[list[Part]]
    evidence: NotRequired[Grounds]


class Neighbourhood(Scored):
    """An empty answer has a `reason`, and an `explanation` in words.

    `namesakes`: those who have the name that was typed, with a number from DBLP.
    """

    node: Node
    namesakes: NotRequired[list[Node]]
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


class Match(Node):
    kind: NotRequired[str]
    papers: NotRequired[int]


class Matches(Published):
    nodes: list[Match]


class Rows(TypedDict):
    """`truncated`: there were more rows than the limit."""

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
