"""The graphs that a dataset can have, and the labels and types under which they are stored."""

from typing import Literal, NamedTuple

Kind = Literal["Node", "Person", "Paper"]
KINDS: tuple[Kind, ...] = ("Node", "Person", "Paper")
PLURALS: dict[Kind, str] = {"Node": "nodes", "Person": "people", "Paper": "papers"}


class Links(NamedTuple):
    """A type of relationship. It runs from follower to influencer."""

    type: str
    start: Kind
    end: Kind
    plural: str
    weight: str = "weight"
    """The property that holds its number."""


PLAIN = "links"
GRAPHS = {
    PLAIN: Links("LINK", "Node", "Node", "links"),
    "coauthor": Links("COAUTHOR", "Person", "Person", "co-authorships"),
    "citation": Links("CITES", "Paper", "Paper", "citations"),
    "author-citation": Links("CITES_AUTHOR", "Person", "Person", "citations of authors"),
}
WROTE = Links("WROTE", "Person", "Paper", "authorships", "position")


def label(dataset: str, kind: Kind) -> str:
    return f"{dataset}_{kind}"


def network_name(dataset: str, graph: str) -> str:
    """A dataset's first graph has its name."""
    return dataset if graph in (PLAIN, "coauthor") else f"{dataset}_{graph.replace('-', '_')}"
