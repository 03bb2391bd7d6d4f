"""Files read and checked, before anything is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

import numpy as np
import polars as pl

from tap_core.errors import InputError
from tap_core.network import EdgeList, TopicTable
from tap_core.readers import Skip, check_coverage, read_edges, read_topics


@dataclass(frozen=True)
class Intake:
    """What an import brings: links, topics or both."""

    edges: EdgeList | None
    topics: TopicTable | None
    replace: bool = False
    generated: bool = False

    def ids(self) -> pl.Series:
        parts = [part.ids for part in (self.edges, self.topics) if part]
        return pl.concat(parts).unique(maintain_order=True).alias("id")


class FileReport(TypedDict):
    """What the files hold."""

    files: list[str]
    records: int
    author_mentions: int
    nodes: int
    links: int
    merged: int
    self_loops: int
    skipped: list[Skip]
    isolated_nodes: int
    topics: int | None
    nodes_without_topics: int | None
    direction: str | None
    example: str | None
    notes: list[str]


def read(
    files: Sequence[Path],
    topic_file: Path | None,
    *,
    directed: bool | None = None,
    reverse: bool = False,
    replace: bool = False,
    linked: pl.Series | None = None,
) -> tuple[Intake, FileReport]:
    """Read edge lists, a topic table or both. A table alone needs the stored `linked` ids."""
    edges = about_edges = topics = about_topics = None
    if files:
        edges, about_edges = read_edges(files, directed=directed, reverse=reverse)
        linked = _linked_ids(edges)
    elif linked is None:
        raise InputError("Give an edge list: a topic table alone can only join a stored network.")
    if topic_file:
        topics, about_topics = read_topics(topic_file, linked)
        check_coverage(topics, linked, str(topic_file))

    intake = Intake(edges, topics, replace)
    ids = intake.ids()
    reports = [report for report in (about_edges, about_topics) if report]
    return intake, FileReport(
        files=[str(path) for path in (*files, topic_file) if path],
        records=reports[0].records,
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
        example="{1} may influence {0}".format(*about_edges.example) if about_edges else None,
        notes=[note for report in reports for note in report.notes],
    )


def _linked_ids(edges: EdgeList) -> pl.Series:
    linked = np.zeros(len(edges.ids), bool)
    linked[edges.follower] = linked[edges.influencer] = True
    return edges.ids.filter(linked)
