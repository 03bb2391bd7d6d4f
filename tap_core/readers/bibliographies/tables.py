"""Papers as a table: delimited text, a workbook or Parquet."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from statistics import mode

import polars as pl

from .. import sheets
from ..cells import SEPARATORS
from ..header import keyword
from ..reports import Remarks, quoted
from ..text import read_start
from . import grid
from .dialects import PLAIN, WEB_OF_SCIENCE
from .headings import Headings, find_headings
from .table_fields import records_of

Found = tuple[Headings, pl.DataFrame]
"""A table's header, and its rows: `line`, and columns named by their numbers."""

_LOOKS = {
    "id": r"^\S+$",
    "doi": r"10\.\d+/",
    "year": r"^[\d\W]*[12]\d{3}\b",
    "title": r"^\D\D\D|\w \w",
    "authors": r"^\D+[ ,]\D+$",
    "abstract": r"(\S+ ){5}",
}


def recognise(path: Path, columns: Mapping[str, str]) -> str | None:
    """The vendor's name, or None if no header speaks of papers."""
    remarks = Remarks(path)
    match sheets.kind_of(path):
        case "parquet":
            headings = find_headings(sheets.read_parquet(remarks, rows=0).columns, columns)
        case "xlsx":
            headings = next((each for each, _ in _in_workbook(remarks, columns)), None)
        case _:
            found = _find_header(read_start(remarks), columns)
            headings = found[0] if found else None
    if columns and not headings:
        wanted = quoted(*columns.values())
        raise remarks.fault(f"no header has every column that --column names: {wanted}.")
    return headings.dialect.name if headings else None


def read_records(remarks: Remarks, columns: Mapping[str, str]) -> pl.DataFrame:
    reader = {"parquet": _in_parquet, "xlsx": _in_workbook, None: _in_text}
    tables = reader[sheets.kind_of(remarks.path)](remarks, columns)
    if not tables:
        raise remarks.fault("no header names a title and authors. Name them with --column.")
    parts = []
    for headings, cells in tables:
        if headings.dialect is PLAIN and (unused := headings.unused()):
            remarks.note(f"did not use the column {quoted(*unused)}.")
        parts.append(records_of(_only_papers(cells, headings, remarks), headings, remarks))
    if not sum(map(len, parts)):
        raise remarks.fault("the file has a header, but no rows.")
    return pl.concat(parts)


def _in_parquet(remarks: Remarks, columns: Mapping[str, str]) -> list[Found]:
    headings = find_headings(sheets.read_parquet(remarks, rows=0).columns, columns)
    if not headings:
        return []
    used = {headings.row[k]: str(k) for places in headings.places.values() for k in places}
    return [(headings, _numbered(sheets.read_parquet(remarks, list(used)).rename(used)))]


def _in_workbook(remarks: Remarks, columns: Mapping[str, str]) -> list[Found]:
    """Every sheet of papers."""
    tables, others = [], []
    for name, sheet in sheets.read_sheets(remarks).items():
        cells = _numbered(sheet.rename({old: str(k) for k, old in enumerate(sheet.columns)}))
        filled = cells.filter(pl.any_horizontal(pl.exclude("line") != ""))
        titles: list[int] = []
        for *row, line in filled.head(grid.LINES_TO_HEADER).rows():
            if headings := find_headings([cell.strip() for cell in row], columns):
                remarks.skip(titles, "a title above the table")
                tables.append((headings, cells[line:]))
                break
            titles.append(line)
        else:
            others.append(name)
    if others:
        remarks.note(f"found no papers on the sheet {quoted(*others)}.")
    return tables


def _in_text(remarks: Remarks, columns: Mapping[str, str]) -> list[Found]:
    start = read_start(remarks)
    if not (found := _find_header(start, columns)):
        return []
    headings, line, separator = found
    above = [number for number, _ in grid.leading_rows(start, separator) if number < line]
    remarks.skip(above, "a title above the table")
    quotes = headings.dialect is not WEB_OF_SCIENCE or separator != "\t"
    mend = partial(_fitted, headings, separator, remarks)
    return [(headings, grid.read_body(line, separator, len(headings.row), quotes, mend, remarks))]


def _find_header(start: str, columns: Mapping[str, str]) -> tuple[Headings, int, str] | None:
    """The header, its line and its separator."""
    found = [
        (headings, line, separator)
        for separator in SEPARATORS
        for line, row in grid.leading_rows(start, separator)
        if (headings := find_headings(row, columns))
    ]
    return max(found, key=lambda each: (len(each[0].places), -each[1]), default=None)


