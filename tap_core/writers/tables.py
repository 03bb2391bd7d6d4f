"""CSV and Parquet. Each takes at least one batch, and all batches have the same columns."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import polars as pl

# What a spreadsheet would run as a formula. A plain signed number is harmless.
_FORMULA = r"^\s*[=+\-@]|^[\t\r]"
_NUMBER = r"^[+-]?\d+(\.\d+)?$"
_ROW_GROUP = 2**17


def write_csv(batches: Iterable[pl.DataFrame], file: IO[bytes], verbatim: bool = False) -> None:
    """Unless `verbatim`, an apostrophe keeps formula-like text as text."""
    text = pl.col(pl.String)
    risky = text.str.contains(_FORMULA) & ~text.str.contains(_NUMBER)
    guarded = pl.when(risky).then("'" + text).otherwise(text).name.keep()
    for k, batch in enumerate(batches):
        rows = batch if verbatim else batch.with_columns(guarded)
        file.write(rows.write_csv(include_header=k == 0).encode())


def write_parquet(batches: Iterable[pl.DataFrame], file: IO[bytes]) -> None:
    """Polars cannot add to a Parquet file, so the batches wait on disk until all are there."""
    with TemporaryDirectory(prefix="tap-export-") as folder:
        parts = []
        for k, batch in enumerate(batches):
            parts.append(Path(folder, f"{k}.arrow"))
            batch.write_ipc(parts[-1], compression="lz4")
        pl.scan_ipc(parts, glob=False).sink_parquet(file, row_group_size=_ROW_GROUP)
