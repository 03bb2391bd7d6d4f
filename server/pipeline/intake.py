"""Files read and checked, before anything is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NotRequired, TypedDict

import numpy as np
import polars as pl

from tap_core import readers
from tap_core.bibliography import MOST_AUTHORS, Bibliography
from tap_core.errors import InputError
from tap_core.network import EdgeList, TopicTable


@dataclass(frozen=True)
class Request:
    """The files of an import, and how to read them."""

    files: Sequence[Path] = ()
    topic_weights: Path | None = None
    node_text: Path | None = None
    node_categories: Path | None = None
    directed: bool | None = None
    reverse: bool = False
    replace: bool = False

    def node_files(self) -> list[Path]:
        return [path for path in (self.topic_weights, self.node_text, self.node_categories) if path]


@dataclass(frozen=True)
class Intake:
    """What an import brings: papers, or any of links, topics and the nodes' `text` and `tags`."""

    edges: EdgeList | None = None
    topics: TopicTable | None = None
    attributes: pl.DataFrame | None = None
    papers: Bibliography | None = None
    replace: bool = False
    generated: bool = False

    def ids(self) -> pl.Series:
        """A plain network's nodes, those of its links first."""
        parts = [part.ids for part in (self.edges, self.topics) if part]
        parts += [] if self.attributes is None else [self.attributes["id"]]
        return pl.concat(parts).unique(maintain_order=True).alias("id")

    def documents(self) -> Bibliography | pl.DataFrame:
        """What topics could be found in."""
        nothing = pl.DataFrame(
            schema={"id": pl.String, "text": pl.String, "tags": pl.List(pl.String)}
        )
        given = [] if self.attributes is None else [self.attributes]
        return self.papers or pl.concat([nothing, *given], how="diagonal")


class PaperCounts(TypedDict):
    papers: int
    people: int
    without_text: int
    without_authors: int
    crowded: int
    references: int
    references_matched: int


class FileReport(TypedDict):
    """What the files hold."""

    files: list[str]
    records: int
    author_mentions: int
    nodes: int
    links: int
    merged: int
    self_loops: int
    skipped: list[readers.Skip]
    isolated_nodes: int
    topics: int | None
    nodes_without_topics: int | None
    direction: str | None
    example: str | None
    notes: list[str]
    bibliography: NotRequired[PaperCounts]


def read(
    request: Request, graph: str | None = None, linked: pl.Series | None = None
) -> tuple[Intake, FileReport]:
    """Files about nodes need an edge list beside them, or the `linked` ids of a stored one."""
    of_papers = [readers.is_bibliography(path) for path in request.files]
    if not any(of_papers):
        return _read_network(request, linked)
    if not all(of_papers):
        raise InputError("Some of these files hold papers and some do not. Import them separately.")
    if request.node_files() or request.directed is not None or request.reverse:
        raise InputError(
            "These files hold papers, whose links and topics follow from them. "
            "Leave out the options that are for edge lists; --graph chooses the links."
        )
    return _read_papers(request, graph or "coauthor")


def _read_network(request: Request, linked: pl.Series | None) -> tuple[Intake, FileReport]:
    edges = about_edges = topics = about_topics = None
    if request.files:
        edges, about_edges = readers.read_edges(
            request.files, directed=request.directed, reverse=request.reverse
        )
        linked = _linked_ids(edges)
    elif linked is None:
        raise InputError("Give an edge list: a file about nodes can only join a stored network.")
    if request.topic_weights:
        topics, about_topics = readers.read_topics(request.topic_weights, linked)
        # A few rows for a stored network are judged later, with the rows that it has.
        if request.files or topics.ids.is_in(linked.implode()).sum() <= len(topics.ids) / 2:
            readers.check_coverage(topics, linked, str(request.topic_weights))
    columns = [
        reader(path, linked)
        for reader, path in (
            (readers.read_node_texts, request.node_text),
            (readers.read_node_categories, request.node_categories),
        )
        if path
    ]
    attributes = pl.concat(columns, how="align") if columns else None

    intake = Intake(edges, topics, attributes, replace=request.replace)
    ids = intake.ids()
    reports = [report for report in (about_edges, about_topics) if report]
    return intake, FileReport(
        files=[str(path) for path in (*request.files, *request.node_files())],
        records=reports[0].records if reports else len(ids),
        author_mentions=0,
        nodes=len(ids),
        links=len(edges.weight) if edges else 0,
        merged=about_edges.merged if about_edges else 0,
        self_loops=about_edges.self_loops if about_edges else 0,
        skipped=[skip for report in reports for skip in report.skipped],
        isolated_nodes=int((~ids.is_in(linked.implode())).sum()),
        topics=len(topics.labels) if topics else None,
        nodes_without_topics=len(ids) - topics.nodes_with_topics() if topics else None,
        direction=about_edges.direction if about_edges else None,
        example=_example(*about_edges.example) if about_edges else None,
        notes=[note for report in reports for note in report.notes],
    )


def _read_papers(request: Request, graph: str) -> tuple[Intake, FileReport]:
    papers, about = readers.read_papers(request.files)
    edges = papers.edges(graph)
    names = (
        papers.papers["title"].fill_null(edges.ids)
        if graph == "citation"
        else papers.people["name"]
    )
    first_arc = [names[int(end[0])] for end in (edges.follower, edges.influencer) if len(end)]
    crowded = papers.crowded_papers()
    note = (
        f"Papers with over {MOST_AUTHORS} authors link nobody, but count for topics: {crowded:,}."
    )
    return Intake(papers=papers, replace=request.replace), FileReport(
        files=list(map(str, request.files)),
        records=about.records,
        author_mentions=about.author_mentions,
        nodes=len(edges.ids),
        links=len(edges.weight),
        merged=about.merged,
        self_loops=0,
        skipped=about.skipped,
        isolated_nodes=len(edges.ids) - len(_linked_ids(edges)),
        topics=None,
        nodes_without_topics=None,
        direction=f"{'' if edges.directed else 'un'}directed: the {graph} graph",
        example=_example(*first_arc) if first_arc else None,
        notes=about.notes + [note] * bool(crowded),
        bibliography=PaperCounts(
            papers=len(papers.papers),
            people=len(papers.people),
            without_text=about.without_text,
            without_authors=about.without_authors,
            crowded=crowded,
            references=about.references,
            references_matched=about.references_matched,
        ),
    )


def _example(follower: str, influencer: str) -> str:
    return f"{influencer} may influence {follower}"


def _linked_ids(edges: EdgeList) -> pl.Series:
    linked = np.zeros(len(edges.ids), bool)
    linked[edges.follower] = linked[edges.influencer] = True
    return edges.ids.filter(linked)
