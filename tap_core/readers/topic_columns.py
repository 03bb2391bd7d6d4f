"""Which columns of a topic table hold the node, its name, the topic and the weights."""

import re
from dataclasses import dataclass, replace

import polars as pl

from .edge_columns import WEIGHT_WORDS
from .header import Header, keyword
from .node_attributes import NODE, NOUN
from .numbers import is_number
from .reports import Layout, quoted
from .table import Table

_NAME = re.compile(f"({NOUN}|full|display)?(name|label|title)")
_INDEX = re.compile("|unnamed0|index")
_TOPIC = re.compile(
    "(topic|subject|category|field|theme|cluster|community|variable)(id|name|label)?"
)
_WEIGHT = re.compile(
    f"(topic)?({'|'.join(WEIGHT_WORDS)}|importance|share|prob|probability|proportion|gamma|theta)"
)
_FAILED_NUMBER = re.compile(r"n/?a|null|none|#.*|[\W\d]*", re.IGNORECASE)


@dataclass(frozen=True)
class TopicColumns:
    headings: list[str]
    """One for each column; "" where there is none."""
    node: int | None
    """None if only the whole first column can tell whether it holds ids or weights."""
    weights: list[int]
    name: int | None = None
    topic: int | None = None
    """Set for a long table."""

    def laid_out(self, layout: Layout) -> "TopicColumns":
        if layout == "long":
            return TopicColumns(self.headings, 0, [2], topic=1)
        if layout == "wide":
            return replace(self, node=0)
        return replace(self, weights=[0, *self.weights])


def is_topic_header(row: list[str], below: list[list[str]], linked_ids: pl.Series) -> Header | None:
    if len(row) < 2:
        return None
    first, rest = row[0], row[1:]
    mostly_words = 2 * sum(bool(cell) and not is_number(cell) for cell in rest) > len(rest)
    if not first or NODE.fullmatch(keyword(first)) or _NAME.fullmatch(keyword(first)):
        if mostly_words or (_counts_up(rest) and first not in linked_ids):
            return Header.NAMED if first or len(rest) > 1 else Header.LIKELY
        likely = bool(first) and first not in linked_ids
    elif _counts_up(row):  # pandas numbers the columns that have no names.
        likely = any(is_number(other[0]) and not other[0].isdigit() for other in below)
    elif is_number(first) or first in linked_ids:
        likely = False
    elif _counts_up(rest):
        likely = len(rest) > 1 and not all(other[-1].isdigit() for other in below)
    else:
        likely = mostly_words and not is_number(row[-1])
    return Header.LIKELY if likely else None


def is_long_header(header: list[str]) -> bool:
    return bool(_headed(_TOPIC, header) and _headed(_WEIGHT, header))


def _counts_up(cells: list[str]) -> bool:
    return any(cells == [str(k + start) for k in range(len(cells))] for start in (0, 1))


def find_topic_columns(table: Table, linked_ids: pl.Series) -> TopicColumns:
    header = table.header
    if header is None:
        header = table.commented_header()
        if len(header) != table.width or not NODE.fullmatch(keyword(header[0])):
            return _without_header(table)
    if len(header) == table.width - 1 and not NODE.fullmatch(keyword(header[0])):
        header = ["", *header]  # R gives its row names no heading.
    node, name = _node_and_name(table, header, linked_ids)
    index = _headed(_INDEX, header[:1])
    rest = [k for k in range(len(header)) if k not in (node or 0, name, *index)]
    topic = _topic_column(table, header, rest)
    if topic is None:
        weights = [k for k in rest if not _holds_text(table, k)] or rest
    else:
        rest.remove(topic)
        weights = ([k for k in _headed(_WEIGHT, header) if k in rest] or rest)[:1]
        node = node or 0
        if not _TOPIC.fullmatch(keyword(header[topic])):
            table.remarks.note(f"took the values of the column {quoted(header[topic])} for topics.")
    if unused := [header[k] for k in sorted({*rest} - {*weights})]:
        table.remarks.note(f"did not use the column {quoted(*unused)}.")
    return TopicColumns(header, node, weights, name, topic)


def _topic_column(table: Table, header: list[str], rest: list[int]) -> int | None:
    """Which of the remaining columns names topics, if the table is a long one."""
    topics = [k for k in _headed(_TOPIC, header) if k in rest]
    weights = [k for k in _headed(_WEIGHT, header) if k in rest]
    if topics and weights:
        return topics[0]
    if len(rest) == 2 and (_holds_text(table, rest[0]) or weights == rest[1:]):
        return rest[0]
    plain = (k for k in topics if keyword(header[k]) == "topic" or _holds_text(table, k))
    return next(plain, None) if len(rest) <= 2 else None


def _node_and_name(
    table: Table, header: list[str], linked_ids: pl.Series
) -> tuple[int | None, int | None]:
    # Further right, `paper` or `label` over numbers may well be a topic.
    is_long = is_long_header(header)
    nodes, names = (
        [
            k
            for k in _headed(pattern, header)
            if k == 0
            or is_long
            or keyword(header[k]).endswith(("id", "node", "name"))
            or _holds_text(table, k)
        ]
        for pattern in (NODE, _NAME)
    )
    candidates = nodes or ([0, *names] if names else _headed(_INDEX, header[:1]))
    node = max(candidates, key=lambda k: linked_ids.is_in(table.column(k)).sum(), default=None)
    names += [k for k in nodes if _holds_text(table, k)]
    return node, next((k for k in names if k != node), None)


def _headed(pattern: re.Pattern[str], header: list[str]) -> list[int]:
    return [k for k, heading in enumerate(header) if pattern.fullmatch(keyword(heading))]


def _holds_text(table: Table, column: int) -> bool:
    """Words, and not just a missing or mistyped number."""
    cells = table.column(column)
    return not any(map(is_number, cells)) and not all(map(_FAILED_NUMBER.fullmatch, cells))


def _without_header(table: Table) -> TopicColumns:
    headings = [""] * table.width
    second = table.column(1)
    if table.width < 3 or 2 * sum(map(is_number, second)) >= len(second):
        return TopicColumns(headings, None, list(range(1, table.width)))
    if table.width == 3:
        return TopicColumns(headings, 0, [2], topic=1)
    return TopicColumns(headings, 0, list(range(2, table.width)), name=1)
