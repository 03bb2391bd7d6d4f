"""Rows of an edge list into distinct links."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..errors import InputError
from ..network import EdgeList


@dataclass(frozen=True)
class Arcs:
    """Distinct arcs, sorted so that an arc and its reverse are neighbours."""

    keys: NDArray[np.int64]
    """From the top: the lower node, the higher node, and a bit set if the higher one follows."""
    weight: NDArray[np.float64]

    @classmethod
    def add_up(
        cls, follower: NDArray[np.int32], influencer: NDArray[np.int32], weight: NDArray[np.float64]
    ) -> "Arcs":
        keys = np.minimum(follower, influencer).astype(np.int64)
        keys <<= 31
        keys |= np.maximum(follower, influencer)
        keys <<= 1
        keys |= follower > influencer
        if (weight != weight[0]).any():
            weight = weight[pl.Series(keys).arg_sort().to_numpy()]
        keys.sort()
        return cls(*_add_repeats(keys, weight))

    def all_listed_both_ways(self) -> bool:
        return np.array_equal(self.keys[::2] ^ 1, self.keys[1::2]) and np.allclose(
            self.weight[::2], self.weight[1::2], rtol=1e-9, atol=0
        )

    def as_directed(self, ids: pl.Series) -> EdgeList:
        low, high = _ends(self.keys)
        back = (self.keys & 1).astype(bool)
        return EdgeList(
            ids, np.where(back, high, low), np.where(back, low, high), self.weight, True
        )

    def as_undirected(self, ids: pl.Series) -> EdgeList:
        if self.all_listed_both_ways():
            keys, weight = self.keys[::2], np.maximum(self.weight[::2], self.weight[1::2])
        else:
            keys, weight = _add_repeats(self.keys & ~1, self.weight)
        return EdgeList(ids, *_ends(keys), weight, False)


def _ends(keys: NDArray[np.int64]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    return (keys >> 32).astype(np.int32), (keys.astype(np.uint32) >> 1).view(np.int32)


def _add_repeats(
    keys: NDArray[np.int64], weight: NDArray[np.float64]
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    first = np.r_[True, keys[1:] != keys[:-1]]
    repeated = np.flatnonzero(~(first & np.r_[first[1:], True]))
    if len(repeated):
        # Adding from small to large makes the rounding independent of the order of rows.
        parts = pl.DataFrame({"key": keys[repeated], "weight": weight[repeated]})
        ascending = parts.sort("key", "weight")["weight"].to_numpy()
        with np.errstate(over="ignore"):
            totals = np.add.reduceat(ascending, np.flatnonzero(first[repeated]))
        if np.isinf(totals).any():
            raise InputError("The weights of a repeated edge add up to infinity. Scale them down.")
        distinct = weight[first]
        distinct[repeated[first[repeated]] - np.cumsum(~first[repeated])[first[repeated]]] = totals
        return keys[first], distinct
    return keys, weight
