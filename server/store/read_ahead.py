"""Several reads at once, in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import polars as pl

Item = TypeVar("Item")

_READERS = 3  # Neo4j works on two reads while Python takes in a third.


def ahead(read: Callable[[Item], pl.DataFrame], items: Iterable[Item]) -> Iterator[pl.DataFrame]:
    """As `map`, with the next few reads already under way."""
    with ThreadPoolExecutor(_READERS) as pool:
        started: deque[Future[pl.DataFrame]] = deque()
        for item in items:
            started.append(pool.submit(read, item))
            if len(started) > _READERS:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()
