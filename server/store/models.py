"""Sets of topics, with every node's importance on each."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from tap_core.network import TopicTable

from .connection import Store
from .lease import Lease
from .statements import statement
from .writer import Batch, write

_VALUES_A_CHUNK = 100_000


class Model(NamedTuple):
    labels: list[str]
    table: TopicTable | None
    """None for a network without topics, whose importance comes from its links."""


def create(lease: Lease, table: TopicTable | None) -> int:
    """Store a model that nothing uses yet, and return its id: that of the run that made it."""
    model = {
        "model": lease.run,
        "network": lease.name,
        "kind": "supplied" if table else "degree",
        "labels": table.labels if table else ["all"],
    }
    write(lease, [Batch(statement("models.create"), model)])
    if table:
        write(lease, _chunks(lease.run, table))
    return lease.run


def read(store: Store, model: int) -> Model:
    [about] = store.rows(statement("models.describe"), model=model)
    if about["kind"] == "degree":
        return Model(about["labels"], None)
    ids, blocks = [], []
    for index in range(about["chunks"]):
        [chunk] = store.rows(statement("models.read_chunk"), model=model, index=index)
        ids.append(pl.Series(chunk["ids"], dtype=pl.String))
        blocks.append(sparse.load_npz(io.BytesIO(chunk["importance"])))
    importance = sparse.csr_array(sparse.vstack(blocks))
    return Model(about["labels"], TopicTable(pl.concat(ids), about["labels"], importance))


def delete_unused(lease: Lease) -> None:
    """Delete the network's models other than the published one and the one for its next run."""
    for [model] in lease.store.rows(statement("models.unused"), network=lease.name):
        write(lease, [Batch(statement("models.delete_parts"), {"model": model, "limit": 50})])
        write(lease, [Batch(statement("models.delete"), {"model": model})])


def _chunks(model: int, table: TopicTable) -> Iterator[Batch]:
    nodes = len(table.ids)
    size = table.importance.indptr + np.arange(nodes + 1)  # An id weighs about as much as a value.
    cuts = np.unique([*np.searchsorted(size, range(0, size[-1], _VALUES_A_CHUNK)), nodes])
    for index, (start, stop) in enumerate(pairwise(cuts.tolist())):
        data = io.BytesIO()
        sparse.save_npz(data, table.importance[start:stop], compressed=False)
        chunk = {"ids": table.ids[start:stop].to_list(), "importance": data.getvalue()}
        yield Batch(statement("models.add_chunk"), {"model": model, "index": index, **chunk}, 1)
