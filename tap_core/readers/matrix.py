"""Tables of nothing but numbers: whether they start with ids, and whose rows they are if not."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .numbers import to_floats
from .reports import Layout, Remarks, quoted

_TOO_MANY_FOR_CHANCE = 20


def find_layout(
    cells: pl.DataFrame, linked_ids: pl.Series, remarks: Remarks, *, headed: bool
) -> Layout:
    """The layout of a table whose header, if it has one, does not name a column of nodes."""
    first = cells.to_series(0)
    may_be_long = cells.width == 3 and _are_integers(cells.to_series(1))
    if cells.width == 1 or not _starts_with_ids(cells, linked_ids, may_be_long):
        _refuse_rounded_ids(cells, linked_ids, remarks)
        return "matrix"
    if headed or not may_be_long:
        return "wide"
    if first.is_duplicated().any():
        return "long"
    raise remarks.fault(
        "its three columns could be a node and two weights, or a node, a topic and a weight. Say "
        "which in a header: `node,first_topic,second_topic` or `node,topic,weight`."
    )


def _starts_with_ids(cells: pl.DataFrame, linked_ids: pl.Series, may_be_long: bool) -> bool:
    first = cells.to_series(0)
    is_text = to_floats(first).is_null()
    if 2 * is_text.sum() > len(first):
        return True
    decimals = first.filter(~is_text & first.str.contains("[^0-9-]"))
    if len(decimals):
        return 2 * decimals.is_in(linked_ids.implode()).sum() > len(decimals)
    found = linked_ids.is_in(first.implode()).sum() / max(len(linked_ids), 1)
    if found == 1 or _are_keys(cells, 1):
        return True
    if len(first) == _node_numbers(linked_ids).max(initial=-1) + 1:
        return False
    return found > 0.5 or (may_be_long and _are_keys(cells, 2))


def _are_keys(cells: pl.DataFrame, columns: int) -> bool:
    """Ids are distinct, and whole where weights are not; counts soon repeat."""
    return cells[:, :columns].n_unique() >= 0.9 * cells.height and (
        cells.height >= _TOO_MANY_FOR_CHANCE or not all(map(_are_integers, cells[:, columns:]))
    )


def _are_integers(cells: pl.Series) -> bool:
    return not cells.cast(pl.Int64, strict=False).has_nulls()


def _node_numbers(linked_ids: pl.Series) -> NDArray[np.int64]:
    return linked_ids.cast(pl.Int64, strict=False).drop_nulls().to_numpy()


def _refuse_rounded_ids(cells: pl.DataFrame, linked_ids: pl.Series, remarks: Remarks) -> None:
    """`numpy.savetxt` writes node 7 as 7.000000e+00, which would pass for a weight."""
    first = cells.to_series(0)
    keys = pl.DataFrame([to_floats(column) for column in cells[:, : 1 + (cells.width == 3)]])
    numbers = keys.to_series(0)
    if _are_integers(first) or not (numbers % 1 == 0).all() or numbers.n_unique() < 3:
        return
    found = np.isin(_node_numbers(linked_ids), numbers.to_numpy())
    if keys.is_unique().all() and 2 * found.sum() > len(found):
        raise remarks.fault(
            f"the first column looks like ids written as decimals, such as {quoted(first[-1])}. "
            "Ids are text, so write them as the edge list does."
        )


def number_rows(lines: NDArray[np.int64], linked_ids: pl.Series, remarks: Remarks) -> pl.Series:
    """The ids of a bare matrix, whose row k is node k, unless the rows may have slipped."""
    numbers = _node_numbers(linked_ids)
    advice = "Add a first column of ids, headed `node`."
    if len(numbers) and numbers.max() != len(lines) - 1:
        count = f"the matrix has {len(lines):,} rows and the network's last node is {numbers.max()}"
        if numbers.min() == 1 and numbers.max() == len(lines):
            raise remarks.fault(
                f"a bare matrix's first row is node 0, but the network's ids start at 1. {advice}"
            )
        for gap in np.flatnonzero(np.diff(lines) > 1)[:1]:
            raise remarks.fault(
                f"this line has no weights, and {count}, so later rows may belong to other nodes. "
                f"Write a row of zeros for a node without topics, or remove the line. {advice}",
                lines[gap] + 1,
            )
        remarks.note(f"{count}; its first row was taken for node 0.")
    return pl.int_range(len(lines), eager=True).cast(pl.String).alias("id")
