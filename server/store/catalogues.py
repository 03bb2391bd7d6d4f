"""The records behind a stored bibliography, from which each import works out the rest."""

import io

import polars as pl

from .connection import Store
from .layout import label
from .lease import Lease
from .statements import statement
from .writer import BATCH_ROWS, Batch, write

_BYTES_A_CHUNK = 2**20


def current(store: Store, dataset: str) -> int | None:
    version: int | None = store.value(statement("catalogues.current"), dataset=dataset)
    return version


def read(store: Store, dataset: str, parts: list[str]) -> dict[str, pl.DataFrame]:
    """Those of the `parts` that are stored."""
    version, tables = current(store, dataset), {}
    for part in parts:
        chunks = store.value(
            statement("catalogues.chunks"), dataset=dataset, version=version, part=part
        )
        data = [store.value(statement("catalogues.read_chunk"), handle=each) for each in chunks]
        if current(store, dataset) != version:  # Only a reader without the lease can be overtaken.
            return read(store, dataset, parts)
        if data:
            tables[part] = pl.read_parquet(b"".join(data))
    return tables


def replace(lease: Lease, tables: dict[str, pl.DataFrame]) -> None:
    """The former tables stay until `tidy`, so that this can be undone."""
    former = current(lease.store, lease.dataset)
    lease.undo.append(lambda: lease.update_dataset(catalogue=former))
    version = lease.store.value(statement("catalogues.next"), dataset=lease.dataset)
    for part, table in tables.items():
        file = io.BytesIO()
        table.write_parquet(file, compression_level=1, statistics=False)
        data, about = file.getvalue(), {"dataset": lease.dataset, "version": version, "part": part}
        chunks = (
            about | {"index": start, "data": data[start : start + _BYTES_A_CHUNK]}
            for start in range(0, len(data), _BYTES_A_CHUNK)
        )
        write(lease, (Batch(statement("catalogues.add_chunk"), chunk, 1) for chunk in chunks))
    lease.update_dataset(catalogue=version)


def tidy(lease: Lease) -> None:
    """Delete former records, and the retired papers and people that no result needs."""
    if not lease.state().bibliography:
        return
    unused = {"dataset": lease.dataset, "limit": 50}
    write(lease, [Batch(statement("catalogues.delete_unused"), unused)])
    for kind in ("Person", "Paper"):
        query = statement("catalogues.delete_retired", label=label(lease.dataset, kind))
        write(lease, [Batch(query, {"limit": BATCH_ROWS})])
