"""A dataclass as a folder of files that open at once.

Its fields may be NumPy arrays and CSR matrices, which come back memory-mapped and read-only, polars
tables and series, and whatever JSON can hold.
"""

import json
import os
import shutil
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import polars as pl
from scipy import sparse

Record = TypeVar("Record")

_CONTENTS = "contents.json"
_CSR = ("data", "indices", "indptr")


def save(folder: Path, record: Any) -> None:
    """Replace the folder, which appears whole or not at all. Only one writer may run at a time."""
    draft = folder.with_name(f"{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    contents = {
        each.name: _write(draft / each.name, getattr(record, each.name)) for each in fields(record)
    }
    (draft / _CONTENTS).write_text(json.dumps(contents))
    for path in draft.iterdir():
        with path.open("rb") as file:
            os.fsync(file.fileno())  # Else a power cut could leave the folder with empty files.
    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)


def load(folder: Path, kind: type[Record]) -> Record:
    contents = json.loads((folder / _CONTENTS).read_text())
    return kind(**{name: _read(folder / name, *entry) for name, entry in contents.items()})


def _write(path: Path, value: Any) -> tuple[str, Any]:
    if isinstance(value, np.ndarray):
        np.save(f"{path}.npy", value)
        return "array", None
    if isinstance(value, sparse.csr_array):
        value.sum_duplicates()  # SciPy would otherwise try it later, on the read-only copy.
        for part in _CSR:
            np.save(f"{path}.{part}.npy", getattr(value, part))
        return "csr", [int(size) for size in value.shape]
    if isinstance(value, pl.DataFrame | pl.Series):
        pl.DataFrame(value).write_ipc(f"{path}.arrow")
        return "series" if isinstance(value, pl.Series) else "table", None
    return "json", value


def _read(path: Path, form: str, about: Any) -> Any:
    if form == "array":
        return _mapped(f"{path}.npy")
    if form == "csr":
        data, indices, indptr = (_mapped(f"{path}.{part}.npy") for part in _CSR)
        return sparse.csr_array((data, indices, indptr), tuple(about))
    if form in ("table", "series"):
        with Path(f"{path}.arrow").open("rb") as file:
            table = pl.read_ipc(file)
        return table.to_series() if form == "series" else table
    return about


def _mapped(file: str) -> Any:
    return np.asarray(np.load(file, mmap_mode="r"))
