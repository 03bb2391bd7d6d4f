"""What an import is asked to read, what it brings, and its report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NotRequired, TypedDict

import numpy as np
import polars as pl

from tap_core import readers
from tap_core.bibliography import Bibliography
from tap_core.identity.catalogue import Catalogue
from tap_core.identity.summary import Summary
from tap_core.network import EdgeList, TopicTable

DOCUMENTS = pl.Schema({"id": pl.String(), "text": pl.String(), "tags": pl.List(pl.String)})
"""What a plain network's nodes offer to find topics in."""


@dataclass(frozen=True)
class Request:
    """The files of an import, and how to read them."""

    files: Sequence[Path] = ()
    topic_weights: Path | None = None
    node_text: Path | None = None
    node_categories: Path | None = None
    node_table: Path | None = None
    aliases: Path | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """For a field, the name of the column that holds it."""
    directed: bool | None = None
    reverse: bool = False
    replace: bool = False

    def node_files(self) -> list[Path]:
        paths = self.topic_weights, self.node_text, self.node_categories, self.node_table
        return [path for path in paths if path]


@dataclass(frozen=True)
class Intake:
    """What an import brings: papers, or any of links, topics and the nodes' `text` and `tags`."""

    edges: EdgeList | None = None
    topics: TopicTable | None = None
    attributes: pl.DataFrame | None = None
    papers: Bibliography | None = None
    given: Catalogue | None = None
    """The records and aliases in the files. Aliases may come without papers."""
    catalogue: Catalogue | None = None
    """What `papers` follows from. Once an import is under way, both include what was stored."""
    summary: Summary | None = None
    replace: bool = False
    generated: bool = False

    def ids(self) -> pl.Series:
        """A plain network's nodes, those of its links first."""
        parts = [part.ids for part in (self.edges, self.topics) if part]
        parts += [] if self.attributes is None else [self.attributes["id"]]
        return pl.concat(parts).unique(maintain_order=True).alias("id")

    def documents(self) -> Bibliography | pl.DataFrame:
        """What topics could be found in."""
        given = [] if self.attributes is None else [self.attributes]
        return self.papers or pl.concat([DOCUMENTS.to_frame(), *given], how="diagonal")


class PaperCounts(Summary):
    without_text: int
    without_authors: int
    crowded: int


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


def example(follower: str, influencer: str) -> str:
    return f"{influencer} may influence {follower}"


def linked_ids(edges: EdgeList) -> pl.Series:
    linked = np.zeros(len(edges.ids), bool)
    linked[edges.follower] = linked[edges.influencer] = True
    return edges.ids.filter(linked)
