"""Which columns of a topic table hold the node, its name, the topic and the weights."""

import re
from dataclasses import dataclass, replace

import polars as pl

from .edge_columns import WEIGHT_WORDS
from .numbers import is_number
from .reports import Layout, quoted
from .table import Table, keyword

_NOUN = "(node|vertex|user|author|paper|person|doc|document|item)"
_NODE = re.compile(f"{_NOUN}|{_NOUN}?(id|key)")
_NAME = re.compile(f"({_NOUN}|full|display)?(name|label|title)")
_INDEX = re.compile("|unnamed0|index")
_TOPIC = re.compile(
    "(topic|subject|category|field|theme|cluster|community|variable)(id|name|label)?"
)
_WEIGHT = re.compile(
    f"(topic)?({'|'.join(WEIGHT_WORDS)}|importance|share|prob|probability|proportion|gamma|theta)"
)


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


def is_topic_header(row: list[str], below: list[list[str]], linked_ids: pl.Series) -> bool:
    if len(row) < 2:
        return bool(below) and len(below[0]) <= 2 and not is_number(row[0]) and _is_bare(below)
    first, words = keyword(row[0]), [cell for cell in row[1:] if not is_number(cell)]
    if not row[0]:
        return len(words) == len(row) - 1 or _counts_up(row[1:])
    if _NODE.fullmatch(first) or _NAME.fullmatch(first):
        return row[0] not in linked_ids or len(words) == len(row) - 1
    if _counts_up(row):  # pandas and R number the columns that have no names.
        return any(is_number(other[0]) and not other[0].isdigit() for other in below)
    if row[0] in linked_ids or is_number(row[0]):
        return False
    return bool(row[-1] in words and all(words)) or (
        _counts_up(row[1:]) and not any(other[-1].isdigit() for other in below[:3])
    )


def _is_bare(rows: list[list[str]]) -> bool:
    """Whether these are the rows of a table of one topic, with no header of their own."""
    return len(rows[0]) == 1 and is_number(rows[0][0])


def _counts_up(cells: list[str]) -> bool:
    return any(cells == [str(k + start) for k in range(len(cells))] for start in (0, 1))


def find_topic_columns(table: Table, linked_ids: pl.Series) -> TopicColumns:
    header = table.header
    if header is None:
        comment = table.commented_header()
        if len(comment) != table.width or not _NODE.fullmatch(keyword(comment[0])):
            return _without_header(table)
        header = comment
    if len(header) == table.width - 1 and not _NODE.fullmatch(keyword(header[0])):
        header = ["", *header]  # R gives its row names no heading.
    words = [keyword(heading) for heading in header]

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [k for k, word in enumerate(words) if pattern.fullmatch(word)]

    def holds_text(column: int) -> bool:
        return not any(map(is_number, table.column(column)))

    index = [0] if _INDEX.fullmatch(words[0]) else []
    names = [k for k in headed(_NAME) if k == 0 or holds_text(k) or words[k].endswith("name")]
    nodes = [
        k for k in headed(_NODE) if k == 0 or words[k] in ("id", "node", "nodeid") or holds_text(k)
    ]
    topics, weights = headed(_TOPIC), headed(_WEIGHT)
    if topics and weights:
        nodes = headed(_NODE)
    node = (
        nodes[0]
        if nodes
        else max(
            [*index, *names], key=lambda k: linked_ids.is_in(table.column(k)).sum(), default=None
        )
    )
    name = next((k for k in [*names, *nodes] if k != node and (k in names or holds_text(k))), None)
    rest = [k for k in range(len(header)) if k not in (node, name, *index)]

    if topics and (weights or words[topics[0]] == "topic" and len(rest) <= 2 + (node is None)):
        topic = topics[0]
        rest = [k for k in rest if k != topic]
        if node is None:
            node = next((k for k in rest if k not in weights), None)
        rest = [k for k in rest if k != node]
        if node is not None and node != topic:
            weights = (weights or rest)[:1]
            if unused := [header[k] for k in rest if k not in weights]:
                table.remarks.note(f"did not use {quoted(*unused)}.")
            return TopicColumns(header, node, weights, name, topic)
        return TopicColumns(header, None, list(range(1, len(header))))
    if (
        len(header) == 3
        and name is None
        and node in (0, None)
        and (holds_text(1) or weights == [2])
    ):
        return TopicColumns(header, 0, [2], topic=1)
    return TopicColumns(header, node, [k for k in rest if node is not None or k], name)


def _without_header(table: Table) -> TopicColumns:
    headings = [""] * table.width
    second = table.column(1)
    if table.width < 3 or 2 * sum(map(is_number, second)) >= len(second):
        return TopicColumns(headings, None, list(range(1, table.width)))
    if table.width == 3:
        return TopicColumns(headings, 0, [2], topic=1)
    return TopicColumns(headings, 0, list(range(2, table.width)), name=1)
