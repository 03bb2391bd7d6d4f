"""All of a published run's influence and importance, as arrays."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from .view import View

_NODES_A_READ = 5000


class Influences(NamedTuple):
    influencer: NDArray[np.int32]
    follower: NDArray[np.int32]
    topic: NDArray[np.int32]
    mu: NDArray[np.float64]


def read_influences(view: View, handles: pl.Series, topic: int | None = None) -> Influences:
    """Among the nodes with these handles, which are numbered in the order given."""
    schema = {"influencer": pl.Int64, "follower": pl.Int64, "topic": pl.Int32, "mu": pl.Float64}
    found = _read(lambda some: view.ask("influences", handles=some, topic=topic), handles, schema)
    found = found.with_columns(_numbered(handles, "influencer", "follower")).drop_nulls()
    return Influences(*(column.to_numpy() for column in found))


def read_importance(view: View, handles: pl.Series) -> "sparse.csr_array[np.float64]":
    """Nodes × topics, for the topics in which each took part."""
    query = view.network.statement("standing.importance")
    schema = {"node": pl.Int64, "topic": pl.Int32, "importance": pl.Float64}
    found = _read(lambda some: view.run_checked(query, handles=some), handles, schema)
    node, topic, importance = (
        column.to_numpy() for column in found.with_columns(_numbered(handles, "node"))
    )
    return sparse.csr_array((importance, (node, topic)), (len(handles), len(view.topics)))


def _read(
    ask: Callable[[list[int]], Any], handles: pl.Series, schema: Mapping[str, Any]
) -> pl.DataFrame:
    parts = [pl.DataFrame(schema=schema)]
    on_disk = handles.drop_nulls().sort()
    for start in range(0, len(on_disk), _NODES_A_READ):
        found = ask(on_disk.slice(start, _NODES_A_READ).to_list())
        parts.append(pl.DataFrame({column: found[column] for column in schema}, schema))
    return pl.concat(parts)


def _numbered(handles: pl.Series, *columns: str) -> pl.Expr:
    rows = handles.is_not_null().arg_true()
    return pl.col(*columns).replace_strict(
        handles.drop_nulls(), rows, default=None, return_dtype=pl.Int32
    )
