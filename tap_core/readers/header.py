"""Where a table starts: which leading rows are a title, and which one is its header."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto

from .numbers import is_number

MAX_TITLE_LINES = 20


class Header(Enum):
    """Why a row is taken for a header."""

    NAMED = auto()
    """It holds headings that the reader knows."""
    LIKELY = auto()
    """It is unlike the rows below it."""


HeaderTest = Callable[[list[str], list[list[str]]], Header | None]
"""Judges a row, given the rows below it."""


def keyword(heading: str) -> str:
    """A heading without its case, punctuation or unit: `Node_ID` is `nodeid`."""
    return re.sub(r"\(.*\)$|[\W_]", "", heading[:200].casefold())


def named_columns(row: list[str], named: Mapping[str, str]) -> dict[str, int]:
    """For each field whose heading the user has named, its column if this row has it."""
    found = {}
    for field, name in named.items():
        alike = (k for k, heading in enumerate(row) if keyword(heading) == (keyword(name) or None))
        if (place := row.index(name) if name in row else next(alike, None)) is not None:
            found[field] = place
    return found


def find_header(
    rows: list[list[str]], width: int, test: HeaderTest
) -> tuple[int, list[str] | None]:
    """How many rows stand above the table, and its header."""
    verdicts = []
    for k, row in enumerate(rows[:MAX_TITLE_LINES]):
        below = rows[k + 1 :]
        verdict = test(row, below)
        if verdict is Header.NAMED:
            return k, row
        verdicts.append(verdict)
        if verdict is None and _is_data(row, below, width):
            break
    # With no known heading to go by, only a row that cannot be part of the table is a title.
    for k, (row, verdict) in enumerate(zip(rows, verdicts, strict=False)):
        if verdict and (len(row) >= width or not any(verdicts[k + 1 : k + 2])):
            return k, row
        if len(row) == width and all(row[:2]):
            return k, None
        if not (sum(map(bool, row)) == 1 or any(verdicts[k:]) or _is_prose(row, rows[k + 1 :])):
            return k, None
    return len(verdicts), None


def _is_data(row: list[str], below: list[list[str]], width: int) -> bool:
    if len(row) == width > 2 and is_number(row[-1]):
        return True
    return len(row) > 1 and any(cell and cell in other[:2] for cell in row[:2] for other in below)


def _is_prose(row: list[str], below: list[list[str]]) -> bool:
    """Words above a table of nothing but numbers."""
    numbers = sum(all(map(is_number, other)) for other in below)
    return 2 * numbers > len(below) and not any(map(is_number, row[:2]))
