"""Leaving work for `tap worker`, and calling it off. Light enough for a web request."""

import json
from dataclasses import asdict
from typing import Any

from ..answers.jobs import Job, describe, find_job
from ..errors import ConflictError, NotFoundError
from ..store import Store, networks, queue, runs
from ..store.layout import PLAIN
from ..store.networks import Network
from ..store.runs import Kind, Target
from . import uploads
from .options import Options
from .provenance import Input


def target_of(store: Store, name: str, graph: str | None, creating: bool) -> Target:
    """As far as can be told before any file is read. The worker decides for good."""
    try:
        known = _present_or_awaited(store, name)
    except NotFoundError:
        awaited = any(run["changing"] and run["dataset"] == name for run in queue.unfinished(store))
        if not (creating or awaited or networks.find_dataset(store, name)):
            raise
        networks.check_name(name)
        return Target(name, graph or PLAIN)
    return Target(known.dataset, graph or known.graph)


def order(
    store: Store,
    name: str,
    graph: str | None,
    kind: Kind,
    options: Options | None,
    files: tuple[str, Input] | None = None,
) -> Job:
    """Queue what `tap analyze` or `tap import` does. `files` has the uploads' folder."""
    creating = any(file["option"] == "files" for file in files[1]["files"]) if files else False
    target = target_of(store, name, graph, creating)
    outline = runs.outline(target, kind, asdict(options) if options else {})
    outline["asked"] = json.dumps([name, graph])
    if files:
        outline |= {"uploads": files[0], "input": json.dumps(files[1])}
    return describe(queue.add(store, outline))


def rerun(store: Store, target: Target, options: Options) -> Job:
    return describe(queue.add(store, runs.outline(target, "analyze", asdict(options))))


def drop(store: Store, name: str) -> Job:
    return describe(queue.add(store, runs.outline(_present_or_awaited(store, name), "drop", {})))


def period(store: Store, network: Network, settings: dict[str, Any]) -> Job:
    """Have a range of years solved, unless that is already under way."""
    outline = runs.outline(Target.of(network), "period", settings)
    same = [run for run in queue.unfinished(store) if outline.items() <= run.items()]
    return describe(same[0] if same else queue.add(store, outline))


def cancel(store: Store, job: int) -> Job:
    """A job that was told to stop publishes nothing. It may take a moment to tidy up."""
    job = find_job(store, job)["id"]
    accepted = queue.cancel(store, job)
    queue.settle(store)  # Its process may be dead, and no worker running.
    uploads.tidy(store)
    found = find_job(store, job)
    if accepted or found["state"] == "cancelled" or found["cancelling"]:
        return found
    if found["state"] == "running" and found["kind"] in ("drop", "recover"):
        raise ConflictError(f"Job {job} is removing data, which cannot be left half done.")
    raise ConflictError(f"It is too late to cancel job {job}: it has finished its work.")


def _present_or_awaited(store: Store, name: str) -> Target:
    unfinished = queue.unfinished(store)  # First, since a job may end by making the network.
    try:
        return Target.of(networks.get(store, name))
    except NotFoundError:
        for run in unfinished:
            if run["changing"] and run["network"] == name:
                return Target(run["dataset"], run["graph"])
        raise
