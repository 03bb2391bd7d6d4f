"""Topic tables: wide (a column a topic), long (`node,topic,weight`), or a bare matrix."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..errors import InputError
from ..network import TopicTable
from ..packed_rows import PackedRows
from ..topic_tables import only_rows, take_rows
from .matrix import find_layout, number_rows
from .numbering import Numbering, fold
from .numbers import Weights, to_floats
from .reports import Layout, Remarks, TopicReport, quoted
from .table import MAX_COLUMNS, Rows, Table
from .topic_columns import TopicColumns, find_topic_columns, is_topic_header

_MAX_OWN_NUMBER = 999


def read_topics(path: Path, linked_ids: pl.Series) -> tuple[TopicTable, TopicReport]:
    """Read a topic table. The network's ids tell a column of numeric ids from one of weights."""
    table = Table(
        path,
        partial(is_topic_header, linked_ids=linked_ids),
        hashtags=linked_ids.str.starts_with("#").any(),
    )
    columns = find_topic_columns(table, linked_ids)
    layout: Layout = "wide" if columns.topic is None else "long"
    blocks = table.rows(len(columns.headings))
    if columns.node is None:
        # A long table may not repeat a node until its second topic, far down.
        seen = list(islice(blocks, None if table.width == 3 else 1))
        cells = pl.concat(rows.cells for rows in seen)
        layout = find_layout(cells, linked_ids, table.remarks, headed=any(columns.headings))
        columns, blocks = columns.laid_out(layout), chain(seen, blocks)
    body = _read_body(blocks, columns, table.remarks)
    if layout == "long":
        topics = _from_long(body, table.remarks)
    else:
        labels = _labels([columns.headings[k] for k in columns.weights], table.remarks)
        if layout == "matrix":
            ids = number_rows(body.lines, linked_ids, table.remarks)
            topics = TopicTable(ids, labels, body.weights)
        else:
            topics = _from_wide(body, labels, table.remarks)
    if fold(topics.ids.tail(1))[0] in ("total", "sum") and topics.ids[-1] not in linked_ids:
        raise table.remarks.fault("this looks like a row of totals. Remove it.", body.lines[-1])
    if not any(block.nnz for _, block in topics.blocks()):
        raise table.remarks.fault("every weight is 0, so no node has a topic.")
    return topics, TopicReport(len(body.lines), layout, table.remarks.skipped, table.remarks.notes)


def check_coverage(table: TopicTable, linked_ids: pl.Series, source: str) -> None:
    """Refuse a table that misses most of the network's linked nodes."""
    check_ids(table.ids, linked_ids, source, "a topic table")


def check_ids(ids: pl.Series, linked_ids: pl.Series, source: str, kind: str) -> None:
    missing = linked_ids.filter(~linked_ids.is_in(ids.implode()))
    if 2 * len(missing) > len(linked_ids):
        strangers = ids.filter(~ids.is_in(linked_ids.implode()))
        examples = strangers if len(strangers) else ids
        raise InputError(
            f"{source}: this looks like {kind} for some other network. It has no row for "
            f"{len(missing):,} of the {len(linked_ids):,} linked nodes, such as "
            f"{quoted(*missing.head(3))}; its own ids are like {quoted(*examples.head(3))}."
        )


@dataclass(frozen=True)
class _Body:
    """A table's rows, in the file's order."""

    lines: NDArray[np.int64]
    ids: pl.Series
    """The distinct ids, which `node` indexes."""
    node: NDArray[np.int32]
    names: pl.Series | None
    """One for each of `ids`."""
    topics: pl.Series
    """A long table's distinct topics, which `topic` indexes."""
    topic: NDArray[np.int32]
    weights: PackedRows

    def by_line(self, labels: list[str]) -> TopicTable:
        """The weights as a table with a row for each line, whatever its node."""
        return TopicTable(pl.Series(self.lines), labels, self.weights)


def _read_body(blocks: Iterable[Rows], columns: TopicColumns, remarks: Remarks) -> _Body:
    nodes, topics, weights = Numbering(), Numbering(), Weights(remarks)
    # These grow in place, so a large table is never held twice.
    lines, node, topic = array("q"), array("i"), array("i")
    named = []

    def read(rows: Rows) -> "csr_array[np.float64]":
        lines.frombytes(rows.lines.tobytes())
        if columns.node is not None:
            numbers = nodes.number(rows.ids(columns.node))
            node.frombytes(numbers.tobytes())
            if columns.name is not None:
                name = rows.cells.to_series(columns.name).str.replace_all(r"\s+", " ") + ""
                named.append(pl.DataFrame({"node": numbers, "name": name, "line": rows.lines}))
        if columns.topic is not None:
            topic.frombytes(topics.number(rows.ids(columns.topic, "topic")).tobytes())
        block = np.ones((len(rows.lines), 1))
        if columns.weights:
            block = weights.read(rows.cells[:, columns.weights], rows.lines)
        positive = block > 0
        place = np.broadcast_to(np.arange(block.shape[1], dtype=np.int32), block.shape)
        starts = np.r_[0, np.cumsum(positive.sum(axis=1))].astype(np.int32)
        return csr_array((block[positive], place[positive], starts), block.shape)

    matrix = PackedRows.of(map(read, blocks), max(len(columns.weights), 1))
    weights.finish()
    ids = nodes.ids
    names = _names(pl.concat(named), ids, remarks) if named else None
    return _Body(
        np.asarray(lines), ids, np.asarray(node), names, topics.ids, np.asarray(topic), matrix
    )


