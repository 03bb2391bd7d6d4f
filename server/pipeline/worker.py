"""The job worker: it takes queued runs, and tidies up after killed ones."""

import logging
import time

from tap_core.errors import TapError
from tap_core.progress import Progress

from .. import database, settings
from ..errors import DatabaseError
from ..store import Store, open_store, runs
from ..store.lease import BusyError
from . import runner
from .options import Options
from .stages import Stages

POLL_SECONDS = 1

log = logging.getLogger(__name__)


class _Logged(Progress):
    def start(self, stage: str, total: float | None = None) -> None:
        log.info(stage)

    def notice(self, message: str) -> None:
        log.info(message)


def work() -> None:
    """Run until interrupted. A failed job is recorded with its run, and the worker goes on."""
    open_store(_Logged())
    log.info("Waiting for jobs.")
    last_problem = None
    while True:
        try:
            store = _running_store()
            runner.recover(store, Stages(_Logged()))
            for job in reversed(runs.every(store, state="queued")):
                try:
                    runner.execute(store, job, Stages(_Logged()))
                    log.info("Run %s on %s is published.", job["id"], job["network"])
                except BusyError:
                    continue
                except KeyboardInterrupt:
                    _hand_back(store, job)
                    raise
            last_problem = None
        except Exception as error:
            if str(error) != last_problem:  # A database that is down would fill the log.
                log.error("%s", error, exc_info=not isinstance(error, TapError | OSError))
            last_problem = str(error)
        time.sleep(POLL_SECONDS)


def _hand_back(store: Store, job: runs.Run) -> None:
    """A worker that is told to stop leaves its job to the next one."""
    if any(run["id"] == job["id"] for run in runs.every(store, state="cancelled")):
        target = runs.Target(job["dataset"], job["graph"])
        again = runner.queue(store, target, Options.parse(job["settings"]))
        log.info("Run %s was stopped, and is queued again as %s.", job["id"], again["id"])


def _running_store() -> Store:
    """The managed database may return on another port, but `tap db stop` must keep it stopped."""
    if not settings.own_server() and not database.is_up():
        raise DatabaseError("Neo4j is stopped. Jobs wait until it is started again.")
    return open_store()
