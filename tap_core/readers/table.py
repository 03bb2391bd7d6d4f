"""A text table as people save or type it: comments, a title, perhaps a header, then rows."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from statistics import mode

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .cells import SPACES, find_separator, split_block, split_rows
from .numbers import is_number
from .reports import Remarks
from .text import Block, read_blocks

MAX_COLUMNS = 10_000
MAX_ID_BYTES = 4_000  # Neo4j's index takes keys of up to about 8 kB.

_SAMPLE_LINES = 200
_MAX_TITLE_LINES = 20
_SPREADSHEET_ERROR = r"N/A|DIV/0!|(VALUE|REF|NUM|NULL)!|NAME\?"

HeaderTest = Callable[[list[str], list[list[str]]], bool]
"""Whether a row names the columns of the rows below it."""


def keyword(heading: str) -> str:
    """A heading without its case, punctuation or unit: `Node_ID` is `nodeid`."""
    return re.sub(r"\(.*\)$|[\W_]", "", heading.casefold())


@dataclass(frozen=True)
class Rows:
    """Some consecutive rows of a table, as text."""

    lines: NDArray[np.int64]
    cells: pl.DataFrame
    remarks: Remarks
    has_quotes: bool

    def ids(self, column: int, role: str = "node") -> pl.Series:
        ids = self.cells.to_series(column)
        size = ids.str.len_bytes()
        self.refuse(size == 0, f"the {role} is missing: the row is too short, or a field is empty.")
        self.refuse(size > MAX_ID_BYTES, f"the {role} is over the limit of {MAX_ID_BYTES:,} bytes.")
        if self.has_quotes:
            broken = ids.str.contains("\n", literal=True)
            self.refuse(broken, f"the {role} holds a line break. Is a quote not closed?")
        return ids

    def refuse(self, faulty: pl.Series, cause: str) -> None:
        if faulty.any():
            raise self.remarks.fault(cause, self.lines[faulty.arg_true()[0]])


class Table:
    """Opening a table reads its start; `rows` then streams all of it, once."""

    header: list[str] | None
    sample: list[list[str]]
    """The first rows of data, without their trailing empty cells."""
    width: int
    """How many cells most of those have."""

    def __init__(self, path: Path, is_header: HeaderTest, *, hashtags: bool = False) -> None:
        """With `hashtags`, ids are known to start with #, so such a line is not a comment."""
        self.remarks = Remarks(path)
        self._blocks = read_blocks(self.remarks)
        try:
            self._read_start(is_header, hashtags)
        except BaseException:
            self._blocks.close()
            raise

    def column(self, column: int) -> list[str]:
        """The sample's cells in one column, where they are not empty."""
        return [row[column] for row in self.sample if column < len(row) and row[column]]

    def rows(self, width: int) -> Iterator[Rows]:
        if width > MAX_COLUMNS:
            raise self.remarks.fault(f"the table has over {MAX_COLUMNS:,} columns, the limit.")
        blocks = (self._without_comments(block) for block in self._blocks)
        empty = True
        for block in chain([self._body], blocks):
            lines, cells = split_block(block, self._separator, self._margin + width, self.remarks)
            rows = Rows(lines, cells[:, self._margin :], self.remarks, '"' in block.text)
            for column in cells[:, : self._margin]:
                rows.refuse(column != "", "the row starts further left than the table does.")
            rows = self._without_headers(rows)
            if len(rows.lines):
                empty = False
                yield rows
        if empty:
            raise self.remarks.fault("the file has a header, but no rows.")

    def _read_start(self, is_header: HeaderTest, hashtags: bool) -> None:
        block, lines = self._first_content()
        if declared := re.match(r'"?sep=(.)"?[\s,;]*$', lines[0], re.IGNORECASE):
            block = Block(block.line, block.text.replace(lines[0], "", 1))
        if declared and declared[1] in "\t;|, :":
            self._separator = declared[1]
        else:
            self._separator = find_separator([x for x in lines if x[0] not in "#%"] or lines)
        gap = r"[ \t]" if self._separator == SPACES else re.escape(self._separator)
        hashtags |= any(re.match(rf'(#?[^#%\s].*{gap} *"?|")#\w', line) for line in lines)
        word = r"\w" if hashtags else _SPREADSHEET_ERROR
        self._comment = re.compile(rf"\n *(%|#(?!{word})).*")
        self._row_like = re.compile(rf" *[#%]\w.*{gap}")
        clean = self._without_comments(block)
        found = list(islice(self._split(clean), _SAMPLE_LINES))
        if not found:
            raise self.remarks.fault("the file has no rows, only comments or empty lines.")
        margins = [_indent(row) for _, row in found if _filled(row) > 1]
        self._margin = min(margins) if len(margins) > 1 else 0
        rows = [row[self._margin :] or row for _, row in found]
        self.width = mode(len(row) for row in rows[len(rows) // 2 :])

        titles, self.header = _find_header(rows, self.width, is_header)
        self.remarks.skip([line for line, _ in found[:titles]], "a title above the table")
        start = titles + (self.header is not None)
        self.sample = rows[start:]
        if not self.sample:
            raise self.remarks.fault("the file has a header or a title, but no rows.")
        self.width = mode(map(len, self.sample))
        self.line = found[start][0]
        self._body = Block(self.line, clean.text.split("\n", self.line - block.line)[-1])
        above = block.text.split("\n", self.line - block.line)[:-1]
        self.comments = [line.strip() for line in above if line.lstrip().startswith(("#", "%"))]

    def _first_content(self) -> tuple[Block, list[str]]:
        """The first block that holds more than comments, and a sample of its lines."""
        for block in self._blocks:
            content = re.finditer(r"^ *+(?![#%][ #%\t])(?=.*[^\s,;|]).+", block.text, re.MULTILINE)
            if lines := [match[0].lstrip(" ") for match in islice(content, _SAMPLE_LINES)]:
                return block, lines
        raise self.remarks.fault("the file is empty, or holds only comments.")

    def _split(self, block: Block) -> Iterator[tuple[int, list[str]]]:
        return split_rows(block, self._separator, self.remarks, strict=False)

    def commented_header(self) -> list[str]:
        """The last comment above the rows, split as they are: SNAP and NumPy put headers there."""
        text = self.comments[-1].lstrip("#% \t") if self.comments else ""
        cells = next(self._split(Block(self.line, text)), (0, []))[1]
        return cells if len(cells) == self.width else text.split()

    def _without_comments(self, block: Block) -> Block:
        if "#" not in block.text and "%" not in block.text:
            return block
        text = "\n" + block.text
        line, position, row_like = block.line, 0, []
        for comment in self._comment.finditer(text):
            if self._row_like.match(comment[0], 1):
                line += text.count("\n", position, comment.start())
                position = comment.start()
                row_like.append(line)
        self.remarks.skip(row_like, "a comment (put quotes around an id that starts with # or %)")
        return Block(block.line, self._comment.sub("\n", text)[1:])

    def _without_headers(self, rows: Rows) -> Rows:
        """Files that were joined end to end repeat their header."""
        if self.header is None or len(self.header) != rows.cells.width:
            return rows
        if all(map(is_number, self.header[1:])) and is_number(self.header[0]):
            return rows
        same = (pl.nth(k) == heading for k, heading in enumerate(self.header[:3]))
        repeated = rows.cells.select(pl.all_horizontal(same)).to_series().to_numpy()
        if not repeated.any():
            return rows
        self.remarks.skip(rows.lines[repeated], "the header again")
        return replace(rows, lines=rows.lines[~repeated], cells=rows.cells.filter(~repeated))


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _indent(row: list[str]) -> int:
    return next(k for k, cell in enumerate(row) if cell)


def _find_header(
    rows: list[list[str]], width: int, is_header: HeaderTest
) -> tuple[int, list[str] | None]:
    """How many rows stand above the table, and its header."""
    titles, header, unexplained = 0, None, False
    for k, row in enumerate(rows[:_MAX_TITLE_LINES]):
        below = rows[k + 1 :]
        if is_header(row, below) and (header is None or len(row) >= width - 1):
            titles, header, unexplained = k, row, False
        elif header is not None or (len(row) == width and is_number(row[-1])):
            break
        elif _filled(row) == 1 < width or _is_prose(row, below):
            titles += not unexplained
        elif any(row[0] in other[:2] for other in below):
            break
        else:
            unexplained = True
    return titles, header


def _is_prose(row: list[str], below: list[list[str]]) -> bool:
    """Words above a table of nothing but numbers, and not as many as it has columns."""
    numbers = [other for other in below if all(map(is_number, other))]
    return (
        len(numbers) > len(below) / 2
        and len(row) != len(numbers[0])
        and not any(map(is_number, row[:2]))
    )
