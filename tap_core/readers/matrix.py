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
    is_pair = not headed and cells.width == 3 and _are_integers(cells.to_series(1))
    keys = cells[:, : 1 + is_pair]
    if cells.width == 1 or not _are_ids(keys, cells[:, keys.width :], linked_ids):
        _refuse_rounded_ids(first, linked_ids, remarks)
        return "matrix"
    if not is_pair:
        return "wide"
    if first.is_duplicated().any():
        return "long"
    raise remarks.fault(
        "its three columns could be a node and two weights, or a node, a topic and a weight. Say "
        "which in a header: `node,first_topic,second_topic` or `node,topic,weight`."
    )


def _are_ids(keys: pl.DataFrame, rest: pl.DataFrame, linked_ids: pl.Series) -> bool:
    first = keys.to_series(0)
    found = linked_ids.is_in(first.implode()).sum() / max(len(linked_ids), 1)
    if found == 1 or 2 * to_floats(first).null_count() > len(first):
        return True
    if not _are_integers(first):
        return 2 * first.is_in(linked_ids.implode()).sum() > len(first)
    # Ids are distinct, and whole where weights are not; counts soon repeat.
    if keys.n_unique() >= 0.9 * len(first) and (
        len(first) >= _TOO_MANY_FOR_CHANCE or not all(map(_are_integers, rest))
    ):
        return True
    return found > 0.5 and len(first) != _node_numbers(linked_ids).max(initial=-1) + 1


def _are_integers(cells: pl.Series) -> bool:
    return not cells.cast(pl.Int64, strict=False).has_nulls()


def _node_numbers(linked_ids: pl.Series) -> NDArray[np.int64]:
    return linked_ids.cast(pl.Int64, strict=False).drop_nulls().to_numpy()


def _refuse_rounded_ids(first: pl.Series, linked_ids: pl.Series, remarks: Remarks) -> None:
    numbers = to_floats(first)
    if len(first) > 2 and not _are_integers(first) and numbers.is_unique().all():
        found = np.isin(numbers.to_numpy(), _node_numbers(linked_ids))
        if found.mean() > 0.5 and (numbers % 1 == 0).all():
            raise remarks.fault(
                f"the first column looks like ids written as decimals, such as {quoted(first[-1])}."
                " Ids are text, so write them as the edge list does."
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
