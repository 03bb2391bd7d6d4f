"""Which networks there are."""

from ..store import Store, lease, networks, queue
from .jobs import state_of
from .shapes import Networks, NetworkSummary

INTERRUPTED = "interrupted"


def list_networks(store: Store, limit: int | None = None) -> Networks:
    summaries, running = [], at_work(store)
    jobs = {
        run["network"]: queue.job_id(run)
        for run in reversed(queue.unfinished(store))
        if run.get("changing") and state_of(run) in ("queued", "running")
    }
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
                and (network.activity if network.dataset in running else INTERRUPTED),
                job=jobs.get(network.name),
            )
        )
    return Networks(networks=summaries)


def at_work(store: Store) -> dict[str, int]:
    """The run that is really at work on each dataset."""
    holders = lease.holders(store)
    return {name: holder["id"] for name, holder in holders.items() if not lease.has_lapsed(holder)}
