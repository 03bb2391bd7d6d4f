"""Topic tables compared, combined and lined up with a network's nodes, a block at a time."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from .network import TopicTable
from .packed_rows import PackedRows
from .propagation.relevance import Importance


def importance_of(table: TopicTable, ids: pl.Series) -> "csr_array[np.float64]":
    """The table's rows in the order of `ids`. An id that it lacks gets an empty row."""
    return take_rows(table, places(ids, table.ids))


def take_rows(table: TopicTable, rows: NDArray[np.integer]) -> "csr_array[np.float64]":
    """Row -1 is an empty one."""
    wanted = np.zeros(len(table.ids) + 1, bool)
    wanted[rows] = wanted[-1] = True
    found = csr_array(vstack([*only_rows(table, wanted), csr_array((1, len(table.labels)))]))
    return csr_array(found[np.cumsum(wanted)[rows] - 1])


def only_rows(table: TopicTable, wanted: NDArray[np.bool_]) -> Iterator["csr_array[np.float64]"]:
    return (block[wanted[rows]] for rows, block in table.blocks())


def lined_up(table: TopicTable, ids: pl.Series) -> Importance:
    """As `importance_of`, for a table that may be too large to hold."""
    node = places(table.ids, ids)

    def blocks() -> Iterator[tuple[NDArray[np.integer], "csr_array[np.float64]"]]:
        for rows, block in table.blocks():
            known = node[rows] >= 0
            yield node[rows][known], block if known.all() else block[known]

    return Importance((len(ids), len(table.labels)), blocks)


def places(ids: pl.Series, among: pl.Series) -> NDArray[np.int32]:
    """Where each of `ids` stands, or -1."""
    numbers = np.arange(len(among), dtype=np.int32)
    return ids.replace_strict(among, numbers, default=-1, return_dtype=pl.Int32).to_numpy()


def same_topics(one: TopicTable, other: TopicTable) -> bool:
    """Whether the two say the same, in whatever order of rows."""
    return one.labels == other.labels and _fingerprint(one) == _fingerprint(other)


def update_topics(stored: TopicTable, given: TopicTable) -> TopicTable:
    """The table after a later import.

    One that is about the same topics sets the rows of the nodes that it lists, and leaves the
    others. One about other topics, or that lists every node, takes the stored table's place.
    """
    kept = ~stored.ids.is_in(given.ids.implode())
    # "topic 0" of two is not "topic 0" of four.
    named = not any(re.fullmatch(r"(topic)?[ _]?\d+", label, re.I) for label in given.labels)
    alike = given.labels == stored.labels or (named and set(given.labels) <= set(stored.labels))
    if not kept.any() or not alike:
        return given
    topics = len(stored.labels)
    column = np.array([stored.labels.index(label) for label in given.labels], np.int32)
    renumbered = (
        csr_array((block.data, column[block.indices], block.indptr), (block.shape[0], topics))
        for _, block in given.blocks()
    )
    blocks = chain(map(csr_array.sorted_indices, renumbered), only_rows(stored, kept.to_numpy()))
    return TopicTable(
        pl.concat([given.ids, stored.ids.filter(kept)]),
        stored.labels,
        PackedRows.of(blocks, topics),
        None if given.names is None else given.names.extend_constant(None, int(kept.sum())),
    )


def _fingerprint(table: TopicTable) -> int:
    """The sum of a hash of each cell, which no order of rows or blocks changes."""
    node, total = table.ids.hash().to_numpy(), 0
    for rows, block in table.blocks():
        cell = np.repeat(node[rows], np.diff(block.indptr)) + block.indices.astype(np.uint64)
        value = pl.Series(block.data).hash(1)
        total += int((pl.Series(cell).hash() ^ value).hash(2).to_numpy().sum())
    return total % 2**64
