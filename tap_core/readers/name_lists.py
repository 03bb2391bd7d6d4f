"""Lists of people: a pool of reviewers, or the known experts on each of some queries."""

import re
from collections.abc import Iterator
from pathlib import Path

from . import files, sheets
from .header import Header, keyword
from .reports import Remarks
from .table import Table
from .text import read_blocks

_NAME = ("id", "name", "fullname", "expert", "reviewer", "person", "author", "names", "experts")
_GIVEN, _FAMILY = ("firstname", "givenname"), ("lastname", "familyname", "surname")
_QUERY = ("query", "topic", "subject")
_GRADE = ("relevance", "relevant", "grade")


def read_names(path: Path, notes: list[str]) -> list[str]:
    """One name or id a line, or a table with a column such as `name`."""
    if sheets.kind_of(path):
        return [name for _, name in _from_table(path, with_queries=False)]
    lines = list(_lines(path, notes))
    headings = [keyword(cell) for cell in re.split("[,;\t]", lines[0])] if lines else []
    if any(heading in _NAME + _FAMILY for heading in headings):
        if len(headings) > 1:
            return [name for _, name in _from_table(path, with_queries=False)]
        del lines[0]
    return lines


def read_expert_lists(path: Path, notes: list[str]) -> dict[str, list[str]]:
    """A folder of lists, each named for its query, or one table of `query` and `name`."""
    if path.is_dir():
        listed = [
            (re.sub("[-_ ]+", " ", Path(file.name.removesuffix(".gz")).stem), name)
            for file in files.expand([path], notes)
            for name in read_names(file, notes)
        ]
    else:
        listed = list(_from_table(path, with_queries=True))
    lists: dict[str, list[str]] = {}
    for query, name in listed:
        lists.setdefault(query, []).append(name)
    if not lists:
        raise Remarks(path).fault("there are no names here.")
    return lists


def _lines(path: Path, notes: list[str]) -> Iterator[str]:
    for block in read_blocks(Remarks(path), table=False, errors="replace"):
        if "\ufffd" in block.text:
            notes.append(f"{path}: some letters are not UTF-8, so those names may not be found.")
        for line in block.text.split("\n"):
            if (name := line.strip(' \t,;"\N{NO-BREAK SPACE}')) and not name.startswith("#"):
                yield name


def _from_table(path: Path, with_queries: bool) -> Iterator[tuple[str, str]]:
    """Each row's query and name. Rows graded 0 are of people who are not experts."""

    def is_header(row: list[str], below: list[list[str]]) -> Header | None:
        return Header.NAMED if any(keyword(cell) in _NAME + _FAMILY for cell in row) else None

    table = Table(path, is_header)
    headings = [keyword(cell) for cell in table.header or []]

    def column(known: tuple[str, ...]) -> list[int]:
        return [headings.index(heading) for heading in known if heading in headings][:1]

    if table.header:
        query, grade = column(_QUERY), column(_GRADE)
        name = column(_NAME[1:]) or (column(_GIVEN) + column(_FAMILY)) or column(_NAME)
    else:
        query, grade, name = [0], [], [int(with_queries)]
    # Without a header or a separator, the two words of a name would pass for two columns.
    separated = sheets.kind_of(path) or re.search("[,;\t]", next(_lines(path, []), ""))
    if with_queries and not (query and (table.header or (table.width == 2 and separated))):
        raise table.remarks.fault(
            "give a table with the columns query and name, or a folder with a list for each query."
        )
    for rows in table.rows(max(len(headings), table.width)):
        for cells in rows.cells.iter_rows():
            text = " ".join(cells[k] for k in name).strip()
            if text and not any(
                re.fullmatch(r"0([.,]0*)?|no|false", cells[k], re.I) for k in grade
            ):
                yield cells[query[0]] if with_queries else "", text
        if with_queries:
            rows.ids(query[0], "query")
