"""Sets of topics, with every node's weight on each."""

import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NotRequired, TypedDict

import numpy as np
import polars as pl
from scipy import sparse

from tap_core.network import TopicTable

from .connection import Store
from .layout import Kind
from .lease import Lease
from .statements import statement
from .writer import Batch, write

SUPPLIED, DEGREE, CATEGORIES = "supplied", "degree", "categories"

_VALUES_A_CHUNK = 100_000
_BYTES_A_CHUNK = 2**20
_FIT = "fit"


class StoredTopic(TypedDict):
    """The properties of a `TapTopic`."""

    id: int
    label: str
    words: list[str]
    renamed: NotRequired[bool]


@dataclass(frozen=True)
class Model:
    id: int
    kind: str
    """A topic model's name, or one of the three above. DEGREE is for a network without topics."""
    labels: list[str]
    """As they were made, before any renaming."""
    settings: dict[str, Any]
    topics: list[StoredTopic]


def create(lease: Lease, model: Model, tables: Mapping[Kind, TopicTable], fit: bytes = b"") -> None:
    """Store a model that nothing uses yet. `fit` is what places new text."""
    about = {"kind": model.kind, "labels": model.labels, "settings": json.dumps(model.settings)}
    parameters = {
        "model": model.id,
        "dataset": lease.dataset,
        "about": about,
        "topics": model.topics,
    }
    write(lease, [Batch(statement("models.create"), parameters)])
    parts: dict[str, Iterator[tuple[list[str], bytes]]] = {
        _FIT: (([], fit[k : k + _BYTES_A_CHUNK]) for k in range(0, len(fit), _BYTES_A_CHUNK))
    }
    parts.update((kind, _table_chunks(table)) for kind, table in tables.items())
    chunks = (
        {"model": model.id, "part": part, "index": index, "ids": ids, "data": data}
        for part, pieces in parts.items()
        for index, (ids, data) in enumerate(pieces)
    )
    write(lease, (Batch(statement("models.add_chunk"), chunk, 1) for chunk in chunks))


def read(store: Store, model: int | None) -> Model | None:
    found = store.value(statement("models.describe"), model=model)
    return Model(**found | {"settings": json.loads(found["settings"])}) if found else None


def read_table(store: Store, model: Model, kind: Kind) -> TopicTable | None:
    """Importance if it was supplied, else shares."""
    ids, blocks = [], []
    for some, data in _read_chunks(store, model.id, kind):
        ids.append(pl.Series(some, dtype=pl.String))
        blocks.append(sparse.load_npz(io.BytesIO(data)))
    if not blocks:
        return None
    return TopicTable(pl.concat(ids), model.labels, sparse.csr_array(sparse.vstack(blocks)))


def read_fit(store: Store, model: int) -> bytes:
    return b"".join(data for _, data in _read_chunks(store, model, _FIT))


def delete_unused(lease: Lease) -> None:
    """Delete the dataset's models other than the published ones and the one for its next run."""
    for [model] in lease.store.rows(statement("models.unused"), dataset=lease.dataset):
        write(lease, [Batch(statement("models.delete_parts"), {"model": model, "limit": 50})])
        write(lease, [Batch(statement("models.delete"), {"model": model})])


def _read_chunks(store: Store, model: int, part: str) -> Iterator[tuple[list[str], bytes]]:
    for index in range(store.value(statement("models.count_chunks"), model=model, part=part)):
        yield from store.rows(statement("models.read_chunk"), model=model, part=part, index=index)


def _table_chunks(table: TopicTable) -> Iterator[tuple[list[str], bytes]]:
    nodes = len(table.ids)
    size = table.importance.indptr + np.arange(nodes + 1)  # An id weighs about as much as a value.
    cuts = np.unique([*np.searchsorted(size, range(0, size[-1], _VALUES_A_CHUNK)), nodes])
    for start, stop in pairwise(cuts.tolist()):
        data = io.BytesIO()
        sparse.save_npz(data, table.importance[start:stop], compressed=False)
        yield table.ids[start:stop].to_list(), data.getvalue()
