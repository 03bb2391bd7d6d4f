"""Jobs: runs that wait for a worker, and what becomes of a run whose process has died.

A job is known by the id of its first run. A second attempt is a new run, so that the first can
write nothing more if it was only frozen.
"""

from ..errors import CrowdedError
from . import presence, runs
from .connection import Store
from .runs import Run, State
from .statements import nest, statement

MOST_WAITING = 50
"""Of jobs that change a network, and as many again of those that only read."""
ATTEMPTS = 2
LOOSE_RECORD_HOURS = 24
"""How long the record of a job is kept, if it belongs to no dataset's history."""

_WHAT_TO_DO = ("dataset", "graph", "network", "kind", "changing", "asked")


def job_id(run: Run) -> int:
    return int(run.get("job") or run["id"])


def check_room(store: Store, changing: bool) -> None:
    if store.value(statement("queue.waiting"), changing=changing) >= MOST_WAITING:
        raise _crowded()


def add(store: Store, outline: Run) -> Run:
    run: Run | None = store.value(
        _locked(nest(statement("queue.add"), "waiting", statement("queue.waiting"))),
        properties=outline | runs.identity(store),
        changing=outline["changing"],
        most=MOST_WAITING,
    )
    if run is None:
        raise _crowded()
    return run


def has_ready(store: Store) -> bool:
    return bool(store.rows(statement("queue.next")))


def claim(store: Store) -> Run | None:
    """Start the next job in this process."""
    if not has_ready(store):  # Spares an idle database the write that a lock is.
        return None
    claiming = _locked(nest(statement("queue.claim"), "next", statement("queue.next")))
    run: Run | None = store.value(claiming, executor=runs.executor())
    return run


def find(store: Store, job: int) -> Run | None:
    """The latest attempt at a job, given its id or that of any of its runs."""
    run: Run | None = store.value(statement("queue.find"), job=job)
    return run


def latest(store: Store, network: str | None, limit: int) -> list[Run]:
    return [row["run"] for row in store.rows(statement("queue.list"), network=network, limit=limit)]


def unfinished(store: Store) -> list[Run]:
    """Those that are queued or, as far as is recorded, under way. Oldest first."""
    return [row["run"] for row in store.rows(statement("queue.unfinished"))]


def database_id(store: Store) -> str:
    """Hexadecimal digits that tell this database from others, by whatever address it is reached."""
    return str(store.value(statement("queue.database_id")))


def needs_uploads(store: Store, folder: str) -> bool:
    return bool(store.value(_locked(statement("queue.needs_uploads")), folder=folder))


def cancel(store: Store, job: int) -> bool:
    """End a queued job, or tell a running one to stop. False if it is past stopping."""
    return bool(store.rows(_locked(statement("queue.cancel")), job=job))


def requeue(store: Store, run: Run, attempt: int) -> None:
    """Put a new run in the place of one that is under way, unless that has been cancelled."""
    again = {key: run.get(key) for key in _WHAT_TO_DO}
    again |= runs.identity(store) | {"job": job_id(run), "attempt": attempt}
    store.rows(_locked(statement("queue.requeue")), run=run["id"], again=again)


def fate(run: Run) -> State:
    """What becomes of a run whose process went while it was running."""
    if run.get("cancel"):
        return "cancelled"
    return "queued" if run.get("submitted") and run["attempt"] < ATTEMPTS else "failed"


def cause_of_death(run: Run) -> str:
    cause = run.get("cause") or "Its process died or froze, perhaps for lack of memory."
    return f"{cause} It was tried {ATTEMPTS} times." if run.get("submitted") else cause


def settle(store: Store) -> None:
    """Queue again, or end, each run whose process is gone."""
    for run in unfinished(store):
        if run["state"] != "queued" and presence.is_gone(run):
            if fate(run) == "queued":
                requeue(store, run, run["attempt"] + 1)
            runs.end(store, run, "failed", error=cause_of_death(run))
            runs.update(store, run, over=True)
    store.rows(statement("queue.expire"), hours=LOOSE_RECORD_HOURS)


def _locked(body: str) -> str:
    return nest(statement("queue.locked"), "body", body)


def _crowded() -> CrowdedError:
    return CrowdedError(
        f"{MOST_WAITING} jobs are waiting, which is the limit. Try again when some have run, or "
        "cancel some. If none runs, start `tap worker`."
    )
