"""Making the database agree with a table. Only what differs is written, so it can be done again."""

from typing import NamedTuple

import numpy as np
import polars as pl

from tap_core.locality import community_order
from tap_core.network import EdgeList
from tap_core.workers import default_count, threads

from ..store import graph, layout
from ..store.lease import Lease
from .stages import Stages

_ORDERED_LINKS = 100_000  # Fewer fit the processor's cache in any order.


class Nodes(NamedTuple):
    table: pl.DataFrame
    """The `handle` and `id` of every node of the kind."""
    new: int
    changed: int
    retired: int = 0


class Links(NamedTuple):
    total: int
    new: int
    reweighed: int


def ordered_ids(edges: EdgeList, stages: Stages) -> pl.Series:
    """The order in which to create nodes, so that every later write is faster."""
    if len(edges.weight) < _ORDERED_LINKS:
        return edges.ids
    with stages("Finding communities"):
        return edges.ids[community_order(edges)]


def sync_nodes(lease: Lease, kind: layout.Kind, given: pl.DataFrame, stages: Stages) -> Nodes:
    """Add the nodes of `given`, and set the properties for which it has a value."""
    stored = graph.read_nodes(lease.store, layout.label(lease.dataset, kind), given.schema)
    return _write_nodes(lease, kind, given, stored, stored.update(given, on="id"), stages)


def mirror_nodes(
    lease: Lease, kind: layout.Kind, given: pl.DataFrame, stored: pl.DataFrame, stages: Stages
) -> Nodes:
    """Make the nodes just those of `given`. Any other is retired, and left to `catalogues.tidy`."""
    given = given.with_columns(name=pl.coalesce("name", "id"), retired=pl.lit(None, pl.Boolean))
    updated = stored.with_columns(retired=True).update(given, on="id", include_nulls=True)
    nodes = _write_nodes(lease, kind, given, stored, updated, stages)
    retired = int((updated["retired"] & stored["retired"].is_null()).sum())
    return Nodes(nodes.table, nodes.new, nodes.changed - retired, retired)


def _write_nodes(
    lease: Lease,
    kind: layout.Kind,
    given: pl.DataFrame,
    stored: pl.DataFrame,
    updated: pl.DataFrame,
    stages: Stages,
) -> Nodes:
    """Create the nodes that are only `given`, and turn the `stored` ones into the `updated`."""
    label = layout.label(lease.dataset, kind)
    new = given.join(stored, on="id", how="anti", maintain_order="left")
    differs = pl.any_horizontal(updated[key].ne_missing(stored[key]) for key in given.columns)
    changed = updated.filter(differs)

    def undo() -> None:
        added = np.setdiff1d(graph.handles(lease.store, label), stored["handle"].to_numpy())
        graph.delete_nodes(lease, label, added, _unwatched)
        graph.write_nodes(lease, label, stored.filter(differs).drop("id"), _unwatched)

    lease.undo.append(undo)
    with stages(f"Storing {layout.PLURALS[kind]}", len(new) + len(changed)) as advance:
        if len(new) or not updated.drop("name").equals(stored.drop("name")):
            lease.mark_changed()
        graph.write_nodes(lease, label, new.with_columns(name=pl.coalesce("name", "id")), advance)
        graph.write_nodes(lease, label, changed.drop("id"), advance)
        table = graph.read_nodes(lease.store, label) if len(new) else stored["handle", "id"]
        if len(table):
            graph.create_indexes(lease.store, label)
    return Nodes(table, len(new), len(changed))


def by_handle(edges: EdgeList, nodes: pl.DataFrame) -> pl.DataFrame:
    handle = edges.ids.replace_strict(nodes["id"], nodes["handle"], return_dtype=pl.Int64)
    ends = {"follower": handle[edges.follower], "influencer": handle[edges.influencer]}
    return pl.DataFrame({**ends, "weight": edges.weight})


def sync_links(
    lease: Lease,
    links: layout.Links,
    given: pl.DataFrame,
    followers: pl.Series | None,
    stages: Stages,
    *,
    directed: bool = True,
) -> Links:
    """Add the links of `given`, by handle, and set their weights.

    Given all possible `followers`, the links are derived from the papers: any other of their type
    is removed, and writing them is no change to the data.
    """
    derived, ends = followers is not None, ["follower", "influencer"]
    before = graph.count_links(lease.store, layout.label(lease.dataset, links.start), links)
    new, differing = given, given.clear().with_columns(was=pl.col("weight"))
    if before:
        if followers is None:
            followers = pl.concat(given[ends[: 2 - directed]]).unique().sort()
        with stages("Comparing links", len(followers)) as advance, threads(default_count()) as pool:
            stored = graph.read_links(pool, links, followers.to_numpy(), advance)
            new, differing = _compared(given, stored, directed)
    reweighed = differing.filter(pl.col("weight") != pl.col("was"))[*ends, "weight"]
    gone = differing.filter(pl.col("weight").is_null() & derived)[ends]

    def undo() -> None:
        touched = differing.filter(pl.col("weight").is_not_null() | derived)
        graph.write_links(lease, links, "unlink", pl.concat([new[ends], touched[ends]]), _unwatched)
        was = touched.select(*ends, weight=pl.col("was").cast(given["weight"].dtype))
        graph.write_links(lease, links, "create_links", was, _unwatched)

    lease.undo.append(undo)
    with stages(f"Storing {links.plural}", len(new) + len(reweighed) + len(gone)) as advance:
        if not derived and (len(new) or len(reweighed)):
            lease.mark_changed()
        for name, rows in ("create_links", new), ("reweigh_links", reweighed), ("unlink", gone):
            graph.write_links(lease, links, name, rows, advance)
    return Links(before + len(new) - len(gone), len(new), len(reweighed))


def _compared(
    given: pl.DataFrame, stored: pl.DataFrame, directed: bool
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The links that are new, and the stored ones whose `weight` is not what it `was`."""
    ends = ["follower", "influencer"]
    pair = (
        {"one": pl.col("follower"), "other": pl.col("influencer")}
        if directed
        else {"one": pl.min_horizontal(ends), "other": pl.max_horizontal(ends)}
    )
    given, stored = given.with_columns(**pair), stored.with_columns(**pair)
    new = given.join(stored, on=list(pair), how="anti")[*ends, "weight"]
    both = stored.rename({"weight": "was"}).join(given.drop(ends), on=list(pair), how="left")
    return new, both.filter(pl.col("weight").ne_missing(pl.col("was"))).drop(list(pair))


def _unwatched(amount: float) -> None:
    """Undoing reports no progress, since a hook might cancel that too."""
