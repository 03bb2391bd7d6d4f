"""The record of each run: queued, under way or over."""

import json
import uuid
from typing import Any, Literal

from .connection import Store
from .statements import statement

Kind = Literal["analyze", "import", "drop", "recover"]
Run = dict[str, Any]
"""The properties of a `TapRun` node."""


def create(
    store: Store, network: str, kind: Kind, settings: dict[str, Any], queued: bool = False
) -> Run:
    properties = {
        "network": network,
        "kind": kind,
        "state": "queued" if queued else "new",
        "settings": json.dumps(settings),
        "workspace": uuid.uuid4().hex,
    }
    run: Run = store.value(statement("runs.create"), properties=properties)
    return run


def every(store: Store, network: str | None = None, state: str | None = None) -> list[Run]:
    """Newest first."""
    return [row["run"] for row in store.rows(statement("runs.list"), network=network, state=state)]


def forget(store: Store, runs: list[int]) -> None:
    if runs:
        store.rows(statement("runs.forget"), runs=runs)
