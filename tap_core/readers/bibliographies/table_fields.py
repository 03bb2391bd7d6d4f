"""From a table's cells to records."""

import re

import polars as pl

from ..header import keyword
from ..records import RECORDS
from ..reports import Remarks
from . import web_of_science
from .author_cells import split_at_commas, split_authors
from .author_ids import paired
from .author_rows import gathered
from .dialects import PLAIN, WEB_OF_SCIENCE, Dialect
from .headings import OTHER_AUTHORS, Headings
from .lists import split_citations, split_list
from .table_cells import (
    TEXTS,
    as_listed,
    cell_lists,
    cell_texts,
    holds_objects,
    object_parts,
    with_objects,
    without_commas,
)


def records_of(cells: pl.DataFrame, headings: Headings, remarks: Remarks) -> pl.DataFrame:
    dialect, lines = headings.dialect, cells["line"]
    if dialect is WEB_OF_SCIENCE:
        tags = {
            tag: cell_texts(cells[str(places[0])], remarks)
            for tag, places in headings.places.items()
        }
        return web_of_science.from_tags(lines.to_frame().with_columns(**tags))
    given = {
        field: [cells[str(place)].alias(headings.row[place]) for place in places]
        for field, places in headings.places.items()
    }
    nothing = pl.Series([[]], dtype=TEXTS).new_from_index(0, len(cells))

    def texts(field: str, columns: int = 1) -> pl.Expr:
        found = [cell_texts(column, remarks) for column in given.get(field, [])[:columns]]
        return pl.coalesce(*map(pl.lit, found), pl.lit(None, pl.String))

    def lists(field: str, part: str = "id") -> pl.Series:
        found = [cell_lists(column, part, dialect, remarks) for column in given.get(field, [])]
        return _first_filled(found, nothing)

    authors = [with_objects(column, lines, remarks) for column in given.get("authors", [])]
    names = [_names(column, lines, dialect, remarks) for column in authors]
    words = [keyword(column.name) for column in authors]
    if words[1:] and all(re.fullmatch(f"author[0-9]*|{OTHER_AUTHORS}", each) for each in words[1:]):
        names = [pl.select(pl.concat_list(names)).to_series()]
    inner = [object_parts(each, "id") for each in authors if holds_objects(each)]
    ids = cells.with_columns(id=texts("id"))["id"]
    if ids.str.contains(r"^[0-9]+\.0$").all():  # pandas, in a column with gaps.
        ids = ids.str.strip_suffix(".0")
    cited = [_references(each, ids, dialect, remarks) for each in given.get("references", [])[:1]]
    if dialect is PLAIN and "tags" in given:
        given["tags"] = [*map(without_commas, given["tags"])]
    records = lines.to_frame().with_columns(
        **{field: texts(field) for field in ("doi", "title", "abstract", "venue")},
        id=ids,
        year=texts("year", 3),
        volume=texts("volume"),
        pages=texts("pages"),
        tags=lists("tags", "name"),
        names=_first_filled(names, nothing),
        author_ids=_first_filled([lists("author_ids"), *inner], nothing),
        orcids=lists("orcids"),
        references=_first_filled(cited, nothing),
    )
    if dialect is PLAIN:
        for field in {"author_ids", "orcids"} & given.keys():
            records = _with_last_unknown(records, field, given[field][0])
    records = _spelt(paired(records, remarks, strict=dialect is PLAIN), dialect)
    records = records.select(RECORDS.names()).cast(RECORDS)
    if dialect is not PLAIN:
        return records
    return gathered(records, words in (["author"], ["authorname"]), remarks)


def _names(column: pl.Series, lines: pl.Series, dialect: Dialect, remarks: Remarks) -> pl.Series:
    if column.dtype.is_nested() or dialect.separator in (";", "|"):
        return cell_lists(column, "name", dialect, remarks)
    cells = cell_texts(column, remarks)
    if keyword(column.name) == "authorfullnames" and dialect is not PLAIN:
        return split_list(cells.str.replace_all(r" \([0-9]+\)", ""))
    if dialect.separator == ",":
        return split_at_commas(cells)
    return split_authors(
        cells, lambda row, cause: remarks.fault(f"{column.name!r} {cause}", lines[row])
    )


def _references(column: pl.Series, ids: pl.Series, dialect: Dialect, remarks: Remarks) -> pl.Series:
    if column.dtype.is_nested():
        return cell_lists(column, "id", dialect, remarks)
    cells = cell_texts(column, remarks)
    if dialect.reference:
        return cells.str.extract_all(dialect.reference).fill_null([])
    if not ids.count() and cells.count() and cells.str.contains(r"^[0-9]+(\.0)?$").all():
        remarks.note(f"did not use {cells.name!r}: it holds numbers, and no paper has an id.")
        cells = cells.clear(len(cells))
    return split_citations(as_listed(cells, ids))


def _first_filled(columns: list[pl.Series], nothing: pl.Series) -> pl.Series:
    found, *others = columns or [nothing]
    for other in others:
        found = found.zip_with(found.list.len() > 0, other)
    return found


def _with_last_unknown(records: pl.DataFrame, field: str, cells: pl.Series) -> pl.DataFrame:
    """A semicolon at the end may close the list, or stand before the last author's empty id."""
    if cells.dtype != pl.String:
        return records
    ids = pl.col(field)
    short = (ids.list.len() + 1 == pl.col("names").list.len()) & cells.str.contains(r";\s*$")
    return records.with_columns(pl.when(short).then(ids.list.concat(pl.lit(""))).otherwise(ids))


def _spelt(records: pl.DataFrame, dialect: Dialect) -> pl.DataFrame:
    if dialect.id:
        records = records.with_columns(pl.col("id").str.replace(*dialect.id))
    if dialect.author_prefix:
        bare = pl.element().str.extract(r"(?:^|[\s/])([A-Z]?[0-9]+)\s*$")
        records = records.with_columns(pl.col("author_ids").list.eval(dialect.author_prefix + bare))
    return records
