"""A text, or categories, for each node of a plain network."""

import re
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from . import sheets
from .cells import find_separator, split_rows
from .header import MAX_TITLE_LINES, Header, keyword
from .node_attributes import CATEGORY, NODE, TEXT, joined_texts, pooled_categories
from .reports import Remarks, quoted
from .table import MISSING, Table
from .text import Block, read_blocks
from .topics import check_ids


def read_node_texts(path: Path, linked_ids: pl.Series) -> pl.DataFrame:
    """`id` and `text`, sorted by id. A node's several texts are joined; one with none has ""."""
    return joined_texts(_read(path, linked_ids, TEXT, "text"))


def read_node_categories(path: Path, linked_ids: pl.Series) -> pl.DataFrame:
    """`id` and `tags`, sorted by id. Several categories come from repeated rows or `;`."""
    return pooled_categories(_read(path, linked_ids, CATEGORY, "category"))


def _read(path: Path, linked_ids: pl.Series, wanted: re.Pattern[str], kind: str) -> pl.DataFrame:
    """Rows of `id` and `value`."""
    remarks = Remarks(path)
    if sheets.kind_of(path) or _has_header(remarks, wanted):
        cells = _from_table(Table(path, partial(_is_header, wanted)), wanted, kind)
    else:
        cells = _from_lines(remarks, linked_ids, wanted, kind)
    cells = cells.with_columns(pl.col("value").replace(MISSING, ""))
    if (cells["value"] == "").all():
        raise remarks.fault(f"no node has a {kind}.")
    check_ids(cells["id"].unique(maintain_order=True), linked_ids, str(path), f"a {kind} file")
    return cells


def _columns(pattern: re.Pattern[str], row: list[str]) -> list[int]:
    return [k for k, heading in enumerate(row) if pattern.fullmatch(keyword(heading))]


def _is_header(wanted: re.Pattern[str], row: list[str], below: object = None) -> Header | None:
    return Header.NAMED if _columns(NODE, row) and _columns(wanted, row) else None


def _has_header(remarks: Remarks, wanted: re.Pattern[str]) -> bool:
    start = next(read_blocks(remarks, table=False), Block(1, "")).text
    lines = [line for line in start[: 2**16].split("\n") if line.strip()][:MAX_TITLE_LINES]
    return any(
        _is_header(wanted, row)
        for line in lines
        if len(line.split()) <= 2 or find_separator([line]) != " "  # Prose may hold any word.
        for _, row in split_rows(Block(1, line), find_separator([line]), remarks, strict=False)
    )


def _from_table(table: Table, wanted: re.Pattern[str], kind: str) -> pl.DataFrame:
    header = table.header or table.commented_header()
    if not _is_header(wanted, header):
        raise table.remarks.fault(f"the rows do not fit the header. Head the file `id,{kind}`.")
    nodes = _columns(NODE, header)
    node = next((k for k in nodes if keyword(header[k]).endswith("id")), nodes[0])
    return pl.concat(
        pl.DataFrame({"id": rows.ids(node), "value": rows.cells.to_series(column)})
        for rows in table.rows(len(header))
        for column in _columns(wanted, header)
    )


def _from_lines(
    remarks: Remarks, linked_ids: pl.Series, wanted: re.Pattern[str], kind: str
) -> pl.DataFrame:
    """Line k is node k. Empty lines count, so the file must end where the network does."""
    blocks = (block.encode(remarks).decode() for block in read_blocks(remarks, table=False))
    lines = pl.Series([line for text in blocks for line in text.split("\n")[:-1]], dtype=pl.String)
    lines = lines.str.strip_chars()
    filled = np.flatnonzero(lines != "")
    if not len(filled):
        raise remarks.fault("the file is empty.")
    advice = f"Give each row its node's id, under the header `id,{kind}`."
    if _columns(wanted, [lines[0]]):
        raise remarks.fault(f"the header names no column of ids. {advice}", 1)
    first = lines.gather(filled).str.extract(r'^"?([^\s,;|"]+)"?[\s,;|]+\S').drop_nulls()
    if 2 * first.unique().is_in(linked_ids.implode()).sum() > min(len(filled), len(linked_ids)):
        raise remarks.fault(f"its lines seem to start with ids. Add the header `id,{kind}`.")
    numbers = linked_ids.cast(pl.Int64, strict=False)
    if numbers.has_nulls():
        example = quoted(linked_ids.filter(numbers.is_null())[0])
        raise remarks.fault(
            f"with no header, line k is node k, but the network has ids such as {example}. {advice}"
        )
    nodes = int(numbers.to_numpy().max(initial=-1)) + 1
    # An editor may drop an empty last line, but that must not hide a file numbered from 1.
    shortest = nodes - 1 if 0 in numbers else nodes
    if nodes and (filled[-1] >= nodes or len(lines) < shortest):
        raise remarks.fault(
            f"with no header, the first line is node 0, but the file has {len(lines):,} lines and "
            f"the network's nodes run from {numbers.min()!s} to {nodes - 1}. Is it for some other "
            f"network? {advice}"
        )
    lines = lines.head(nodes or len(lines))
    return pl.DataFrame(
        {"id": pl.int_range(len(lines), eager=True).cast(pl.String), "value": lines}
    )
