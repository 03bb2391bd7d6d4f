"""The files of a plain network, read and checked."""

import polars as pl

from tap_core import readers
from tap_core.errors import InputError

from .incoming import FileReport, Intake, Request, example, linked_ids


def read(request: Request, linked: pl.Series | None) -> tuple[Intake, FileReport]:
    edges = about_edges = topics = about_topics = None
    if request.files:
        edges, about_edges = readers.read_edges(
            request.files, directed=request.directed, reverse=request.reverse
        )
        linked = linked_ids(edges)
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
        example=example(*about_edges.example) if about_edges else None,
        notes=[note for report in reports for note in report.notes],
    )
