"""Files read and checked, before anything is stored."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from tap_core import readers
from tap_core.bibliography import MOST_AUTHORS
from tap_core.errors import InputError
from tap_core.identity.catalogue import Catalogue
from tap_core.identity.summary import summarise
from tap_core.readers.files import expand
from tap_core.readers.reports import quoted

from . import network_intake
from .incoming import FileReport, Intake, PaperCounts, Request, example, linked_ids

__all__ = ["FileReport", "Intake", "Request", "read"]


def read(
    request: Request, graph: str | None = None, linked: pl.Series | None = None
) -> tuple[Intake, FileReport]:
    """Files about nodes need an edge list beside them, or the `linked` ids of a stored one."""
    notes: list[str] = []
    request = replace(request, files=_main_files(request, notes))
    columns = {} if network_intake.is_meant(request) else request.columns
    of_papers = {path: readers.is_bibliography(path, columns) for path in request.files}
    if any(of_papers.values()) and not all(of_papers.values()):
        raise InputError(
            f"{max(of_papers, key=of_papers.__getitem__)} holds papers, but "
            f"{min(of_papers, key=of_papers.__getitem__)} does not. Import them separately."
        )
    if any(of_papers.values()):
        intake, report = _read_papers(request, graph or "coauthor")
    elif not request.aliases:
        intake, report = network_intake.read(request, linked)
    elif request.files or request.node_files():
        raise InputError("--aliases merges the authors of papers, and these files hold no papers.")
    else:
        intake, report = _read_aliases(request.aliases)
    report["notes"] += notes
    return intake, report


def _main_files(request: Request, notes: list[str]) -> list[Path]:
    """A folder may also hold the files that options name."""
    beside = {path.resolve() for path in (*request.node_files(), request.aliases) if path}
    found = expand(request.files, notes)
    return [path for path in found if path in request.files or path.resolve() not in beside]


def _read_papers(request: Request, graph: str) -> tuple[Intake, FileReport]:
    if request.node_files() or request.directed is not None or request.reverse:
        raise InputError(
            "These files hold papers, whose links and topics follow from them. "
            "Leave out the options that are for edge lists; --graph chooses the links."
        )
    given, resolved, about = readers.read_catalogue(request.files, request.columns, request.aliases)
    papers, summary = resolved.bibliography, summarise(resolved)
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
    intake = Intake(
        papers=papers,
        given=given,
        catalogue=resolved.catalogue,
        summary=summary,
        replace=request.replace,
    )
    return intake, FileReport(
        files=[str(path) for path in (*request.files, request.aliases) if path],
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
            **summary,
            without_text=about.without_text,
            without_authors=about.without_authors,
            crowded=crowded,
        ),
    )


def _read_aliases(path: Path) -> tuple[Intake, FileReport]:
    aliases = readers.read_aliases(path)
    merges = aliases.filter("merge")["alias", "person"].head(1).rows()
    return Intake(given=Catalogue(aliases=aliases)), FileReport(
        files=[str(path)],
        records=len(aliases),
        author_mentions=0,
        nodes=0,
        links=0,
        merged=0,
        self_loops=0,
        skipped=[],
        isolated_nodes=0,
        topics=None,
        nodes_without_topics=None,
        direction=None,
        example=None,
        notes=[
            f"For example, {quoted(one)} is merged into {quoted(other)}." for one, other in merges
        ],
    )
