"""The job worker. It does no job itself: it starts a process for them, and watches over that."""

import logging
import subprocess
import sys
import time
from contextlib import suppress

from tap_core.errors import TapError

from .. import database, settings
from ..errors import DatabaseError
from ..store import Store, lease, networks, open_store, presence, queue, runs
from ..store.runs import Run
from . import uploads

POLL_SECONDS = 0.4
IDLE_SECONDS = 30
"""The jobs' process ends when it has had nothing to do for this long."""
STOP_SECONDS = 10
"""How long it has to hand its job back."""
DEAF_SECONDS = 3
"""How long a job has to notice that it is cancelled."""
STALL_SECONDS = 3600
"""How long a job may go without any progress."""

log = logging.getLogger(__name__)


def work() -> None:
    """Run until interrupted, whatever becomes of a job or of the database."""
    open_store()
    log.info("Waiting for jobs.")
    executor, last_problem = Executor(), None
    try:
        while True:
            try:
                executor.tend(_running_store())
                last_problem = None
            except Exception as error:
                if str(error) != last_problem:  # A database that is down would fill the log.
                    log.error("%s", error, exc_info=not isinstance(error, TapError | OSError))
                last_problem = str(error)
            time.sleep(POLL_SECONDS)
    finally:
        executor.stop()


class Executor:
    """The process of executor.py, which runs only while there is work."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._doing: object = None
        self._since = 0.0

    def tend(self, store: Store) -> None:
        if self._process and self._process.poll() is None:
            self._supervise(store, self._process)
        else:
            self.stop()
        queue.settle(store)
        uploads.tidy(store)
        if not self._process and (queue.has_ready(store) or lease.abandoned(store)):
            self._start()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=STOP_SECONDS)  # It closes the pipe, and waits.
            process.kill()
            if process.wait():
                log.warning("The jobs' process ended with status %s.", process.returncode)

    def _start(self) -> None:
        self._doing, self._since = None, time.monotonic()
        # Not with -m: every pool worker would then import all that the module does.
        program = f"from {__package__}.executor import main; main()"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", program],
            stdin=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C reaches only the worker, which passes it on.
        )

    def _supervise(self, store: Store, process: subprocess.Popen[bytes]) -> None:
        own = (run for run in queue.unfinished(store) if run.get("pid") == process.pid)
        run = next(filter(presence.is_here, own), None)
        doing = run and (run["id"], run.get("cancel") or (run.get("stage"), run.get("progress")))
        if doing != self._doing:
            self._doing, self._since = doing, time.monotonic()
        if cause := _cause_to_kill(store, run, time.monotonic() - self._since):
            log.warning("Ending the jobs' process. %s", cause)
            if run:
                runs.update(store, run, cause=cause)
            process.kill()
            self.stop()


def _cause_to_kill(store: Store, run: Run | None, unchanged: float) -> str | None:
    if run is None:  # It may have frozen, and its job have gone to another worker.
        return "It neither works nor ends." if unchanged > 4 * IDLE_SECONDS else None
    if presence.is_gone(run):
        return "Its process stopped responding."
    if unchanged > STALL_SECONDS:
        return f"It made no progress for {STALL_SECONDS // 60} minutes."
    if run.get("cancel") and not run.get("stopping") and unchanged > DEAF_SECONDS:
        dataset = networks.find_dataset(store, run["dataset"])
        # An import that is killed gets finished. Only the run itself can take it back.
        if not (dataset and dataset.staged == run["workspace"]):
            return "It was cancelled, and did not stop."
    return None


def _running_store() -> Store:
    """The managed database may return on another port, but `tap db stop` must keep it stopped."""
    if not settings.own_server() and not database.revive():
        raise DatabaseError("Neo4j is stopped. Jobs wait until it is started again.")
    return open_store()
