"""Things joined into groups, and an id for each group that lasts from import to import."""

import hashlib

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.csgraph import connected_components


def joined(count: int, shared: pl.DataFrame) -> pl.Series:
    """A group number for each of `count` things. `shared` has a thing's number and then a `key`:
    things with a key in common are in one group."""
    thing = pl.col(shared.columns[0])
    pairs = shared.select(one=thing, other=thing.first().over("key"))
    ends = pairs["one"].to_numpy(), pairs["other"].to_numpy()
    links = sparse.coo_array((np.ones(len(pairs), bool), ends), (count, count))
    return pl.Series("group", connected_components(links, directed=False)[1], pl.UInt32)


def lasting_ids(wanted: pl.Series, claims: pl.DataFrame) -> pl.Series:
    """An id for each group: one that it had, or else its `wanted` one, numbered if that is taken.

    `claims` has a `group` and an `id` that it may keep, the strongest claims first.
    """
    ids = pl.Series("id", [None], pl.String).new_from_index(0, len(wanted))
    claims = claims["group", "id"].unique(maintain_order=True)
    former = claims["id"]
    while len(claims):
        won = claims.filter(pl.col("group").is_first_distinct(), pl.col("id").is_first_distinct())
        ids = ids.scatter(won["group"], won["id"])
        claims = claims.join(won, "group", "anti", maintain_order="left")
        claims = claims.join(won, "id", "anti", maintain_order="left")

    new = pl.DataFrame({"id": wanted}).with_row_index("group").filter(ids.is_null())
    free = pl.col("id").is_first_distinct() & ~pl.col("id").is_in(former.implode())
    ids = ids.scatter(*new.filter(free))
    if len(clashing := new.filter(~free)):
        taken, numbers, numbered = {*ids, *former}, dict[str, int](), []
        for id in clashing["id"]:
            number = numbers.get(id, 1) + 1
            while f"{id}~{number}" in taken:
                number += 1
            numbers[id] = number
            numbered.append(f"{id}~{number}")
        ids = ids.scatter(clashing["group"], pl.Series(numbered))
    return ids


def sorted_pairs(first: pl.Series, second: pl.Series) -> pl.DataFrame:
    """Pairs of 32-bit numbers in order, several times faster than a frame sorts them."""
    packed = np.sort(first.to_numpy().astype(np.uint64) << 32 | second.to_numpy())
    halves = {first.name: packed >> 32, second.name: packed & 2**32 - 1}
    return pl.DataFrame(halves).cast(pl.UInt32).set_sorted(first.name)


def digests(texts: pl.Series) -> pl.Series:
    """Short, and the same in every release, as Polars' own hashes are not."""
    found = [hashlib.blake2b(text.encode(), digest_size=6).hexdigest() for text in texts]
    return pl.Series(found, dtype=pl.String)