def _names(named: pl.DataFrame, ids: pl.Series, remarks: Remarks) -> pl.Series | None:
    named = named.filter(pl.col("name") != "").unique(
        ["node", "name"], keep="first", maintain_order=True
    )
    for node, name, line in named.filter(~pl.col("node").is_first_distinct()).head(1).rows():
        raise remarks.fault(f"node {quoted(ids[node])} has a second name, {quoted(name)}.", line)
    if named.is_empty():
        return None
    return pl.Series("name", [None] * len(ids), pl.String).scatter(named["node"], named["name"])


def _labels(headings: list[str], remarks: Remarks) -> list[str]:
    if not headings:
        raise remarks.fault("the table has no column of weights.")
    labels = [
        f"topic {heading or k}" if heading.isdigit() or not heading else " ".join(heading.split())
        for k, heading in enumerate(headings)
    ]
    series = pl.Series(labels)
    if series.is_duplicated().any():
        twice = series.filter(series.is_duplicated())[0]
        raise remarks.fault(f"two columns are headed {quoted(twice)}.")
    return labels


def _from_wide(body: _Body, labels: list[str], remarks: Remarks) -> TopicTable:
    rows = body.weights
    if len(body.ids) < len(body.node):
        table, first = body.by_line(labels), np.zeros(len(body.node), bool)
        first[_first_rows(body.node.astype(np.int64), table, body, remarks)] = True
        rows = PackedRows.of(only_rows(table, first), len(labels))
    return TopicTable(body.ids, labels, rows, body.names)


def _from_long(body: _Body, remarks: Remarks) -> TopicTable:
    if len(body.topics) > MAX_COLUMNS:
        raise remarks.fault(f"the table has over {MAX_COLUMNS:,} topics, the limit.")
    labels, numbers = _number_topics(body.topics, remarks)
    topic = numbers[body.topic]
    table = body.by_line(["weight"])
    rows = _first_rows(body.node.astype(np.int64) * len(labels) + topic, table, body, remarks)
    importance = csr_array(
        (table.importance.toarray()[rows, 0], (body.node[rows], topic[rows])),
        shape=(len(body.ids), len(labels)),
    )
    importance.eliminate_zeros()
    return TopicTable(body.ids, labels, importance, body.names)


def _number_topics(spellings: pl.Series, remarks: Remarks) -> tuple[list[str], NDArray[np.int32]]:
    """The topics' labels, and the number of the topic that each spelling stands for."""
    folded = fold(spellings)
    given = to_floats(folded).to_numpy()
    if not (np.abs(given) < 2**53).all() or (given % 1).any():
        return spellings.filter(folded.is_first_distinct()).to_list(), Numbering().number(folded)
    own = np.unique(given)
    if own[0] == 0 and own[-1] <= _MAX_OWN_NUMBER:
        own = np.arange(own[-1] + 1)
    else:
        remarks.note(
            f"topics are numbered from 0, so its topic {own[-1]:.0f} is number {len(own) - 1}."
        )
    return [f"topic {number:.0f}" for number in own], np.searchsorted(own, given).astype(np.int32)


def _first_rows(
    keys: NDArray[np.int64], table: TopicTable, body: _Body, remarks: Remarks
) -> NDArray[np.intp]:
    """The first row for each key, in the file's order. A later one must say the same."""
    ordered = np.sort(keys)  # Many times as fast as finding where each key stands.
    repeated = np.flatnonzero(np.isin(keys, ordered[1:][ordered[1:] == ordered[:-1]]))
    _, first, inverse = np.unique(keys[repeated], return_index=True, return_inverse=True)
    later = first[inverse] != np.arange(len(repeated))
    again, earlier = repeated[later], repeated[first[inverse[later]]]
    for k in (take_rows(table, again) - take_rows(table, earlier)).nonzero()[0][:1]:
        raise remarks.fault(
            f"node {quoted(body.ids[int(body.node[again[k]])])} has another weight for the same "
            f"topic on line {body.lines[earlier[k]]}.",
            body.lines[again[k]],
        )
    remarks.skip(body.lines[again], "the same as an earlier row")
    return np.delete(np.arange(len(keys)), again)
