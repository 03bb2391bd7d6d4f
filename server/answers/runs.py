"""What has run, is running and is queued."""

import json
from typing import Any

from typing_extensions import TypedDict

from ..store import Store, networks, runs
from .catalogue import INTERRUPTED, at_work


class RunSummary(TypedDict):
    id: int
    network: str
    kind: str
    state: str
    created: str
    settings: dict[str, Any]
    seconds: dict[str, float]
    error: str | None


class Runs(TypedDict):
    runs: list[RunSummary]


def list_runs(store: Store, network: str | None = None, limit: int | None = None) -> Runs:
    """Newest first. A run that was refused because its network was busy never started."""
    wanted = {} if network is None else {"network": networks.get(store, network).name}
    running = at_work(store)
    started = [run for run in runs.every(store, **wanted) if run["state"] != "new"]
    return Runs(
        runs=[
            RunSummary(
                id=run["id"],
                network=run["network"],
                kind=run["kind"],
                state=INTERRUPTED
                if run["state"] == "running" and running.get(run["dataset"]) != run["id"]
                else run["state"],
                created=run["created"].to_native().isoformat(),
                settings=json.loads(run["settings"]),
                seconds=json.loads(run.get("seconds", "{}")),
                error=run.get("error"),
            )
            for run in started[:limit]
        ]
    )
