"""A user's own read-only query."""

from collections.abc import Mapping
from typing import Any

from ..store import Store, console
from .shapes import Rows

ROWS = 1000
SECONDS = 30
PATIENCE = 2


def cypher(
    store: Store,
    query: str,
    parameters: Mapping[str, Any],
    limit: int = ROWS,
    timeout: float = SECONDS,
    patience: float = PATIENCE,
) -> Rows:
    """It may run for `timeout` seconds, after waiting up to `patience` for another to end."""
    asked = console.Query(store.connection, query, dict(parameters), limit, timeout, patience)
    table = console.run(asked)
    return Rows(columns=table.columns, rows=table.rows, truncated=table.truncated)
