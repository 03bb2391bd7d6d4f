"""Topic tables compared, combined and lined up with a network's nodes."""

import re

import numpy as np
import polars as pl
from scipy import sparse

from .network import TopicTable


def importance_of(table: TopicTable, ids: pl.Series) -> "sparse.csr_array[np.float64]":
    """The table's rows in the order of `ids`. An id that it lacks gets an empty row."""
    count = len(table.ids)
    rows = ids.replace_strict(table.ids, np.arange(count), default=count, return_dtype=pl.Int64)
    given = table.importance
    starts = np.append(given.indptr, given.indptr[-1])
    padded: sparse.csr_array[np.float64] = sparse.csr_array(
        (given.data, given.indices, starts), (count + 1, given.shape[1])
    )
    return padded[rows.to_numpy()]


def same_topics(one: TopicTable, other: TopicTable) -> bool:
    """Whether the two say the same, in whatever order of rows."""
    return (
        one.labels == other.labels
        and one.importance.nnz == other.importance.nnz
        and (one.importance - importance_of(other, one.ids)).count_nonzero() == 0
    )


def update_topics(stored: TopicTable, given: TopicTable) -> TopicTable:
    """The table after a later import.

    One that is about the same topics sets the rows of the nodes that it lists, and leaves the
    others. One about other topics, or that lists every node, takes the stored table's place.
    """
    kept = (~stored.ids.is_in(given.ids.implode())).arg_true().to_numpy()
    # "topic 0" of two is not "topic 0" of four.
    named = not any(re.fullmatch(r"(topic)?[ _]?\d+", label, re.I) for label in given.labels)
    alike = given.labels == stored.labels or (named and set(given.labels) <= set(stored.labels))
    if not len(kept) or not alike:
        return given
    column = np.array([stored.labels.index(label) for label in given.labels])
    cells = given.importance.tocoo()
    shape = (len(given.ids), len(stored.labels))
    renumbered = sparse.csr_array((cells.data, (cells.row, column[cells.col])), shape)
    return TopicTable(
        pl.concat([given.ids, stored.ids[kept]]),
        stored.labels,
        sparse.csr_array(sparse.vstack([renumbered, stored.importance[kept]])),
        None if given.names is None else given.names.extend_constant(None, len(kept)),
    )