def _numbered(cells: pl.DataFrame) -> pl.DataFrame:
    return cells.with_columns(line=pl.int_range(1, pl.len() + 1))


def _fitted(
    headings: Headings, separator: str, remarks: Remarks, rows: grid.Rows
) -> list[list[str]]:
    """Rows longer than the header, where it is clear which of their fields it lacks."""
    width, spill = len(headings.row), headings.dialect.spill
    if all(len(row) == width + 1 and row[0].isdigit() for _, row in rows):
        # R numbers its rows, under no heading. But the number may as well be the paper's id.
        shifted = [row[1:] for _, row in rows]
        if _likeness(shifted, headings) > _likeness([row for _, row in rows], headings):
            return shifted
    spills = [k for k, each in enumerate(headings.row) if spill and keyword(each).startswith(spill)]
    if spills:
        end = spills[-1] + 1
        return [row[:end] + row[end + max(len(row) - width, 0) :] for _, row in rows]

    year = next(iter(headings.places.get("year") or headings.places.get("PY") or []), None)
    last = max(place for places in headings.places.values() for place in places)
    usual = mode(len(row) for _, row in rows)
    longer = [(line, row) for line, row in rows if len(row) > width]
    for line, row in longer:
        dated = year is not None and any(map(str.isdigit, row[year])) and len(row[year]) < 30
        undated = year is None or not row[year].strip()
        alike = len(row) == usual and not _may_be_authors(row, headings, separator, dated)
        harmless = alike or not "".join(row[width:]).strip()
        if not ((dated and year == last) or (harmless and (dated or undated))):
            raise remarks.fault(
                f"the row has {len(row)} fields where the header has {width}. Put quotes around a "
                "value that holds the separator.",
                line,
            )
    if filled := [line for line, row in longer if "".join(row[width:]).strip()]:
        remarks.note(f"did not use the fields that have no heading (from line {filled[0]}).")
    return [row for _, row in rows]


def _may_be_authors(row: list[str], headings: Headings, separator: str, dated: bool) -> bool:
    """Whether a row's surplus could come of authors who stand without quotes."""
    if not (authors := headings.places.get("authors")):
        return False
    checked = dated and headings.places["year"][0] > authors[0]
    cut = separator == ";" and ";" not in row[authors[0]] and not checked
    return cut or len(headings.row) - 1 in authors


def _likeness(rows: list[list[str]], headings: Headings) -> int:
    """How many cells look like what their heading names."""
    return sum(
        re.search(look, row[place][:200]) is not None
        for field, look in _LOOKS.items()
        for place in headings.places.get(field, [])[:1]
        for row in rows[:200]
    )


def _only_papers(cells: pl.DataFrame, headings: Headings, remarks: Remarks) -> pl.DataFrame:
    texts = [name for name, kind in cells.schema.items() if kind == pl.String]
    if len(texts) < cells.width - 1:  # Parquet, which holds nothing but rows.
        return cells
    # An empty row, a comment and a repeated header all show in their second cell.
    second = texts[min(1, len(texts) - 1)]
    marked = cells[second].str.strip_chars(' \t\n\ufeff"').is_in(["", headings.row[int(second)]])
    suspects = cells.filter(marked.fill_null(True) | (len(texts) == 1))
    first, *others = (pl.col(name).fill_null("").str.strip_chars(" \t\n\ufeff") for name in texts)
    alone = pl.all_horizontal(True, *(other == "" for other in others))
    again = (pl.col(name).str.strip_chars(' \ufeff"') == headings.row[int(name)] for name in texts)
    is_id = headings.places.get("id", [])[:1] == [0] and len(texts) > 2
    footer = first.str.contains(r"^\W+$|(?i)^total\b|\s" if is_id else r"^\W+$")
    kinds = suspects.select(
        empty=alone & (first == ""),
        comment=alone & (footer | first.str.contains(r"^(#|%|//)\s")),
        header=pl.all_horizontal(again).fill_null(False),
    )
    remarks.skip(suspects["line"].filter(kinds["comment"]), "a comment")
    remarks.skip(suspects["line"].filter(kinds["header"]), "the header again")
    dropped = suspects["line"].filter(kinds.select(pl.any_horizontal(pl.all())).to_series())
    return cells.filter(~pl.col("line").is_in(dropped.implode()))
