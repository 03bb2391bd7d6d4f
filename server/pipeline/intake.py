"""Files read and checked, before anything is stored."""

import polars as pl

from tap_core import readers
from tap_core.bibliography import MOST_AUTHORS
from tap_core.errors import InputError

from . import network_intake
from .incoming import FileReport, Intake, PaperCounts, Request, example, linked_ids

__all__ = ["FileReport", "Intake", "Request", "read"]


def read(
    request: Request, graph: str | None = None, linked: pl.Series | None = None
) -> tuple[Intake, FileReport]:
    """Files about nodes need an edge list beside them, or the `linked` ids of a stored one."""
    of_papers = [readers.is_bibliography(path) for path in request.files]
    if not any(of_papers):
        return network_intake.read(request, linked)
    if not all(of_papers):
        raise InputError("Some of these files hold papers and some do not. Import them separately.")
    if request.node_files() or request.directed is not None or request.reverse:
        raise InputError(
            "These files hold papers, whose links and topics follow from them. "
            "Leave out the options that are for edge lists; --graph chooses the links."
        )
    return _read_papers(request, graph or "coauthor")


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
        isolated_nodes=len(edges.ids) - len(linked_ids(edges)),
        topics=None,
        nodes_without_topics=None,
        direction=f"{'' if edges.directed else 'un'}directed: the {graph} graph",
        example=example(*first_arc) if first_arc else None,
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
