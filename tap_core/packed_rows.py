"""A sparse matrix in compressed blocks of rows, which is never whole in memory.

A dense table of two million nodes and 200 topics would take 5 GB, though a run needs few cells.
"""

import io
import weakref
from collections.abc import Iterable, Iterator
from itertools import pairwise
from tempfile import SpooledTemporaryFile
from threading import Lock

import numpy as np
import polars as pl
from scipy.sparse import csr_array

_CELLS_A_BLOCK = 250_000
_BYTES_IN_MEMORY = 2**27


class PackedRows:
    """Iterating gives the blocks in order, as often as wanted."""

    def __init__(self, packs: Iterable[bytes], columns: int) -> None:
        self._columns, self._ends, self._reading = columns, [0], Lock()
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115 - closed with us
        weakref.finalize(self, self._file.close)
        for each in packs:
            self._ends.append(self._ends[-1] + self._file.write(each))

    @staticmethod
    def of(blocks: Iterable["csr_array[np.float64]"], columns: int) -> "PackedRows":
        return PackedRows((each for block in blocks for each in pack(block)), columns)

    def packs(self) -> Iterator[bytes]:
        for start, end in pairwise(self._ends):
            with self._reading:
                self._file.seek(start)
                data = self._file.read(end - start)
            yield data

    def __iter__(self) -> Iterator["csr_array[np.float64]"]:
        for data in self.packs():
            cells = pl.read_ipc_stream(data)
            size, column, value = (each[0].to_numpy(writable=True) for each in cells)
            starts = np.cumsum(np.insert(size, 0, 0), dtype=np.int32)
            yield csr_array((value, column, starts), (len(size), self._columns))


def pack(matrix: "csr_array[np.float64]") -> Iterator[bytes]:
    """Arrow streams of three lists: the rows' sizes, and the cells' columns and values."""
    rows = matrix.shape[0]
    load = matrix.indptr + np.arange(rows + 1)  # Empty rows count too.
    cuts = np.unique([*np.searchsorted(load, range(0, load[-1], _CELLS_A_BLOCK)), rows])
    for start, stop in pairwise(cuts.tolist()):
        block, data = matrix[start:stop], io.BytesIO()
        cells = pl.select(
            size=pl.Series(np.diff(block.indptr), dtype=pl.Int32).implode(),
            column=pl.Series(block.indices, dtype=pl.Int32).implode(),
            value=pl.Series(block.data, dtype=pl.Float64).implode(),
        )
        cells.write_ipc_stream(data, compression="zstd")
        yield data.getvalue()
