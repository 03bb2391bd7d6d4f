"""Pajek networks, and Arnetminer's dialect, whose vertices are numbered from 0."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import polars as pl

from ..node_attributes import CELLS
from ..reports import Remarks, quoted
from .graph_file import EDGES, NODES, GraphFile
from .pajek_lines import EDGE_SECTIONS, read_edge_lines, read_matrix, read_vertex_lines
from .plain_text import finished, read_text

MAX_UNMENTIONED_VERTICES = 10**6
MAX_SECTIONS = 5000

_HEADING = re.compile(r"^[ \t]*+\*[ \t]*+([a-z]*+)(.*)\n", re.IGNORECASE | re.MULTILINE)
_COUNTS = re.compile(r"[\s,;]*+([0-9]{1,18})(?:[ \t]+([0-9]{1,18}))?\b")
_WORDS_IN_A_TITLE = 5
_OF_A_PROJECT = ("partition", "vector", "permutation", "cluster", "hierarchy")


@dataclass(frozen=True)
class _Section:
    line: int
    name: str
    rest: str

    def counts(self) -> list[int]:
        found = _COUNTS.match(self.rest)
        return [int(count) for count in found.groups() if count] if found else []


def read_pajek(remarks: Remarks) -> GraphFile:
    """Of a project file, this reads the first network."""
    heading: _Section | None = None
    vertices = pl.DataFrame(schema={"line": pl.Int64, "number": pl.Int64, "label": pl.String})
    edges = [pl.DataFrame(schema={**EDGES, "source": pl.Int64, "target": pl.Int64})]
    elsewhere = over = counted = False
    for section, parts in groupby(_sections(remarks), key=lambda part: part[0]):
        lines = (some for _, some in parts)
        name = section.name
        started = heading is not None or len(edges) > 1
        elsewhere = name in _OF_A_PROJECT or (elsewhere and name != "network")
        over = over or (started and (elsewhere or name in ("network", "vertices")))
        if elsewhere or over or name not in ("vertices", "matrix", *EDGE_SECTIONS):
            reason = f"under *{name[:30]}, which holds no links" if started else "above the network"
            if elsewhere or over:
                reason = "another part of the project; only its first network is read"
            for some in lines:
                remarks.skip(some["line"], reason)
        elif name == "vertices":
            heading = section
            vertices = pl.concat(read_vertex_lines(some, remarks) for some in lines)
        elif name == "matrix":
            first = int((vertices["number"] != 0).all())
            counts = heading.counts() if heading else []
            edges.append(read_matrix(pl.concat(lines), counts, first, section.line, remarks))
        else:
            edges.append(pl.concat(read_edge_lines(some, name, remarks) for some in lines))
            counted = name == "edges" and bool(section.counts())
            if section.counts() not in ([], [len(edges[-1])]) and not name.endswith("list"):
                remarks.note(
                    f"line {section.line} announces {section.counts()[0]:,} {name}, but "
                    f"{len(edges[-1]):,} follow."
                )
    links = pl.concat(edges)
    if counted and _are_citations(vertices):
        remarks.note("this is a citation graph of Arnetminer's, whose *Edges have a direction.")
        links = links.with_columns(directed=True)
    return finished(_graph(heading, vertices, links, remarks))


def _are_citations(vertices: pl.DataFrame) -> bool:
    """Arnetminer writes `*Edges N` for citations as for co-authors. Titles tell which they are."""
    words = vertices["label"].str.count_matches(r"\S+")
    return 0 in vertices["number"] and 2 * (words >= _WORDS_IN_A_TITLE).sum() > len(vertices)


def _sections(remarks: Remarks) -> Iterator[tuple[_Section, pl.DataFrame]]:
    """Some of a section's lines at a time, without comments and empty ones."""
    section, sections = _Section(0, "", ""), 0
    for block in read_text(remarks):
        line, start = block.line, 0
        for heading in [*_HEADING.finditer(block.text), None]:
            text = block.text[start : heading.start() if heading else None]
            lines = pl.DataFrame({"text": text.split("\n")}).with_row_index("line", line)
            lines = lines.select(
                pl.col("line").cast(pl.Int64), pl.col("text").str.strip_chars(" \t\xa0\x1a")
            )
            yield section, lines.filter(~pl.col("text").str.contains(r"^($|%|#|/\*)"))
            if heading:
                if (sections := sections + 1) > MAX_SECTIONS:
                    raise remarks.fault(f"it has over {MAX_SECTIONS:,} sections, the limit.")
                line += text.count("\n") + 1
                section, start = _Section(line - 1, heading[1].lower(), heading[2]), heading.end()


def _graph(
    heading: _Section | None, vertices: pl.DataFrame, edges: pl.DataFrame, remarks: Remarks
) -> GraphFile:
    ends = (edges.select("line", number=end) for end in ("source", "target"))
    mentions = pl.concat([vertices["line", "number"], *ends])
    numbers = mentions["number"].unique().sort()
    first = int(0 not in numbers)
    counts = heading.counts() if heading else []
    if counts:
        beyond = mentions.filter(pl.col("number") >= first + counts[0]).sort("line")
        for line, number in beyond.head(1).rows():
            raise remarks.fault(
                f"there is no vertex {number}: the file declares {counts[0]:,}, numbered from "
                f"{first}.",
                line,
            )
        if counts[0] > len(numbers) + MAX_UNMENTIONED_VERTICES:
            raise remarks.fault(
                f"it declares over {MAX_UNMENTIONED_VERTICES:,} vertices that no line mentions, "
                "the limit."
            )
        numbers = pl.int_range(first, first + counts[0], eager=True)

    for line, number, label in _relabelled(vertices).head(1).rows():
        raise remarks.fault(f"vertex {number} has a second label, {quoted(label or '')}.", line)
    vertices = vertices.unique("number", keep="first", maintain_order=True)
    nodes = numbers.to_frame("number").join(vertices, "number", "left", maintain_order="left")
    nodes = nodes.with_columns(
        pl.col("line").fill_null(heading.line if heading else 1),
        id=pl.col("number").cast(pl.String),
    )
    attributes = {"label": pl.col("label")}
    if len(counts) == 2 and 0 < counts[1] < counts[0]:
        mode = 1 + (pl.col("number") >= first + counts[1]).cast(pl.Int64)
        attributes["kind"] = pl.format("mode {}", mode)
    cells = pl.concat(
        nodes.select("line", "id", key=pl.lit(key), value=value)
        for key, value in attributes.items()
    )
    cells = cells.filter(pl.col("value") != "").cast(CELLS)
    return GraphFile("Pajek", remarks, nodes[NODES.names()], cells, edges.cast(EDGES))


def _relabelled(vertices: pl.DataFrame) -> pl.DataFrame:
    distinct = vertices.unique(["number", "label"], keep="first", maintain_order=True)
    return distinct.filter(~pl.col("number").is_first_distinct())
