"""A user's own read-only query."""

from collections.abc import Mapping
from typing import Any

from ..store import Store, console
from .shapes import Rows

ROWS = 1000
SECONDS = 30


def cypher(
    store: Store,
    query: str,
    parameters: Mapping[str, Any],
    limit: int = ROWS,
    seconds: float = SECONDS,
) -> Rows:
    columns, rows = console.run(store, query, parameters, limit + 1, seconds)
    return Rows(columns=columns, rows=rows[:limit], truncated=len(rows) > limit)
