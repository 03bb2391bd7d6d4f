"""Text ids into row numbers, a block at a time."""

import numpy as np
import polars as pl
from numba import njit
from numpy.typing import NDArray

_COMBINING = "[\u0300-\u036f\u1160-\u11ff\u3099\u309a]"  # Accents, and Korean and Japanese parts.
_NOT_PLAIN_LATIN = "[^ -~\u00c0-\u0131\u0141-\u0148\u014a-\u017e]"


def composed(text: pl.Series) -> pl.Series:
    """`ë` as one character, where macOS writes two, so that ids that look the same are the same."""
    return text.str.normalize("NFC") if text.str.contains(_COMBINING).any() else text


def may_be_decomposed(utf8: bytes) -> bool:
    """Many times faster than `composed` finds out. These bytes start the combining characters."""
    return any(byte in utf8 for byte in b"\xcc\xcd\xe1\xe3")


def fold(text: pl.Series) -> pl.Series:
    """Text without what typing or a spreadsheet changes: case, accents' encoding, a final `.0`."""
    if text.str.contains(_NOT_PLAIN_LATIN).any():  # Slow, and those letters need none.
        text = text.str.normalize("NFKC")
    return text.str.to_lowercase().str.strip_suffix(".0")


class Numbering:
    """Numbers ids from 0 as they first appear, and keeps only one copy of each.

    Ids are told apart by 96 bits of hash, which is several times faster than Polars' joins and
    categories: among a billion ids, two collide with a chance below 1e-11.
    """

    def __init__(self) -> None:
        self._slots = np.zeros((0, 2), np.uint64)
        self._ids = [pl.Series("id", [], pl.String)]
        self._count = 0

    @property
    def ids(self) -> pl.Series:
        return pl.concat(self._ids, rechunk=True)

    def number(self, ids: pl.Series) -> NDArray[np.int32]:
        needed = 3 * (self._count + len(ids)) // 2 + 1
        if needed > len(self._slots):
            self._slots = _rehash(self._slots, 1 << needed.bit_length())
        first, second = (ids.hash(seed).to_numpy(writable=True) for seed in (1, 2))
        numbers, new = _look_up(self._slots, first, second, self._count)
        # Gathered text would keep its whole block alive; adding to it makes a copy.
        self._ids.append((ids.gather(new) + "").alias("id"))
        self._count += len(new)
        return numbers


# A slot holds one hash, then the upper half of the other beside the id's number plus 1.
_NUMBER_BITS = np.uint64(2**32 - 1)


@njit(cache=True, nogil=True)
def _look_up(
    slots: NDArray[np.uint64], first: NDArray[np.uint64], second: NDArray[np.uint64], count: int
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Each id's number, and the positions of the ids that are new."""
    numbers = np.empty(len(first), np.int32)
    new = np.empty(len(first), np.int64)
    added, mask = 0, len(slots) - 1
    for k in range(len(first)):
        check = second[k] & ~_NUMBER_BITS
        slot = np.int64(first[k]) & mask
        while slots[slot, 1] and (
            slots[slot, 0] != first[k] or slots[slot, 1] & ~_NUMBER_BITS != check
        ):
            slot = (slot + 1) & mask
        if not slots[slot, 1]:
            new[added] = k
            added += 1
            slots[slot, 0] = first[k]
            slots[slot, 1] = check | np.uint64(count + added)
        numbers[k] = np.int64(slots[slot, 1] & _NUMBER_BITS) - 1
    return numbers, new[:added]


@njit(cache=True, nogil=True)
def _rehash(old: NDArray[np.uint64], size: int) -> NDArray[np.uint64]:
    slots = np.zeros((size, 2), np.uint64)
    for k in range(len(old)):
        if old[k, 1]:
            slot = np.int64(old[k, 0]) & (size - 1)
            while slots[slot, 1]:
                slot = (slot + 1) & (size - 1)
            slots[slot, 0], slots[slot, 1] = old[k, 0], old[k, 1]
    return slots
