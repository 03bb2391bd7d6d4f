"""A Parquet table's cells as the text that a CSV file would hold."""

import polars as pl

from .quoting import PADDING
from .reports import Remarks, quoted
from .sheets import as_text, read_parquet


def read_plain_columns(remarks: Remarks) -> pl.DataFrame:
    table = read_parquet(remarks).drop("__index_level_0__", strict=False)  # pandas' row numbers
    unread = [
        each.name
        for each in table
        if each.dtype.is_nested() or each.dtype in (pl.Binary, pl.Object, pl.Duration)
    ]
    lists = [name for name in unread if _is_plain_list(table[name].dtype)]
    if unread := [name for name in unread if name not in lists]:
        remarks.note(f"did not use the column {quoted(*unread)}, which is not plain values.")
    joined = (table[name].cast(pl.List(pl.String)).list.join(";") for name in lists)
    return table.drop(unread).with_columns(joined)


def as_cells(rows: pl.DataFrame) -> pl.DataFrame:
    """A missing value is ""."""
    columns = []
    for k, column in enumerate(rows):
        text = as_text(column).fill_null("").alias(str(k))
        columns.append(text if column.dtype.is_numeric() else text.str.strip_chars(PADDING))
    return pl.DataFrame(columns)


def _is_plain_list(kind: pl.DataType) -> bool:
    return isinstance(kind, pl.List | pl.Array) and (
        kind.inner.is_numeric() or kind.inner == pl.String
    )
