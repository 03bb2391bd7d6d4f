"""A network's nodes and links, out of Neo4j and into it.

A node's *handle* is Neo4j's own number for it. Handles are reused, so none is ever stored.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tap_core.workers import Workers

from . import link_stream
from .connection import Store
from .lease import Lease
from .networks import Network
from .writer import BATCH_ROWS, Batch, batches_of, spread, write

Advance = Callable[[float], None]

_NODES_A_READ = 50_000
_NODES_A_LINK_READ = 5000
_NODES_A_DELETE = 1000


def handles(store: Store, network: Network) -> NDArray[np.int64]:
    """In ascending order, which is the order on disk."""
    return np.sort(np.array(store.value(network.statement("graph.handles")), np.int64))


def read_nodes(store: Store, network: Network, names: bool = False) -> pl.DataFrame:
    """Return each node's `handle`, `id` and, if asked, `name`, in order of handle."""
    schema = {"handle": pl.Int64, "id": pl.String} | ({"name": pl.String} if names else {})
    parts = [pl.DataFrame(schema=schema)]
    for some in _slices(handles(store, network), _NODES_A_READ):
        [row] = store.rows(network.statement("graph.read_nodes"), handles=some, names=names)
        parts.append(pl.DataFrame({column: row[column] for column in schema}, schema))
    return pl.concat(parts, rechunk=True)


def linked_ids(store: Store, network: Network) -> pl.Series:
    query = network.statement("graph.linked_ids")
    batches = _slices(handles(store, network), _NODES_A_READ)
    return pl.Series(
        [id for some in batches for id in store.value(query, handles=some)], dtype=pl.String
    )


def read_links(
    workers: Workers, network: Network, followers: NDArray[np.int64], advance: Advance
) -> pl.DataFrame:
    """Return the `follower`, `influencer` (handles) and `weight` of each link from `followers`."""
    query = network.statement("graph.read_links")
    tasks = [(query, some) for some in _slices(followers, _NODES_A_LINK_READ)]
    schema = {"follower": pl.Int64, "influencer": pl.Int64, "weight": pl.Float64}
    parts = [pl.DataFrame(schema=schema)]
    for nodes, *columns in workers.map(link_stream.read_batch, tasks):
        parts.append(pl.DataFrame(dict(zip(schema, columns, strict=True)), schema))
        advance(nodes)
    return pl.concat(parts)


def in_writing_order(arcs: pl.DataFrame) -> pl.DataFrame:
    """Rows with a `follower` and an `influencer`, so that a batch of them touches few nodes."""
    from tap_core.locality import arc_order  # An export would wait for Numba otherwise.

    return arcs[arc_order(arcs["follower"].to_numpy(), arcs["influencer"].to_numpy())]


def write_rows(
    lease: Lease, network: Network, name: str, table: pl.DataFrame, advance: Advance
) -> None:
    """Run one of graph.cypher's statements over a table whose columns are its parameters."""
    write(lease, batches_of(lease, network.statement(f"graph.{name}"), table), advance)


def delete_around(
    lease: Lease, query: str, nodes: NDArray[np.int64], advance: Advance, **parameters: Any
) -> None:
    """Run a deleting statement over some nodes at a time. A hub takes many transactions."""

    def batches() -> Iterator[Batch]:
        for start in spread(lease, len(nodes), _NODES_A_DELETE):
            some = nodes[start : start + _NODES_A_DELETE].tolist()
            limit = 4 * BATCH_ROWS
            yield Batch(query, {"handles": some, "limit": limit, **parameters}, work=len(some))

    write(lease, batches(), advance)


def create_indexes(store: Store, network: Network) -> None:
    """Best done after the nodes are in: filling an index at once is much the faster way."""
    for index in ("ids", "names", "words"):
        store.rows(network.statement(f"schema.index_{index}"))


def drop_indexes(store: Store, network: Network) -> None:
    for index in ("ids", "names", "words"):
        store.rows(network.statement(f"schema.drop_{index}"))


def _slices(nodes: NDArray[np.int64], size: int) -> Iterator[list[int]]:
    return (nodes[start : start + size].tolist() for start in range(0, len(nodes), size))
