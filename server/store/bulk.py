"""A published run's results in bulk, as tables. Nodes are handles, unless they are numbered."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from . import graph
from .read_ahead import ahead
from .statements import nest
from .view import View

MEMBERSHIP = {
    **dict.fromkeys(["share", "importance", "score", "own_mu"], pl.Float64),
    **dict.fromkeys(["candidates", "followers"], pl.Int64),
}
"""The properties of `HAS_TOPIC`."""

NODES_A_READ = 5000
_MISSING = -1.0  # `collect` would leave out a null, and so put its column out of step.


class Influences(NamedTuple):
    influencer: NDArray[np.int32]
    follower: NDArray[np.int32]
    topic: NDArray[np.int32]
    mu: NDArray[np.float64]


def influences(view: View, followers: list[int], topic: int | None = None) -> pl.DataFrame:
    """influencer, follower, topic, mu"""
    schema = {"influencer": pl.Int64, "follower": pl.Int64, "topic": pl.Int64, "mu": pl.Float64}
    query = view.network.statement("bulk.influences")
    return _table(view.run_checked(query, handles=followers, topic=topic), schema)


def summed_influences(view: View, followers: list[int]) -> pl.DataFrame:
    """influencer, follower, and as mu the sum over topics of the follower's share × μ."""
    shares = memberships(view, followers, ["share"]).rename({"node": "follower"})
    parts = influences(view, followers).join(shares, ["follower", "topic"])
    parts = parts.sort("follower", "influencer", "topic")  # A sum's last digits hang on the order.
    total = (pl.col("share") * pl.col("mu")).sum()
    return parts.group_by("influencer", "follower", maintain_order=True).agg(mu=total)


def memberships(
    view: View, nodes: list[int], properties: Sequence[str], topic: int | None = None
) -> pl.DataFrame:
    """node, topic, and the `properties`"""
    keys = "node", "topic"
    return _memberships(view, "bulk.memberships", keys, properties, handles=nodes, topic=topic)


def members(view: View, topic: int, properties: Sequence[str]) -> pl.DataFrame:
    """node and the `properties`, for all who take part in one topic."""
    return _memberships(view, "bulk.members", ["node"], properties, topic=topic)


def read_influences(view: View, handles: pl.Series, topic: int | None = None) -> Influences:
    """Among the nodes with these handles, which are numbered in the order given."""
    found = read_all(lambda some: influences(view, some, topic), handles, "influencer", "follower")
    return Influences(*(column.to_numpy() for column in found.cast({"topic": pl.Int32})))


def read_importance(view: View, handles: pl.Series) -> "sparse.csr_array[np.float64]":
    """Nodes × topics, for the topics in which each took part."""
    found = read_all(lambda some: memberships(view, some, ["importance"]), handles, "node")
    node, topic, importance = (column.to_numpy() for column in found)
    return sparse.csr_array((importance, (node, topic)), (len(handles), len(view.topics)))


def read_all(
    read: Callable[[list[int]], pl.DataFrame], handles: pl.Series, *numbered: str
) -> pl.DataFrame:
    """The rows of all these nodes. In the `numbered` columns, a node is its place in `handles`."""
    known, places = handles.drop_nulls(), handles.is_not_null().arg_true()
    batches = graph.slices(known.sort().to_numpy(), NODES_A_READ) if len(known) else iter([[]])
    rows = pl.concat(ahead(read, batches))
    for column in numbered:
        place = pl.col(column).replace_strict(known, places, default=None, return_dtype=pl.Int32)
        rows = rows.with_columns(place).drop_nulls(column)
    return rows


def _memberships(
    view: View, name: str, keys: Sequence[str], properties: Sequence[str], **parameters: Any
) -> pl.DataFrame:
    columns = ", ".join(f"{key}: collect(coalesce(has.{key}, {_MISSING}))" for key in properties)
    found = view.run_checked(nest(view.network.statement(name), "columns", columns), **parameters)
    schema = dict.fromkeys(keys, pl.Int64) | {key: MEMBERSHIP[key] for key in properties}
    wanted = pl.col(properties)
    return _table(found, schema).with_columns(pl.when(wanted != _MISSING).then(wanted))


def _table(found: Mapping[str, list[Any]], schema: Mapping[str, Any]) -> pl.DataFrame:
    return pl.DataFrame({column: found[column] for column in schema}, schema)
