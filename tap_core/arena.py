"""Arrays that every worker can reach."""

import mmap
import os
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Arrays = TypeVar("Arrays")

_CACHE_LINE = 64


class Arena(Generic[Arrays]):
    """A named tuple of zeroed arrays, carved from one block of memory.

    Given a folder, the block is a memory-mapped file there, and pickling sends only its name.
    Without one it is ordinary memory, and pickling sends a copy. Either way a single large block
    gets huge pages, which makes TAP's scattered reads a third faster.
    """

    def __init__(
        self,
        kind: Callable[..., Arrays],
        shapes: Mapping[str, tuple[type, int]],
        folder: Path | None = None,
        name: str | None = None,
    ) -> None:
        self._arguments = (kind, shapes, folder, name or f"{uuid.uuid4().hex}.arrays")
        sizes = [np.dtype(dtype).itemsize * length for dtype, length in shapes.values()]
        starts = np.cumsum([0] + [(size // _CACHE_LINE + 1) * _CACHE_LINE for size in sizes])
        if folder is None:
            block = np.zeros(starts[-1], np.uint8)
        else:
            path = folder / self._arguments[-1]
            if name is None:
                _reserve(path, int(starts[-1]))
            block = _mapped(path)
        self._block = block
        self.arrays = kind(
            **{
                field: np.frombuffer(block.data, dtype, length, start)
                for (field, (dtype, length)), start in zip(shapes.items(), starts, strict=False)
            }
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Remove the file. Whoever has the arrays can go on using them."""
        folder, name = self._arguments[2:]
        if folder:
            (folder / name).unlink()

    def __reduce__(self) -> tuple[object, ...]:
        return Arena, self._arguments, None if self._arguments[2] else self._block

    def __setstate__(self, block: NDArray[np.uint8]) -> None:
        self._block[:] = block


def _mapped(path: Path) -> NDArray[np.uint8]:
    with path.open("r+b") as file:
        pages = mmap.mmap(file.fileno(), 0)
    with suppress(AttributeError, OSError):  # Only Linux has them, and not every build of it.
        pages.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(pages, np.uint8)


def _reserve(path: Path, size: int) -> None:
    with path.open("xb") as file:
        file.truncate(size)
        # A full disk is then an error here, and not a bus error in a kernel. macOS lacks the call.
        if hasattr(os, "posix_fallocate"):
            os.posix_fallocate(file.fileno(), 0, size)
