"""A table as people save or type it: comments, a title, perhaps a header, then rows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from statistics import mode

import numpy as np
import polars as pl
from numpy.typing import NDArray

from . import sheets
from .cells import SPACES, find_separator, split_block, split_rows, without_empty_rows
from .header import HeaderTest, find_header
from .numbering import composed, may_be_decomposed
from .numbers import is_number
from .parquet_cells import as_cells, read_plain_columns
from .reports import Remarks
from .text import Block, read_blocks

MAX_COLUMNS = 10_000
MAX_ID_BYTES = 4_000  # Neo4j's index takes keys of up to about 8 kB.
MISSING = ["", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null"]
"""What R, pandas and spreadsheets write for no value."""

_SAMPLE_LINES = 200
_HEAD = re.compile(rf"(?:[\s,;|]*+.*\n){{1,{10 * _SAMPLE_LINES}}}")  # A row may take several lines.
_CELLS_A_BLOCK = 500_000
_EMPTY = "the file is empty, or holds only comments."
_NO_ROWS = "the file has a header or a title, but no rows."
_SPREADSHEET_ERROR = r"N/A|DIV/0!|(VALUE|REF|NUM|NULL)!|NAME\?"


def check_id_sizes(
    ids: pl.Series, lines: NDArray[np.int64] | pl.Series, remarks: Remarks, role: str = "node"
) -> None:
    size = ids.str.len_bytes().to_numpy()
    for row in np.flatnonzero((size == 0) | (size > MAX_ID_BYTES))[:1].tolist():
        cause = "is missing: the row is too short, or a field is empty"
        if size[row]:
            cause = f"is over the limit of {MAX_ID_BYTES:,} bytes"
        raise remarks.fault(f"the {role} {cause}.", lines[row])


@dataclass(frozen=True)
class Rows:
    """Some consecutive rows of a table, as text."""

    lines: NDArray[np.int64]
    cells: pl.DataFrame
    remarks: Remarks
    may_hold_breaks: bool
    may_be_decomposed: bool

    def ids(self, column: int, role: str = "node") -> pl.Series:
        ids = self.cells.to_series(column)
        check_id_sizes(ids, self.lines, self.remarks, role)
        if self.may_hold_breaks:
            broken = ids.str.contains("\n", literal=True)
            self.refuse(broken, f"the {role} holds a line break. Is a quote not closed?")
        return composed(ids) if self.may_be_decomposed else ids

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
    line: int
    """Where they start."""
    comments: str
    """Those above them."""

    def __init__(self, path: Path, is_header: HeaderTest, *, hashtags: bool = False) -> None:
        """With `hashtags`, ids are known to start with #, so such a line is not a comment."""
        self.remarks = Remarks(path)
        kind = sheets.kind_of(path)
        self._typed = read_plain_columns(self.remarks) if kind == "parquet" else None
        if self._typed is not None:
            self._open_typed(self._typed)
            return
        self._blocks = sheets.read_blocks(self.remarks) if kind else read_blocks(self.remarks)
        block, lines = self._first_content()
        declared = re.match(r'"?sep=([\t;|, :])"?[\s,;]*$', lines[0], re.IGNORECASE)
        if declared:
            block = Block(block.line, block.text.replace(lines[0], "", 1))
        content = [line for line in lines if line[0] not in "#%`"] or lines
        self._separator = "," if kind else declared[1] if declared else find_separator(content)
        self._learn_comments(lines, hashtags)
        self._find_start(block, is_header)

    def column(self, column: int) -> list[str]:
        """The sample's cells in one column, where they are not empty."""
        return [row[column] for row in self.sample if column < len(row) and row[column]]

    def commented_header(self) -> list[str]:
        """The last comment above the rows, split as they are: SNAP and NumPy put headers there."""
        last = self.comments.rpartition("\n")[2]
        text = last.lstrip("#% \t").encode(errors="replace").decode()
        cells = next(self._split(Block(self.line, text)), (0, []))[1]
        return cells if len(cells) == self.width else text.split()

    def rows(self, width: int) -> Iterator[Rows]:
        empty = True
        for rows in (
            self._text_rows(width) if self._typed is None else self._typed_rows(self._typed)
        ):
            if len(rows.lines):
                empty = False
                yield rows
        if empty:
            raise self.remarks.fault(_NO_ROWS)

    def _open_typed(self, table: pl.DataFrame) -> None:
        """Parquet has a header, and neither a title nor comments. Its first row is line 2."""
        if table.is_empty():
            raise self.remarks.fault(_NO_ROWS)
        self.header = [heading.strip() for heading in table.columns]
        self._refuse_wide([self.header])
        self.sample = list(map(list, as_cells(table.head(_SAMPLE_LINES)).rows()))
        self.width, self.line, self.comments = table.width, 2, ""

    def _typed_rows(self, table: pl.DataFrame) -> Iterator[Rows]:
        step = max(_CELLS_A_BLOCK // table.width, 1)
        for start in range(0, len(table), step):
            lines, cells = without_empty_rows(self.line + start, as_cells(table.slice(start, step)))
            texts = (k for k, kind in enumerate(table.dtypes) if not kind.is_numeric())
            data = b"".join(cells[:, k].str.join("").cast(pl.Binary).item() for k in texts)
            yield Rows(lines, cells, self.remarks, b"\n" in data, may_be_decomposed(data))

    def _text_rows(self, width: int) -> Iterator[Rows]:
        blocks = (self._without_comments(block) for block in self._blocks)
        for block in chain([self._body], blocks):
            data, columns = block.encode(self.remarks), self._margin + width
            lines, cells = split_block(data, block.line, self._separator, columns, self.remarks)
            doubts = b'"' in data and len(lines) < data.count(b"\n"), may_be_decomposed(data)
            rows = Rows(lines, cells[:, self._margin :], self.remarks, *doubts)
            for column in cells[:, : self._margin]:
                rows.refuse(column != "", "the row starts further left than the table does.")
            yield self._without_headers(rows)

    def _refuse_wide(self, rows: Iterable[list[str]]) -> None:
        if any(len(row) > MAX_COLUMNS + 2 for row in rows):  # Beside an id and a name.
            raise self.remarks.fault(f"the table has over {MAX_COLUMNS:,} columns, the limit.")

    def _learn_comments(self, lines: list[str], hashtags: bool) -> None:
        mark = r" \t" if self._separator == SPACES else re.escape(self._separator)
        tagged = re.compile(rf'(#?[^#%\s][^{mark}]*[{mark}] *"?|")#\w')
        not_comment = r"\w" if hashtags or any(map(tagged.match, lines)) else _SPREADSHEET_ERROR
        indent = " *" if self._separator == "\t" else r"[ \t]*"
        self._comment = re.compile(rf"\n{indent}(%|```|#(?!{not_comment})).*")
        self._row_like = re.compile(rf"\s*[#%]\w.*[{mark}]")

    def _find_start(self, block: Block, is_header: HeaderTest) -> None:
        clean = self._without_comments(block)
        head = Block(clean.line, first[0] if (first := _HEAD.match(clean.text)) else "")
        found = list(islice(self._split(head), _SAMPLE_LINES))
        if not found:
            raise self.remarks.fault(_EMPTY)
        self._refuse_wide(row for _, row in found)
        # A spreadsheet's table need not start in column A.
        margins = [[*map(bool, row)].index(True) for _, row in found if sum(map(bool, row)) > 1]
        self._margin = min(margins) if len(margins) > 1 else 0
        rows = [row[self._margin :] or row for _, row in found]

        titles, self.header = find_header(rows, mode(map(len, rows[len(rows) // 2 :])), is_header)
        self.remarks.skip([line for line, _ in found[:titles]], "a title above the table")
        start = titles + (self.header is not None)
        self.sample = rows[start:]
        if not self.sample:
            raise self.remarks.fault(_NO_ROWS)
        self.width, self.line = mode(map(len, self.sample)), found[start][0]
        above = self.line - block.line
        self._body = Block(self.line, clean.text.split("\n", above)[-1])
        comments = self._comment.finditer("\n".join(["", *block.text.split("\n", above)[:-1]]))
        self.comments = "".join(comment[0] for comment in comments)

    def _first_content(self) -> tuple[Block, list[str]]:
        """The first block that holds more than comments, and a sample of its lines."""
        for block in self._blocks:
            content = re.finditer(
                r"^ *+(?!\t*[#%][ #%\t])(?=.*[^\s,;|]).+", block.text, re.MULTILINE
            )
            if lines := [match[0].lstrip(" ") for match in islice(content, _SAMPLE_LINES)]:
                return block, lines
        raise self.remarks.fault(_EMPTY)

    def _split(self, block: Block) -> Iterator[tuple[int, list[str]]]:
        return split_rows(block, self._separator, self.remarks, strict=False)

    def _without_comments(self, block: Block) -> Block:
        if not any(mark in block.text for mark in "#%`"):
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
        if is_number(self.header[0]):
            return rows
        same = (pl.nth(k) == heading for k, heading in enumerate(self.header[:3]))
        repeated = rows.cells.select(pl.all_horizontal(same)).to_series().to_numpy()
        if not repeated.any():
            return rows
        self.remarks.skip(rows.lines[repeated], "the header again")
        return replace(rows, lines=rows.lines[~repeated], cells=rows.cells.filter(~repeated))
