"""Finding one row of a table that is sorted by id."""

from bisect import bisect_left

import polars as pl


def row_of(table: pl.DataFrame, id: str) -> int | None:
    """
    >>> table = pl.DataFrame({"id": ["10", "9", "é"]})
    >>> row_of(table, "9"), row_of(table, "8")
    (1, None)
    """
    ids = table["id"]
    row = bisect_left(ids, id)  # For one value, polars' own search costs more to set up.
    return row if row < len(ids) and ids[row] == id else None
