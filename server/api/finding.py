"""Routes that find people. Each loads its arrays, and the libraries for them, on first use."""

from apiflask import APIBlueprint
from pydantic import Field

from tap_core.search.names import COAUTHOR_YEARS, DEFAULT_METHOD, Method

from ..answers import finding_shapes as shapes
from .access import Access
from .asking import ask, read
from .questions import Limit, NodeText, Page, Question, Text

finding = APIBlueprint("finding", __name__, url_prefix="/api/v1")


class Subject(Page):
    q: Text = Field(description="A subject, in a few words.")
    method: Method = Field(DEFAULT_METHOD, description="The default joins text and influence.")


class Submission(Page):
    title: Text = ""
    abstract: str = Field("", max_length=100_000)
    submitters: list[Text] = Field([], max_length=200, description="Its authors, by id or name.")
    pool: list[Text] | None = Field(None, max_length=2000, description="Suggest only these.")
    coauthor_years: int = Field(
        COAUTHOR_YEARS,
        ge=0,
        le=1000,
        description="Leave out co-authors of this many years, up to that of the newest paper.",
    )


class OneNode(Page):
    node: NodeText


class Pairs(Question):
    limit: Limit = 20


@finding.get("/networks/<network>/experts")
@Access.PUBLIC
@finding.input(Subject, "query", arg_name="asked")
def experts(network: str, asked: Subject) -> shapes.Experts:
    """Rank the experts on a subject, each with the papers that earned the rank."""
    from ..answers.experts import experts

    return read(
        network, lambda view: experts(view, asked.q, asked.method, asked.limit, asked.offset)
    )


@finding.post("/networks/<network>/reviewers")
@Access.PUBLIC
@finding.input(Submission, arg_name="asked")
def reviewers(network: str, asked: Submission) -> shapes.Reviewers:
    """Suggest reviewers for a paper, without its submitters and their recent co-authors."""
    from ..answers.reviewers import reviewers

    return read(network, lambda view: reviewers(view, **dict(asked)))


@finding.get("/networks/<network>/interests")
@Access.PUBLIC
@finding.input(OneNode, "query", arg_name="asked")
def interests(network: str, asked: OneNode) -> shapes.Interests:
    """A node's topics, the largest share first."""
    from ..answers.peers import interests

    return read(network, lambda view: interests(view, **dict(asked)))


@finding.get("/networks/<network>/similar")
@Access.PUBLIC
@finding.input(OneNode, "query", arg_name="asked")
def similar(network: str, asked: OneNode) -> shapes.Similar:
    """The nodes whose interests are most like this one's."""
    from ..answers.peers import similar

    return read(network, lambda view: similar(view, **dict(asked)))


@finding.get("/networks/<network>/collaborators")
@Access.PUBLIC
@finding.input(OneNode, "query", arg_name="asked")
def collaborators(network: str, asked: OneNode) -> shapes.Collaborators:
    """Likely collaborators who are not yet co-authors, with who could introduce them."""
    from ..answers.peers import collaborators

    return read(network, lambda view: collaborators(view, **dict(asked)))


@finding.get("/networks/<network>/duplicates")
@finding.input(Pairs, "query", arg_name="asked")
def duplicates(network: str, asked: Pairs) -> shapes.Duplicates:
    """The authors who may be one person, the likeliest first. It reads every stored record."""
    from ..answers import duplicates

    return duplicates.listed(*ask(lambda store: duplicates.find(store, network)), asked.limit)
