"""Lines into cells: which separator a table uses, and splitting by it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .numbers import is_number
from .quoting import PADDING, inspect
from .reports import Remarks
from .text import Block

SPACES = " "
"""As a separator: any run of spaces and tabs."""
UNCLOSED = (
    'quote is not closed at the end of its cell. Inside a quoted cell, write each quote twice ("").'
)
SEPARATORS = "\t;|,"  # Those least likely inside a cell come first.
_MAX_EMPTY_CELLS = 50  # At the end of a row.


def find_separator(lines: list[str]) -> str:
    """Judged mostly by the last of these lines, since the first may be a title."""
    bare = [re.sub(r'"[^"]*"', "x", line).strip() for line in lines]
    body = bare[len(bare) // 2 :]
    common = [mark for mark in SEPARATORS if 2 * sum(mark in line for line in body) >= len(body)]
    if len(common) > 1 and all(re.search(r"[;|,] *\t|\t *[;|,]", line) for line in body):
        common = [mark for mark in common if mark != "\t"]
    if not common:
        return SPACES
    mark = max(common, key=lambda m: len(list(takewhile(lambda line: m in line, bare[::-1]))))
    if mark == "," and all(map(_has_only_decimal_commas, body)):
        return SPACES
    return SPACES if mark == "\t" and _mixes_tabs_and_spaces(bare) else mark


def _has_only_decimal_commas(line: str) -> bool:
    words = line.split()
    if len(words) == 2:
        return all(map(is_number, words)) or words[1].startswith("0,")
    return len(words) > 2 and all(is_number(word) for word in words if "," in word)


def _mixes_tabs_and_spaces(lines: list[str]) -> bool:
    lines = [line for line in lines if len(line.split()) > 1]
    words = {len(line.split()) for line in lines}
    cells = {line.count("\t") + 1 for line in lines}
    if len(words) > 1 or cells == words:
        return False
    return max(cells) >= max(words) or all(map(is_number, lines[-1].split()))


def split_rows(
    block: Block, separator: str, remarks: Remarks, *, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its line number, and without its trailing empty cells."""
    text = block.encode(remarks).decode()
    if separator == SPACES:
        text = text.replace("\t", " ")
    elif '"' in text:
        # The csv module takes no padding around quotes, other than spaces before them.
        mark, pad = re.escape(separator), " " if separator == "\t" else r"[ \t]"
        cell = rf'(^|{mark}){pad}*+("(?:[^"]|"")*+"){pad}*+(?={mark}|$)'
        text = re.sub(cell, r"\1\2", text, flags=re.MULTILINE)
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = block.line
    try:
        for row in reader:
            cells = [cell.strip(PADDING) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells
            line = block.line + reader.line_num
    except csv.Error as error:
        cause = "a cell is too long, or a" if "limit" in str(error) else "a"
        raise remarks.fault(f"{cause} {UNCLOSED}", line) from None


def split_block(
    data: bytes, line: int, separator: str, width: int, remarks: Remarks
) -> tuple[NDArray[np.int64], pl.DataFrame]:
    """The line numbers and cells of the rows that are not empty. A missing cell is ""."""
    if separator == SPACES and b'"' not in data:
        data = _squeeze(data)
    regular, padded = inspect(data, separator)
    if separator == SPACES and b'"' in data:  # Runs of spaces have not been squeezed.
        regular = regular and not any(run in b"\n" + data for run in (b"  ", b"\t", b"\n "))
    cells = _split_quickly(data, separator, width) if regular else None
    if cells is None:
        return _tabulate(split_rows(Block(line, data.decode()), separator, remarks), width, remarks)
    if padded:
        cells = cells.select(pl.all().str.strip_chars(PADDING))
    return without_empty_rows(line, cells)


def without_empty_rows(line: int, cells: pl.DataFrame) -> tuple[NDArray[np.int64], pl.DataFrame]:
    """The line numbers and cells of the other rows, given the line of the first."""
    filled = cells.select(pl.any_horizontal(pl.all() != "")).to_series()
    return line + np.flatnonzero(filled.to_numpy()), cells.filter(filled)


def _squeeze(data: bytes) -> bytes:
    data = data.replace(b"\t", b" ")
    while b"  " in data:
        data = data.replace(b"  ", b" ")
    return data.replace(b"\n ", b"\n").replace(b" \n", b"\n").lstrip(b" ")


def _split_quickly(data: bytes, separator: str, width: int) -> pl.DataFrame | None:
    """A row for each line; None for long rows, which Polars cannot place."""
    if width > 4 and data.count(b"\n") * width > 4 * len(data):
        return None  # Mostly empty lines, each of which would take a whole row of memory.
    names = [str(column) for column in range(width + 1)]  # One more, for a trailing separator.
    try:
        cells = pl.read_csv(
            separator.join(names).encode() + b"\n" + data,
            separator=separator,
            infer_schema=False,
            empty_string_is_null=False,
            truncate_ragged_lines=False,
        )
    except pl.exceptions.PolarsError:
        return None
    overflow = cells[:, -1].filter(cells[:, -1] != "")
    return None if (overflow.str.strip_chars(PADDING) != "").any() else cells[:, :-1]


def _tabulate(
    rows: Iterable[tuple[int, list[str]]], width: int, remarks: Remarks
) -> tuple[NDArray[np.int64], pl.DataFrame]:
    lines: list[int] = []
    flat: list[str] = []
    for line, cells in rows:
        if not width - _MAX_EMPTY_CELLS <= len(cells) <= width:
            advice = " Put quotes around a value that holds the separator." * (len(cells) > width)
            cause = f"the row has {len(cells)} fields where the table has {width}.{advice}"
            raise remarks.fault(cause, line)
        lines.append(line)
        flat += cells + [""] * (width - len(cells))
    columns = {str(k): pl.Series(flat[k::width], dtype=pl.String) for k in range(width)}
    return np.array(lines, dtype=np.int64), pl.DataFrame(columns)
