"""Rows of an edge list into distinct links.

An arc is packed into one integer: the lower node, the higher node, and a last bit that is set if
the higher one follows. Sorting then puts an arc beside its repeats and its reverse.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..network import EdgeList


def pack(follower: NDArray[np.int32], influencer: NDArray[np.int32]) -> NDArray[np.int64]:
    low, high = np.minimum(follower, influencer), np.maximum(follower, influencer)
    return low.astype(np.int64) << 32 | high.astype(np.int64) << 1 | (follower > influencer)


@dataclass(frozen=True)
class Arcs:
    """Distinct packed arcs, in order."""

    keys: NDArray[np.int64]
    weight: NDArray[np.float64]

    @classmethod
    def add_up(cls, keys: NDArray[np.int64], weight: NDArray[np.float64]) -> "Arcs":
        """Reuses the memory of `keys`."""
        if weight.min() < weight.max():
            weight = weight[keys.argsort()]
        keys.sort()
        return cls(*_add_repeats(keys, weight))

    def all_listed_both_ways(self) -> bool:
        return np.array_equal(self.keys[::2] ^ 1, self.keys[1::2]) and np.allclose(
            self.weight[::2], self.weight[1::2], rtol=1e-9, atol=0
        )

    def as_directed(self, ids: pl.Series) -> EdgeList:
        follower, influencer = _ends(self.keys)
        swap = (follower ^ influencer) * (self.keys.astype(np.int8) & 1)
        follower ^= swap
        influencer ^= swap
        return EdgeList(ids, follower, influencer, self.weight, directed=True)

    def as_undirected(self, ids: pl.Series) -> EdgeList:
        if self.all_listed_both_ways():
            keys, weight = self.keys[::2], np.maximum(self.weight[::2], self.weight[1::2])
        else:
            keys, weight = _add_repeats(self.keys & ~1, self.weight)
        return EdgeList(ids, *_ends(keys), weight, directed=False)


def _ends(keys: NDArray[np.int64]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    low, high = np.empty(len(keys), np.int32), keys.astype(np.uint32)
    np.right_shift(keys, 32, out=low, casting="unsafe")
    high >>= 1
    return low, high.view(np.int32)


def _add_repeats(
    keys: NDArray[np.int64], weight: NDArray[np.float64]
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    first = np.r_[True, keys[1:] != keys[:-1]]
    if first.all():
        return keys, weight
    repeated = np.flatnonzero(~(first & np.r_[first[1:], True]))
    starts = np.flatnonzero(first[repeated])
    # Adding from small to large makes the rounding independent of the order of rows.
    parts = pl.DataFrame({"key": keys[repeated], "weight": weight[repeated]}).sort("key", "weight")
    totals = np.add.reduceat(parts["weight"].to_numpy(), starts)
    dropped_before = starts - np.arange(len(starts))
    weight = weight[first]
    weight[repeated[starts] - dropped_before] = totals
    return keys[first], weight
