"""Which networks there are, and what has run on them."""

import json

from ..store import Store, lease, networks, runs
from .shapes import Networks, NetworkSummary, Runs, RunSummary

_INTERRUPTED = "interrupted"


def list_networks(store: Store, limit: int | None = None) -> Networks:
    summaries, running = [], _running(store)
    for network in networks.every(store)[:limit]:
        published = network.published or {}
        summaries.append(
            NetworkSummary(
                name=network.name,
                graph=network.graph,
                directed=network.directed,
                generated=network.generated,
                nodes=network.nodes,
                links=network.links,
                run=network.run,
                topics=published.get("topics"),
                influences=published.get("influences"),
                analyzed=published["finished"].to_native().isoformat() if published else None,
                stale=network.stale and network.run is not None,
                activity=network.activity
                and (network.activity if network.dataset in running else _INTERRUPTED),
            )
        )
    return Networks(networks=summaries)


def list_runs(store: Store, network: str | None = None, limit: int | None = None) -> Runs:
    """Newest first. A run that was refused because its network was busy never started."""
    wanted = {} if network is None else {"network": networks.get(store, network).name}
    running = _running(store)
    started = [run for run in runs.every(store, **wanted) if run["state"] != "new"]
    return Runs(
        runs=[
            RunSummary(
                id=run["id"],
                network=run["network"],
                kind=run["kind"],
                state=_INTERRUPTED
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


def _running(store: Store) -> dict[str, int]:
    """The run that is really at work on each dataset."""
    holders = lease.holders(store)
    return {name: holder["id"] for name, holder in holders.items() if not lease.has_lapsed(holder)}
