"""Delimited text whose cells may be long and span lines, as those about papers do."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

import numpy as np
import polars as pl

from ..cells import UNCLOSED
from ..reports import Remarks
from ..text import BLOCK_LENGTH, Block, open_text

LINES_TO_HEADER = 30

Rows = list[tuple[int, list[str]]]
Mend = Callable[[Rows], list[list[str]]]
"""Makes rows that are longer than the header fit it."""

csv.field_size_limit(2**26)  # One paper's references can run to megabytes.


def leading_rows(start: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each line that could be the header, by itself, so that a quote in a title does no harm."""
    filled = (each for each in enumerate(start.split("\n"), 1) if each[1].strip(" \t,;|"))
    for line, text in islice(filled, LINES_TO_HEADER):
        yield line, _row(text, separator)


def read_body(
    header: int, separator: str, width: int, quotes: bool, mend: Mend, remarks: Remarks
) -> pl.DataFrame:
    """The `line` of each row below the `header`'s, and its cells in columns named by number."""
    names = [str(column) for column in range(width)]
    data, last = _below(header, separator.join(names), remarks)
    if not quotes or _is_regular(data, separator):
        with suppress(pl.exceptions.ComputeError):  # Some rows are too long.
            cells = pl.read_csv(
                data,
                separator=separator,
                quote_char='"' if quotes else None,
                infer_schema=False,
                empty_string_is_null=False,
            )
            spans = pl.lit(1, pl.Int64)
            if last - header > len(cells):
                spans += pl.sum_horizontal(pl.all().str.count_matches("\n", literal=True))
            cells = cells.with_columns(line=spans)
            return cells.with_columns(line=header + 1 + pl.col("line").cum_sum() - pl.col("line"))

    rows = _split(Block(header + 1, data.decode().partition("\n")[2]), separator, quotes, remarks)
    cells_of_rows = mend(rows) if any(len(row) > width for _, row in rows) else [r for _, r in rows]
    columns = {
        name: pl.Series([row[k] if k < len(row) else "" for row in cells_of_rows], dtype=pl.String)
        for k, name in enumerate(names)
    }
    return pl.DataFrame({**columns, "line": pl.Series([line for line, _ in rows], dtype=pl.Int64)})


def _below(header: int, new_header: str, remarks: Remarks) -> tuple[bytes, int]:
    """The rows under a new header, and their last line. In blocks, to hold them only once."""
    data, line = io.BytesIO(), header + 1
    data.write(f"{new_header}\n".encode())
    with open_text(remarks) as stream:
        for _ in range(header):
            stream.readline()
        while text := stream.read(BLOCK_LENGTH):
            data.write(Block(line, text).encode(remarks))
            line += text.count("\n")
    data.write(b"\n")
    return data.getvalue(), line


def _row(text: str, separator: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _is_regular(data: bytes, separator: str) -> bool:
    """Whether quotes stand only around whole cells. Polars misplaces rows otherwise."""
    if b'"' not in data:
        return True
    text = np.frombuffer(data, np.uint8)
    quotes = np.flatnonzero(text == ord('"'))
    outside = np.concatenate([text[quotes[::2] - 1], text[quotes[1::2] + 1]])
    return len(quotes) % 2 == 0 and bool(np.isin(outside, list(f'"\n{separator}'.encode())).all())


def _split(body: Block, separator: str, quotes: bool, remarks: Remarks) -> Rows:
    # The csv module takes no padding after a closing quote.
    padded = rf'(?<=[^"]") +(?=\n|{re.escape(separator)})'
    reader = csv.reader(
        io.StringIO(re.sub(padded, "", body.text) if '" ' in body.text else body.text),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
    )
    rows, line = [], body.line
    try:
        for row in reader:
            if any(row):
                rows.append((line, row))
            line = body.line + reader.line_num
    except csv.Error:
        if quotes and separator == "\t":  # Many programs quote nothing between tabs.
            return _split(body, separator, False, remarks)
        raise remarks.fault(f"a {UNCLOSED}", line) from None
    return rows
