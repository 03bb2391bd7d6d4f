"""Sets of topics, with every node's weight on each."""

import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

import polars as pl

from tap_core.network import TopicTable
from tap_core.packed_rows import PackedRows

from .connection import Store
from .layout import Kind
from .lease import Lease
from .statements import statement
from .writer import Batch, write

SUPPLIED, DEGREE, CATEGORIES = "supplied", "degree", "categories"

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
    parts = {_FIT: _pieces(fit)}
    for kind, table in tables.items():
        ids = io.BytesIO()
        table.ids.to_frame("id").write_ipc_stream(ids, compression="zstd")
        parts |= {kind: table.packs(), f"{kind} ids": _pieces(ids.getvalue())}
    chunks = (
        {"model": model.id, "part": part, "index": index, "data": data}
        for part, pieces in parts.items()
        for index, data in enumerate(pieces)
    )
    write(lease, (Batch(statement("models.add_chunk"), chunk, 1) for chunk in chunks))


def read(store: Store, model: int | None) -> Model | None:
    found = store.value(statement("models.describe"), model=model)
    return Model(**found | {"settings": json.loads(found["settings"])}) if found else None


def read_table(store: Store, model: Model, kind: Kind) -> TopicTable | None:
    """Importance if it was supplied, else shares."""
    if not (ids := b"".join(_read_chunks(store, model.id, f"{kind} ids"))):
        return None
    rows = PackedRows(_read_chunks(store, model.id, kind), len(model.labels))
    return TopicTable(pl.read_ipc_stream(ids)["id"], model.labels, rows)


def read_fit(store: Store, model: int) -> bytes:
    return b"".join(_read_chunks(store, model, _FIT))


def delete_unused(lease: Lease) -> None:
    """Delete the dataset's models other than the published ones and the one for its next run."""
    for [model] in lease.store.rows(statement("models.unused"), dataset=lease.dataset):
        write(lease, [Batch(statement("models.delete_parts"), {"model": model, "limit": 50})])
        write(lease, [Batch(statement("models.delete"), {"model": model})])


def _read_chunks(store: Store, model: int, part: str) -> Iterator[bytes]:
    for index in range(store.value(statement("models.count_chunks"), model=model, part=part)):
        for [data] in store.rows(
            statement("models.read_chunk"), model=model, part=part, index=index
        ):
            yield data


def _pieces(data: bytes) -> Iterator[bytes]:
    return (data[k : k + _BYTES_A_CHUNK] for k in range(0, len(data), _BYTES_A_CHUNK))
