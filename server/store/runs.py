"""The record of each run: queued, under way or over."""

import json
import uuid
from functools import cache
from typing import Any, Literal, NamedTuple

from . import presence, schema
from .connection import Store
from .layout import network_name
from .networks import Network
from .statements import statement

Kind = Literal["analyze", "import", "drop", "recover", "dry_run", "period"]
State = Literal["queued", "running", "done", "failed", "cancelled"]
Run = dict[str, Any]
"""The properties of a `TapRun` node."""

ONLY_READING: tuple[Kind, ...] = ("dry_run", "period")
"""These take no lease, and wait for no other run."""


class Target(NamedTuple):
    """The network that a run is for, which may not exist yet."""

    dataset: str
    graph: str

    @property
    def network(self) -> str:
        return network_name(self.dataset, self.graph)

    def properties(self) -> dict[str, str]:
        return {**self._asdict(), "network": self.network}

    @staticmethod
    def of(network: Network) -> "Target":
        return Target(network.dataset, network.graph)


def next_id(store: Store) -> int:
    """A number that no run or model in the database has had."""
    return int(store.value(statement("runs.next_id")))


def identity(store: Store) -> Run:
    """What sets a new run apart from every other."""
    schema.ensure(store)
    return {"id": next_id(store), "workspace": uuid.uuid4().hex}


def outline(target: Target, kind: Kind, settings: dict[str, Any]) -> Run:
    """What a run is to do."""
    return {
        **target.properties(),
        "kind": kind,
        "changing": kind not in ONLY_READING,
        "settings": json.dumps(settings),
    }


def executor() -> Run:
    """Who carries a run out."""
    return presence.this_process() | {"version": _version()}


def create(store: Store, target: Target, kind: Kind, settings: dict[str, Any]) -> Run:
    """Start a run in this process."""
    properties = identity(store) | outline(target, kind, settings) | executor()
    run: Run = store.value(statement("runs.create"), properties=properties)
    return run


def update(store: Store, run: Run, /, **changes: Any) -> None:
    run |= changes
    store.rows(statement("runs.update"), run=run["id"], changes=changes)


def beat(store: Store, run: Run, changes: dict[str, Any]) -> bool:
    """Show that the run is alive. True if it has been cancelled, or given up for dead."""
    return bool(store.value(statement("runs.beat"), run=run["id"], changes=changes))


def end(store: Store, run: Run, state: State, **failure: Any) -> str | None:
    """Record how it ended, unless it has been published. Return the state that stands."""
    ended = store.value(statement("runs.end"), run=run["id"], state=state, failure=failure)
    return None if ended is None else str(ended)


def every(store: Store, **wanted: str) -> list[Run]:
    """Those with the `wanted` properties, newest first."""
    return [row["run"] for row in store.rows(statement("runs.list"), wanted=wanted)]


def forget(store: Store, runs: list[int]) -> None:
    if runs:
        store.rows(statement("runs.forget"), runs=runs)


@cache
def _version() -> str:
    from importlib.metadata import version  # Too slow an import for a simple question.

    return version("topical-influence")
