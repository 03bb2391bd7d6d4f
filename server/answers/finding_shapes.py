"""The JSON of the answers that find people."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from tap_core.identity.pairs import LikelyDuplicate
from tap_core.search.names import Method

from .shapes import Node, Published, Share

Conflict = Literal["submitter", "namesake", "coauthor"]


class PaperTitle(TypedDict):
    id: str
    title: str
    year: int | None


class Ranked(Node):
    """`tied`: a row beside it has the same score. `thin`: it rests on one paper, or on none."""

    score: float
    tied: bool
    thin: bool


class Expert(Ranked):
    """`papers`: the best few `matching_papers` or, if there are none, those that come closest."""

    papers: list[PaperTitle]
    matching_papers: int
    total_papers: int


class Experts(Published):
    """`unknown_words` are in no paper, and were ignored. `topics` are the query's."""

    query: str
    method: Method
    unknown_words: list[str]
    topics: list[Share]
    total: int
    experts: list[Expert]


class Excluded(Node):
    """`namesake`: may be the submitter, by name. `paper`: a co-author's latest joint one."""

    score: float
    reason: Conflict
    explanation: str
    submitter: str
    paper: PaperTitle | None


class Flagged(TypedDict):
    """A submitter or a member of the pool who could not be told from what was typed."""

    name: str
    role: Literal["submitter", "pool"]
    problem: Literal["not_found", "ambiguous"]
    explanation: str
    candidates: list[Node]


class Reviewers(Published):
    """`excluded`: all who have a conflict, the best match first. `since`: the first recent year."""

    submitters: list[Node]
    flagged: list[Flagged]
    since: int | None
    excluded: list[Excluded]
    total: int
    reviewers: list[Expert]


class AboutNode(Published):
    """`total_papers` is null without papers. An empty answer has an `explanation`."""

    node: Node
    namesakes: NotRequired[list[Node]]
    total_papers: int | None
    thin: bool
    total: int
    explanation: str | None


class Interest(Share):
    """`papers`: the person's that are most on the topic."""

    words: list[str]
    papers: list[PaperTitle]


class Interests(AboutNode):
    interests: list[Interest]


class Peer(Ranked):
    """`topics`: those that the two have in common, each with the smaller of their shares."""

    total_papers: int | None
    topics: list[Share]


class SimilarNode(Peer):
    """`score` runs from 0 to 1, for the same shares. `coauthor` is null without papers."""

    coauthor: bool | None


class Similar(AboutNode):
    similar: list[SimilarNode]


class Collaborator(Peer):
    """`introducers`: the closest few of their `mutual_coauthors`."""

    similarity: float
    mutual_coauthors: int
    introducers: list[Node]


class Collaborators(AboutNode):
    collaborators: list[Collaborator]


class Duplicates(TypedDict):
    network: str
    total: int
    duplicates: list[LikelyDuplicate]
