"""Bulk writes: small transactions on several lanes at once, each fenced by the lease."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent import futures
from queue import SimpleQueue
from typing import Any, NamedTuple

import polars as pl

from ..errors import ConflictError
from .lease import Lease, LostLeaseError
from .statements import nest, statement

BATCH_ROWS = 5000

Advance = Callable[[float], None]


class Batch(NamedTuple):
    """One transaction. Its statement returns how many rows it has `done`."""

    statement: str
    parameters: Mapping[str, Any]
    rows: int | None = None
    """How many it must do, if that is known."""
    work: float = 0
    """Its part of the stage's progress."""


def write(lease: Lease, batches: Iterable[Batch], advance: Advance | None = None) -> None:
    """Commit the batches, in no fixed order. One with a `limit` repeats until it falls short."""
    lanes: SimpleQueue[int] = SimpleQueue()
    for lane in range(lease.lanes):
        lanes.put(lane)

    def commit(batch: Batch) -> None:
        lane = lanes.get()
        try:
            while _commit(lease, lane, batch) == batch.parameters.get("limit"):
                pass
        finally:
            lanes.put(lane)
        if advance:
            advance(batch.work)

    pool = futures.ThreadPoolExecutor(lease.lanes, "tap-writer")
    try:
        pending: set[futures.Future[None]] = set()
        for batch in batches:
            pending.add(pool.submit(commit, batch))
            if len(pending) >= 2 * lease.lanes:
                done, pending = futures.wait(pending, return_when=futures.FIRST_COMPLETED)
                for future in done:
                    future.result()
        for future in pending:
            future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def batches_of(
    lease: Lease, query: str, table: pl.DataFrame, order: pl.Series | None = None, **constants: Any
) -> Iterator[Batch]:
    """Send a table's columns as parallel lists. Giving the rows' `order` spares a sorted copy."""
    for start in spread(lease, len(table), BATCH_ROWS):
        some = slice(start, start + BATCH_ROWS)
        rows = table[some] if order is None else table[order[some]]
        yield Batch(query, rows.to_dict(as_series=False) | constants, len(rows), len(rows))


def spread(lease: Lease, rows: int, size: int) -> list[int]:
    """Where batches start, ordered so that lanes work far apart and seldom want the same node."""
    starts = range(0, rows, size)
    stretch = -(-len(starts) // lease.lanes)
    return [start for first in range(stretch) for start in starts[first::stretch]]


def _commit(lease: Lease, lane: int, batch: Batch) -> int:
    fenced = nest(statement("runs.fenced"), "body", batch.statement)
    done: int | None = lease.store.value(fenced, run=lease.run, lane=lane, **batch.parameters)
    if done is None:
        raise LostLeaseError(lease.dataset)
    if batch.rows not in (None, done):
        raise ConflictError(
            f"Something else changed {lease.dataset} during this run. Run it again."
        )
    return done
