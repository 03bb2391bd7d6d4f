"""The authors in cells that people have typed or pasted."""

import html
import re
from collections.abc import Callable

import polars as pl

from .bibtex_names import read_names
from .fields import QUOTED_LIST, split_names
from .latex import plain_text

_IRREGULAR = (
    r"[\n{\\(\[\uff0c\uff1b\u3001\u3400-\u9fff\uac00-\ud7af]| [/·•&] |&#?\w+;|;.* (and|AND) "
)
_ACCENT = re.compile(r"\{\\[^{}]*(\{[^{}]*\})?\}|\\\W?\w?\{[^{}]*\}")
_SPACELESS = re.compile(r"[\u3400-\u9fff\uac00-\ud7af]{2,4}")
_WHOLE_NAME = re.compile(r"(?:[a-z]+ )*[^\s,]+, ?[^,]+|[^\s,a-z][^,]* [^\s,a-z][^\s,]*")
_ORGANISATION = re.compile(
    r"(?i)\b(of|for|on|the|group|team|cent(er|re)|institute|society|trust|council|committee"
    r"|consortium|foundation|association|university|department|agency|administration)\b"
)


def split_authors(cells: pl.Series, refuse: Callable[[int, str], Exception]) -> pl.Series:
    """`refuse(row, cause)` makes the error for an ambiguous cell."""
    rows = cells.str.contains(_IRREGULAR).arg_true()
    rows = rows.filter(~cells[rows].str.contains(QUOTED_LIST))
    if len(rows):
        cells = cells.clone().scatter(rows, [_regular(cell.strip()) for cell in cells[rows]])
    return split_names(cells, refuse)


def _regular(cell: str) -> str:
    """The same authors, with nothing but semicolons, bars, commas or "and" between them."""
    cell = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), cell)
    if "{" in _ACCENT.sub("", cell):
        return ";".join(read_names(cell.replace("|", ";"))) + ";"
    if "\\" in cell:
        cell = plain_text(cell)
    if re.fullmatch(r"\[[^\[\]]*\]", cell):
        cell = cell[1:-1]
    # An affiliation's commas part nobody.
    cell = re.sub(r"\([^()]*\)", lambda found: re.sub("[,;]", "", found[0]), cell)
    cell = re.sub(r"[\uff1b\u3001]| [/·•] ", ";", cell.replace("\uff0c", ","))
    parts = re.split(r"\s*[,;\n]\s*", cell)
    if all(map(_SPACELESS.fullmatch, parts)):
        return ";".join(parts)
    if ";" in cell:
        return _without_last_and(cell)
    if "|" in cell or re.search(r"(?i)\s(and|&)\s", cell):
        return cell
    lines = [line.strip() for line in cell.split("\n") if line.strip()]
    return ";".join(lines) if all(map(_WHOLE_NAME.fullmatch, lines)) else cell


def _without_last_and(cell: str) -> str:
    """Three people wrote "A; B and C", unless B and C make one organisation."""
    before, _, last = cell.rpartition(";")
    two = re.split(r"(?i)(?:^|,?\s+)(?:and|&)\s+", last.strip())
    people = len(two) == 2 and all(_WHOLE_NAME.fullmatch(name) for name in two if name)
    if not people or _ORGANISATION.search(last):
        return cell
    return ";".join([before, *filter(None, two)])
