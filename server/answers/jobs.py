"""What has run, is running and is queued, whether it came from a command or over HTTP."""

import json
from typing import Any, Literal

from typing_extensions import TypedDict

from ..errors import NotFoundError
from ..pipeline.provenance import InputFile
from ..store import Store, presence, queue
from ..store.runs import Kind, Run, State
from .repeating import command


class Outcome(TypedDict):
    """`rounds` is that of the slowest topic. `unsettled` messages were still moving at the end."""

    topics: int
    influences: int
    rounds: int
    unsettled: int


Job = TypedDict(
    "Job",
    {
        "id": int,
        "run": int,  # What its results carry. It differs from `id` on a second attempt.
        "network": str,
        "kind": Kind,
        "state": State,
        "cancelling": bool,
        "attempt": int,
        "stage": str | None,
        "progress": float | None,
        "notices": list[str],
        "import": dict[str, Any] | None,
        "error": str | None,
        "bad_input": bool,
        "needs": Literal["direction"] | None,
        "created": str,
        "started": str | None,
        "finished": str | None,
        "seconds": dict[str, float],
        "files": list[InputFile],
        "reading": dict[str, Any],
        "settings": dict[str, Any],
        "version": str | None,
        "result": Outcome | None,
        "command": str | None,
    },
)


class Jobs(TypedDict):
    jobs: list[Job]


def list_jobs(store: Store, network: str | None = None, limit: int = 20) -> Jobs:
    """Newest first. The network need not exist: it may be on its way, or have been dropped."""
    return Jobs(jobs=[describe(run) for run in queue.latest(store, network, limit)])


def find_job(store: Store, job: int) -> Job:
    if run := queue.find(store, job):
        return describe(run)
    raise NotFoundError(f"There is no job {job}. A network's jobs go with it, and old ones too.")


def describe(run: Run) -> Job:
    state = state_of(run)
    running = state == "running"
    given = json.loads(run.get("input", '{"files": [], "reading": {}}') or "{}")
    return {
        "id": queue.job_id(run),
        "run": run["id"],
        "network": run["network"],
        "kind": run["kind"],
        "state": state,
        "cancelling": running and bool(run.get("cancel")),
        "attempt": run.get("attempt", 1),
        "stage": run.get("stage") if running else None,
        "progress": run.get("progress") if running else None,
        "notices": run.get("notices", []),
        "import": json.loads(run.get("report") or "null"),
        "error": (run.get("error") or queue.cause_of_death(run)) if state == "failed" else None,
        "bad_input": state == "failed" and run.get("bad_input", False),
        "needs": run.get("needs") if state == "failed" else None,
        "created": run["created"].to_native().isoformat(),
        "started": _moment(run.get("started")),
        "finished": None if running else _moment(run.get("finished")),
        "seconds": json.loads(run.get("seconds", "{}")),
        "files": given.get("files", []),
        "reading": given.get("reading", {}),
        "settings": json.loads(run["settings"]),
        "version": run.get("version"),
        "result": _outcome(run) if "influences" in run else None,
        "command": command(run, given),
    }


def state_of(run: Run) -> State:
    """A run counts as running until it has tidied up, and no longer than its process lives."""
    if run["state"] in ("queued", "retried"):
        return "queued"
    if not presence.is_gone(run):
        return "running"
    state: State = run["state"]
    return queue.fate(run) if state == "running" else state


def _outcome(run: Run) -> Outcome:
    return Outcome(
        topics=run["topics"],
        influences=run["influences"],
        rounds=run["rounds"],
        unsettled=run["unsettled"],
    )


def _moment(moment: Any) -> str | None:
    return None if moment is None else str(moment.to_native().isoformat())
