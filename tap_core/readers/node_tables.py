"""A table with a row for each node: its name, kind, text, categories or topic weights."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import polars as pl

from ..errors import InputError
from .edge_columns import is_edge_header, named_ends
from .header import Header, keyword, named_columns
from .node_attributes import CATEGORY, CELLS, KINDS, NAMES, NODE, TEXT, NodeTable, describe
from .reports import Remarks, quoted
from .table import MISSING, Table
from .topic_columns import is_long_header
from .topics import check_ids, read_topics

FIELDS = ("id", "name", "kind", "text", "category")

_NAME = re.compile("|".join(NAMES))
_KNOWN = re.compile("|".join([*NAMES, *KINDS, TEXT.pattern, CATEGORY.pattern, r"topic\w+"]))
_OF_FIELD = {"name": _NAME, "kind": re.compile("|".join(KINDS)), "text": TEXT, "category": CATEGORY}


def is_node_table(path: Path) -> bool:
    """Whether a file among edge lists is plainly about nodes, as Gephi's `Id,Label` is."""

    def is_header(row: list[str], below: list[list[str]]) -> Header | None:
        return _is_header({}, row, below) or is_edge_header(row, below)

    try:
        header = Table(path, is_header).header or []
    except InputError:
        return False
    words = list(map(keyword, header))
    return not named_ends(header) and "id" in words and any(map(_KNOWN.fullmatch, words))


def read_node_table(
    path: Path, linked_ids: pl.Series, columns: Mapping[str, str] = {}
) -> tuple[NodeTable, Remarks]:
    """`columns` names the heading of any of `FIELDS`."""
    table = Table(
        path, partial(_is_header, columns), hashtags=linked_ids.str.starts_with("#").any()
    )
    remarks = table.remarks
    header = table.header or table.commented_header()
    if not _is_header(columns, header, []):
        raise remarks.fault(
            "a node table needs a header, such as `id,name,kind,text,category`"
            + (f", with {quoted(*columns.values())}." if columns else ".")
        )
    if not columns and is_long_header(header) and "topic" in map(keyword, header):
        topics, report = read_topics(path, linked_ids)
        remarks.notes += report.notes
        for skip in report.skipped:
            if skip not in remarks.skipped:
                remarks.skip([skip["line"]] * skip["count"], skip["reason"])
        return NodeTable(topics=topics), remarks
    if len(header) == table.width - 1 and not NODE.fullmatch(keyword(header[0])):
        header = ["", *header]  # R gives its row names no heading.
    named = named_columns(header, columns)
    node = named.pop("id", None)
    node = _node_column(table, header, linked_ids) if node is None else node
    keys = _keys(header, node, named)

    ids, cells = [], [pl.DataFrame(schema=CELLS)]
    for rows in table.rows(len(header)):
        ids.append(rows.ids(node))
        for k, key in keys:
            # R and pandas write NA for no value, but it may well be a name.
            missing = [""] if _NAME.fullmatch(keyword(key)) else MISSING
            column = {"line": rows.lines, "id": ids[-1], "key": key, "value": rows.cells[:, k]}
            cells.append(pl.DataFrame(column, CELLS).filter(~pl.col("value").is_in(missing)))
    distinct = pl.concat(ids).unique(maintain_order=True)
    if 2 * distinct.is_in(linked_ids.implode()).sum() <= len(distinct):
        check_ids(distinct, linked_ids, str(path), "a node table")
    return describe(distinct, pl.concat(cells), remarks), remarks


def _is_header(columns: Mapping[str, str], row: list[str], below: object) -> Header | None:
    if len(named_columns(row, columns)) < len(columns):
        return None
    words = list(map(keyword, row))
    keyed = any(NODE.fullmatch(word) or _NAME.fullmatch(word) for word in words)
    known = len(row) > 1 and (keyed or any(map(_KNOWN.fullmatch, words[1:])))
    return Header.NAMED if columns or known or words == ["id"] else None


def _node_column(table: Table, header: list[str], linked_ids: pl.Series) -> int:
    """Of the columns that may hold ids, the one that holds most of the network's."""
    words = list(map(keyword, header))
    keyed = [k for k, word in enumerate(words) if NODE.fullmatch(word)]
    named = [k for k, word in enumerate(words) if _NAME.fullmatch(word)]
    candidates = [*keyed, *named, *([] if keyed else [0])]
    return max(candidates, key=lambda k: linked_ids.is_in(table.column(k)).sum())


def _keys(header: list[str], node: int, named: Mapping[str, int]) -> list[tuple[int, str]]:
    """The attribute in each column. A column that the user names takes the place of any other."""
    taken = [_OF_FIELD[field] for field in named]
    return [(k, field) for field, k in named.items()] + [
        (k, f"topic {heading}" if heading.isdigit() else heading)
        for k, heading in enumerate(header)
        if heading
        and k not in named.values()
        and (k != node or _NAME.fullmatch(keyword(heading)))
        and not any(pattern.fullmatch(keyword(heading)) for pattern in taken)
    ]
