"""The record of each run: queued, under way or over."""

import json
import uuid
from typing import Any, Literal, NamedTuple

from .connection import Store
from .layout import network_name
from .networks import Network
from .statements import statement

Kind = Literal["analyze", "import", "drop", "recover"]
Run = dict[str, Any]
"""The properties of a `TapRun` node."""


class Target(NamedTuple):
    """The network that a run is for, which may not exist yet."""

    dataset: str
    graph: str

    @property
    def network(self) -> str:
        return network_name(self.dataset, self.graph)

    @staticmethod
    def of(network: Network) -> "Target":
        return Target(network.dataset, network.graph)


def next_id(store: Store) -> int:
    """A number that no run or model in the database has had."""
    return int(store.value(statement("runs.next_id")))


def create(
    store: Store, target: Target, kind: Kind, settings: dict[str, Any], queued: bool = False
) -> Run:
    properties = {
        "id": next_id(store),
        **target._asdict(),
        "network": target.network,
        "kind": kind,
        "state": "queued" if queued else "new",
        "settings": json.dumps(settings),
        "workspace": uuid.uuid4().hex,
    }
    run: Run = store.value(statement("runs.create"), properties=properties)
    return run


def every(store: Store, **wanted: str) -> list[Run]:
    """Those with the `wanted` properties, newest first."""
    return [row["run"] for row in store.rows(statement("runs.list"), wanted=wanted)]


def forget(store: Store, runs: list[int]) -> None:
    if runs:
        store.rows(statement("runs.forget"), runs=runs)
