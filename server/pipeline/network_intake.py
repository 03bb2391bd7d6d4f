"""The files of a plain network, read and checked."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl

from tap_core import readers
from tap_core.errors import InputError
from tap_core.network import TopicTable
from tap_core.readers import edge_columns, node_tables
from tap_core.readers.edges import read_network
from tap_core.readers.node_attributes import NodeTable
from tap_core.readers.reports import Remarks, TopicReport, quoted

from .incoming import FileReport, Intake, Request, example, linked_ids

Read = tuple[NodeTable, Remarks | TopicReport | None]
Reader = Callable[[Path, pl.Series], Read]
"""Reads a file about nodes, given the network's linked ids."""


def is_meant(request: Request) -> bool:
    """Whether the columns that the user names are those of links or nodes, not of papers."""
    return bool(request.node_table or _only(request.columns, edge_columns.FIELDS))


def read(request: Request, linked: pl.Series | None) -> tuple[Intake, FileReport]:
    """Files about nodes need links beside them, or the `linked` ids of a stored network."""
    given = [str(path) for path in (*request.files, *request.node_files())]
    request = _with_node_table(request)
    _check_fields(request)
    network = None
    if request.files:
        network = read_network(
            request.files,
            directed=request.directed,
            reverse=request.reverse,
            columns=_only(request.columns, edge_columns.FIELDS),
        )
        linked = linked_ids(network.edges)
    elif linked is None:
        raise InputError("Give an edge list: a file about nodes can only join a stored network.")

    nodes, reports = NodeTable(), []
    for path, reader in _node_files(request):
        table, report = _by_any_id(reader, path, linked, network.other_ids if network else None)
        nodes = nodes.updated(table)
        reports += [report] if report else []
    if network:  # What the user gives for topics sets aside whatever a graph file holds.
        own = (
            network.nodes.without("text", "tags", "topics") if nodes.is_topical() else network.nodes
        )
        nodes = own.updated(nodes)

    attributes = nodes.attributes if len(nodes.attributes) else None
    edges, about = (network.edges, network.report) if network else (None, None)
    topics = nodes.topics
    intake = Intake(edges, topics, attributes, replace=request.replace)
    ids = intake.ids()
    every = [report for report in (about, *reports) if report]
    return intake, FileReport(
        files=given,
        records=getattr(every[0], "records", len(ids)) if every else len(ids),
        author_mentions=0,
        nodes=len(ids),
        links=len(edges.weight) if edges else 0,
        merged=about.merged if about else 0,
        self_loops=about.self_loops if about else 0,
        skipped=[skip for report in every for skip in report.skipped],
        isolated_nodes=int((~ids.is_in(linked.implode())).sum()),
        topics=len(topics.labels) if topics else None,
        nodes_without_topics=len(ids) - topics.nodes_with_topics if topics else None,
        direction=about.direction if about else None,
        example=example(*(_name(nodes, id) for id in about.example)) if about else None,
        notes=[note for report in every for note in report.notes] + _summary(nodes),
    )


def _with_node_table(request: Request) -> Request:
    """Gephi exports a network as two tables, which users give side by side."""
    if request.node_table or len(request.files) < 2:
        return request
    found = [path for path in request.files if path.is_file() and node_tables.is_node_table(path)]
    if len(found) != 1:
        return request
    others = [path for path in request.files if path not in found]
    return replace(request, files=others, node_table=found[0])


def _check_fields(request: Request) -> None:
    fields = edge_columns.FIELDS + (node_tables.FIELDS if request.node_table else ())
    if unknown := [field for field in request.columns if field not in fields]:
        raise InputError(
            f"These files have no field {quoted(*unknown)}. --column takes {', '.join(fields)}."
        )


def _only(columns: Mapping[str, str], fields: Collection[str]) -> dict[str, str]:
    return {field: heading for field, heading in columns.items() if field in fields}


def _node_files(request: Request) -> list[tuple[Path, Reader]]:
    """Where two say different things, the later one holds."""

    def check(topics: TopicTable, path: Path, linked: pl.Series) -> None:
        # A few rows for a stored network are judged later, with the rows that it has.
        if request.files or topics.ids.is_in(linked.implode()).sum() <= len(topics.ids) / 2:
            readers.check_coverage(topics, linked, str(path))

    def topic_weights(path: Path, linked: pl.Series) -> Read:
        topics, report = readers.read_topics(path, linked)
        check(topics, path, linked)
        return NodeTable(topics=topics), report

    def node_table(path: Path, linked: pl.Series) -> Read:
        columns = _only(request.columns, node_tables.FIELDS)
        table, remarks = node_tables.read_node_table(path, linked, columns)
        if table.topics:
            check(table.topics, path, linked)
        return table, remarks

    def column(
        reader: Callable[[Path, pl.Series], pl.DataFrame], path: Path, linked: pl.Series
    ) -> Read:
        return NodeTable(reader(path, linked)), None

    files: list[tuple[Path | None, Reader]] = [
        (request.node_table, node_table),
        (request.topic_weights, topic_weights),
        (request.node_text, partial(column, readers.read_node_texts)),
        (request.node_categories, partial(column, readers.read_node_categories)),
    ]
    return [(path, reader) for path, reader in files if path]


def _by_any_id(reader: Reader, path: Path, linked: pl.Series, others: pl.DataFrame | None) -> Read:
    """A graph file's nodes have both a number and a name, and a table may go by either."""
    try:
        return reader(path, linked)
    except InputError as fault:
        if others is None or others.is_empty():
            raise
        try:
            table, report = reader(path, linked.replace(others["id"], others["other"]))
        except InputError as other_fault:
            raise other_fault if "some other network" in str(fault) else fault from None
        table = table.renamed(others["other"], others["id"])
        if (table.topics.ids if table.topics else table.attributes["id"]).is_duplicated().any():
            raise InputError(f"{path}: it gives a node by both its id and its name.") from None
        return table, report


def _name(nodes: NodeTable, id: str) -> str:
    if "name" not in nodes.attributes:
        return id
    return next(iter(nodes.attributes.filter(id=id)["name"].drop_nulls()), id)


def _summary(nodes: NodeTable) -> list[str]:
    table, notes = nodes.attributes, []
    filled = {
        "name": ("a name", pl.col("name").is_not_null()),
        "text": ("a text", pl.col("text") != ""),
        "tags": ("categories", pl.col("tags").list.len() > 0),
    }
    counts = [
        f"{what}: {table.select(has.sum()).item():,}"
        for key, (what, has) in filled.items()
        if key in table
    ]
    if counts:
        notes.append(f"Nodes with {'; with '.join(counts)}.")
    if "kind" in table:
        kinds = table.drop_nulls("kind").group_by("kind").len()
        kinds = kinds.sort("len", "kind", descending=[True, False])
        listed = ", ".join(f"{kind} ({count:,})" for kind, count in kinds.head(8).rows())
        notes.append(f"Kinds of node: {listed}{', and more' if len(kinds) > 8 else ''}.")
    return notes
