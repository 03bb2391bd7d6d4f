"""Nodes and links, out of Neo4j and into it.

A node's *handle* is Neo4j's own number for it. Handles are reused, so none is ever stored.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import orjson
import polars as pl
from numpy.typing import NDArray

from tap_core.workers import Workers

from . import link_stream
from .attachment import Attachment, reworded
from .connection import Store
from .layout import Links
from .lease import Lease
from .networks import Network
from .read_ahead import ahead
from .statements import nest, statement
from .writer import BATCH_ROWS, Advance, Batch, batches_of, spread, write

NODES_A_READ = 20_000

_MISSING = [None]
_NODES_A_LINK_READ = 5000
_NODES_A_DELETE = 1000


def handles(store: Store, label: str) -> NDArray[np.int64]:
    """In ascending order, which is the order on disk."""
    return _handles(store, statement("graph.handles", label=label))


def _handles(store: Store, query: str, **parameters: Any) -> NDArray[np.int64]:
    return np.sort(np.array(store.value(query, **parameters), np.int64))


def network_handles(store: Store, network: Network) -> NDArray[np.int64]:
    return _handles(store, network.statement("graph.handles"))


def network_nodes(
    store: Store, network: Network, properties: Mapping[str, Any] = {}
) -> pl.DataFrame:
    """As `read_nodes`, for an imported network or an attached one."""
    return _read_nodes(store, network_handles(store, network), properties, network.attachment)


def read_nodes(store: Store, label: str, properties: Mapping[str, Any] = {}) -> pl.DataFrame:
    """Return each node's `handle`, `id` and the given `properties`, in order of handle."""
    return _read_nodes(store, handles(store, label), properties)


def _read_nodes(
    store: Store,
    nodes: NDArray[np.int64],
    properties: Mapping[str, Any],
    attachment: Attachment | None = None,
) -> pl.DataFrame:
    schema = {"id": pl.String, **properties}
    columns = ", ".join(f"collect(coalesce(node.{key}, [null])) AS {key}" for key in schema)
    query = nest(statement("graph.read_nodes"), "columns", columns)
    query = reworded(query, attachment) if attachment else query
    empty = pl.DataFrame(schema={"handle": pl.Int64, **schema})

    def read(some: list[int]) -> pl.DataFrame:
        [row] = store.rows(query, handles=some)
        return pl.DataFrame({key: _column(row[key], kind) for key, kind in empty.schema.items()})

    return pl.concat([empty, *ahead(read, slices(nodes, NODES_A_READ))], rechunk=True)


def _column(values: list[Any], kind: pl.DataType) -> pl.Series:
    if _MISSING in values:
        values = [None if each == _MISSING else each for each in values]
    if not isinstance(kind, pl.List):
        return pl.Series(values, dtype=kind)
    # Polars builds lists from JSON ten times as fast as from Python's own.
    return pl.Series(pl.Series([orjson.dumps(values).decode()]).str.json_decode(pl.List(kind))[0])


def linked_ids(store: Store, network: Network) -> pl.Series:
    query = network.statement("graph.linked_ids")
    batches = slices(network_handles(store, network), NODES_A_READ)
    found = [id for some in batches for id in store.value(query, handles=some)]
    return pl.Series(found, dtype=pl.String)


def read_links(
    workers: Workers, links: Links, followers: NDArray[np.int64], advance: Advance
) -> pl.DataFrame:
    """Return the `follower`, `influencer` (handles) and `weight` of each link from `followers`."""
    query = statement("graph.read_links", link=links.type, weight=links.weight)
    schema = {"follower": pl.Int64, "influencer": pl.Int64, "weight": pl.Float64}
    parts = (each._asdict() for each in _read_links(workers, query, followers, advance))
    return pl.concat(pl.DataFrame(each, schema) for each in (None, *parts))


def network_links(
    workers: Workers, network: Network, followers: NDArray[np.int64], advance: Advance
) -> Iterator[link_stream.Links]:
    """In batches. Those of an attached graph may repeat, and may end outside it."""
    return _read_links(workers, network.statement("graph.read_links"), followers, advance)


def _read_links(
    workers: Workers, query: str, followers: NDArray[np.int64], advance: Advance
) -> Iterator[link_stream.Links]:
    starts = range(0, len(followers), _NODES_A_LINK_READ)
    tasks = [(query, followers[start : start + _NODES_A_LINK_READ]) for start in starts]
    for nodes, links in workers.map(link_stream.read_batch, tasks):
        advance(nodes)
        yield links


def count_links(store: Store, label: str, links: Links) -> int:
    return int(store.value(statement("graph.count_links", label=label, link=links.type)))


def writing_order(arcs: pl.DataFrame) -> pl.Series:
    """For rows with a `follower` and an `influencer`, so that a batch touches few nodes."""
    from tap_core.locality import arc_order  # An export would wait for Numba otherwise.

    return pl.Series(arc_order(arcs["follower"].to_numpy(), arcs["influencer"].to_numpy()))


def write_nodes(lease: Lease, label: str, table: pl.DataFrame, advance: Advance) -> None:
    """Set the columns as properties of the nodes in `handle` or, without that, of new nodes."""
    name = "update_nodes" if "handle" in table.columns else "create_nodes"
    properties = ", ".join(f"{key}: ${key}[k]" for key in table.columns if key != "handle")
    query = nest(statement(f"graph.{name}", label=label), "properties", f"{{{properties}}}")
    write(lease, batches_of(lease, query, table), advance)


def write_links(
    lease: Lease, links: Links, name: str, table: pl.DataFrame, advance: Advance
) -> None:
    """Run one of graph.cypher's statements over a table whose columns are its parameters."""
    query = statement(f"graph.{name}", link=links.type, weight=links.weight)
    write(lease, batches_of(lease, query, table, writing_order(table)), advance)


def _delete_around(lease: Lease, query: str, nodes: NDArray[np.int64], advance: Advance) -> None:
    """Run a deleting statement over some nodes at a time. A hub takes many transactions."""

    def batches() -> Iterator[Batch]:
        for start in spread(lease, len(nodes), _NODES_A_DELETE):
            some = nodes[start : start + _NODES_A_DELETE].tolist()
            limit = 4 * BATCH_ROWS
            yield Batch(query, {"handles": some, "limit": limit}, work=len(some))

    write(lease, batches(), advance)


def delete_links(lease: Lease, links: Links, nodes: NDArray[np.int64], advance: Advance) -> None:
    _delete_around(lease, statement("graph.delete_links", link=links.type), nodes, advance)


def delete_nodes(lease: Lease, label: str, nodes: NDArray[np.int64], advance: Advance) -> None:
    _delete_around(lease, statement("graph.delete_nodes", label=label), nodes, advance)


def create_indexes(store: Store, label: str) -> None:
    """Best done after the nodes are in: filling an index at once is much the faster way."""
    for index in ("ids", "names", "words"):
        store.rows(statement(f"schema.index_{index}", label=label))


def drop_indexes(store: Store, label: str) -> None:
    for index in ("ids", "names", "words"):
        store.rows(statement(f"schema.drop_{index}", label=label))


def slices(nodes: NDArray[np.int64], size: int) -> Iterator[list[int]]:
    return (nodes[start : start + size].tolist() for start in range(0, len(nodes), size))
