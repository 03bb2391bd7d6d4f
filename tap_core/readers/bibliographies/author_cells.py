"""The authors in cells that people have typed or pasted."""

import re
from collections.abc import Callable

import polars as pl

from ...identity.commas import between_commas, has_initials, names_in
from ...identity.names import without_asides
from ...text.escapes import plain_text, unescaped
from ..reports import quoted
from .bibtex_names import read_names
from .lists import QUOTED_LIST, split_list

_IRREGULAR = (
    r"[\n{\\(\[\uff0c\uff1b\u3001\u3400-\u9fff\uac00-\ud7af]| [/·•&] |&#?\w+;|;.* (and|AND) "
)
_AND = re.compile(r",? (?:and|&) ", re.IGNORECASE)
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
    return _split(cells, refuse)


def split_at_commas(cells: pl.Series) -> pl.Series:
    """Of a source that is known to put commas between people."""
    found = pl.Series([cell and "\0".join(names_in(cell)) for cell in cells], dtype=pl.String)
    return found.replace("", None).str.split("\0").fill_null([])


def _split(cells: pl.Series, refuse: Callable[[int, str], Exception]) -> pl.Series:
    """Whether a comma stands between people or inside a name is judged from all the cells."""
    lists = split_list(cells.str.replace_all(r";\s+and\s", "; "))
    whole = ~cells.str.contains(rf"[;|]|^\s*[\[{{]|{QUOTED_LIST}").fill_null(True)
    rows = (whole & cells.str.contains(r"(?i),|\s(and|&)\s")).arg_true()
    if rows.is_empty():
        return lists
    groups = [
        [between_commas(group) for group in _AND.split(" ".join(cell.split()))]
        for cell in cells[rows]
    ]
    parts = [group for cell in groups for group in cell]
    inside = lists.filter(~whole).explode().str.contains(",", literal=True).any() or any(
        len(group) == 2 and " " not in group[0] for group in parts
    )
    between = any(len(group) > 2 for group in parts) or any(
        len(cell) > 1 and len(cell[0]) > 1 and len(cell[-1]) == 1 for cell in groups
    )
    if not (inside or between):
        # Few people have two family names and two given names, and no half stands alone.
        pairs = {tuple(group) for group in parts if len(group) == 2}
        alone = {*lists.explode().str.strip_chars()}
        between = len(pairs) > 1 or any(part in alone for pair in pairs for part in pair)

    def names(row: int, group: list[str]) -> list[str]:
        if len(group) < 2 or all(map(has_initials, group)):
            return group
        full = all(" " in part or part.lower() == "others" for part in group)
        if len(group) == 2 and (not full or (inside and not between)):
            return [", ".join(group)]
        if len(group) == 2 and not (between and not inside):
            raise refuse(row, _ambiguous(group))
        if 2 * sum(" " in part for part in group) <= len(group):
            raise refuse(row, _ambiguous(group))
        return group

    found = [
        "\0".join(name for group in cell for name in names(row, group))
        for row, cell in zip(rows, groups, strict=True)
    ]
    split = cells.clone().scatter(rows, found).str.split("\0")
    chosen = pl.repeat(False, len(cells), eager=True).scatter(rows, True)
    return split.zip_with(chosen, lists)


def _ambiguous(parts: list[str]) -> str:
    return (
        f"holds {quoted(', '.join(parts))}, where a comma may stand between people or inside a "
        "name. End each name with `;`."
    )


def _regular(cell: str) -> str:
    """The same authors, with nothing but semicolons, bars, commas or "and" between them."""
    cell = unescaped(cell)
    if "{" in _ACCENT.sub("", cell):
        return ";".join(read_names(cell.replace("|", ";"))) + ";"
    if "\\" in cell:
        cell = plain_text(cell)
    if re.fullmatch(r"\[[^\[\]]*\]", cell):
        cell = cell[1:-1]
    cell = re.sub(r"\(\d+([,;] ?\d+)+\)", "", without_asides(cell))  # Numbered affiliations too.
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
