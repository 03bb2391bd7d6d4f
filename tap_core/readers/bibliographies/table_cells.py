"""A table's columns as texts, lists and objects."""

import ast
import json
import re

import polars as pl

from ..header import keyword
from ..reports import Remarks
from ..sheets import as_text
from ..table import MISSING
from .dialects import Dialect
from .fields import FIELD_NAMES
from .json_fields import as_people
from .lists import split_list

TEXTS = pl.List(pl.String)
_SCOPUS_MISSING = ("[No abstract available]", "[No author id available]", "[No title available]")
_MISSING = [*MISSING, "-", "None", *_SCOPUS_MISSING]


def cell_texts(column: pl.Series, remarks: Remarks) -> pl.Series:
    if isinstance(column.dtype, pl.List) and not column.dtype.inner.is_nested():
        column = column.cast(TEXTS).list.join(" ")
    if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Duration):
        raise remarks.fault(f"the column {column.name!r} holds {column.dtype}, not text.")
    text = as_text(column).str.strip_chars()
    return pl.select(pl.when(~text.is_in(_MISSING)).then(text)).to_series().alias(column.name)


def holds_objects(column: pl.Series) -> bool:
    return isinstance(column.dtype, pl.List) and isinstance(column.dtype.inner, pl.Struct)


def object_parts(objects: pl.Series, part: str) -> pl.Series:
    """The name or the id of each object in a Parquet column of lists."""
    wanted = {"name": ("name", "displayname", "fullname"), "id": (*FIELD_NAMES["id"], "authorid")}
    keys = [key for key in objects.explode().struct.fields if keyword(key) in wanted[part]]
    if not keys:
        return pl.Series([[]], dtype=TEXTS).new_from_index(0, len(objects))
    return objects.list.eval(pl.element().struct.field(keys[0]).cast(pl.String)).fill_null([])


def cell_lists(column: pl.Series, part: str, dialect: Dialect, remarks: Remarks) -> pl.Series:
    if holds_objects(column):
        return object_parts(column, part)
    if isinstance(column.dtype, pl.List) and not column.dtype.inner.is_nested():
        return column.cast(TEXTS).fill_null([])
    cells = cell_texts(column, remarks)
    return cells.str.split("|").fill_null([]) if dialect.separator == "|" else split_list(cells)


def with_objects(column: pl.Series, lines: pl.Series, remarks: Remarks) -> pl.Series:
    """Authors as objects, where pandas has written each list of them as text."""
    if column.dtype != pl.String or not column.str.contains(r"""^\[\s*\{\s*["']""").any():
        return column
    found = []
    for line, cell in zip(lines, cell_texts(column, remarks), strict=True):
        try:
            parse = json.loads if re.match(r'\[\s*\{\s*"', cell or "") else ast.literal_eval
            people = as_people(parse(cell) if cell else None)
            found.append([{"name": name, "id": id or orcid} for name, id, orcid in people])
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            cause = f"{column.name!r} is not a list of authors with a `name`, as in other rows."
            raise remarks.fault(cause, line) from None
    return pl.Series(column.name, found, pl.List(pl.Struct({"name": pl.String, "id": pl.String})))


def without_commas(tags: pl.Series) -> pl.Series:
    """Commas stand between tags if nothing else does."""
    if tags.dtype != pl.String or tags.str.contains(r"[;|]|^\s*(\[|\{|c\()").any():
        return tags
    return tags.str.replace_all(",", ";", literal=True)


def as_listed(cells: pl.Series, ids: pl.Series) -> pl.Series:
    """Ids between semicolons, where commas, spaces or line breaks stand between them."""
    cell = pl.first()
    listed = cell.str.contains(r"^[^\s,;|\[{(]+(,\s*[^\s,;|]+)+$")
    spaced = cell.str.contains(r"^([^\s,;|\[]*[0-9][^\s,;|]*(\s+|$)){2,}$")
    return (
        pl.select(cells)
        .select(
            pl.when(cell.is_in(ids.implode()))
            .then(cell)
            .when(listed | spaced)
            .then(cell.str.replace_all(r"[,\s]+", ";"))
            .otherwise(cell.str.replace(r"^([0-9]+)\.0$", "${1}"))  # pandas, in a column with gaps.
        )
        .to_series()
    )
