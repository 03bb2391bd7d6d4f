"""A run's line to everyone else: its progress goes out, and a cancellation comes in."""

import json
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tap_core.errors import TapError
from tap_core.progress import Progress

from ..errors import ConflictError, DatabaseError
from ..store import Store, interrupts, queue, runs
from ..store.lease import BusyError
from ..store.runs import Run
from . import failures, uploads
from .stages import Stages

BEAT_SECONDS = 0.5
KEPT_NOTICES = 100


class _Cancellation(KeyboardInterrupt):
    """Whatever tidies up after Ctrl-C does so after this too."""


@contextmanager
def attended(store: Store, run: Run, stages: Stages) -> Iterator[None]:
    """Show the progress of a run that has started, let it be cancelled, and record how it ends."""
    watch = _Watch(store, run, stages)
    stages.progress = watch
    watch.thread.start()
    try:
        with watch.cancellable():
            yield
        runs.end(store, run, "done")
    except BaseException as error:
        with suppress(DatabaseError):  # Silence has the same effect, later.
            if _record(store, run, error) == "cancelled" and watch.unwanted:
                raise ConflictError(f"Job {queue.job_id(run)} was cancelled.") from error
        if isinstance(error, _Cancellation):
            raise ConflictError("This run was silent so long that it was given up.") from None
        if failures.is_out_of_room(error):
            raise TapError(failures.NO_ROOM) from error
        raise
    finally:
        stages.progress = watch.inner
        with suppress(DatabaseError):
            watch.close()


def _record(store: Store, run: Run, error: BaseException) -> str | None:
    if isinstance(error, BusyError) and not run.get("submitted"):
        runs.forget(store, [run["id"]])  # It was refused, and has done nothing.
        return None
    if isinstance(error, DatabaseError) and queue.fate(run) == "queued":
        queue.requeue(store, run, run["attempt"] + 1)  # Neo4j may have been restarted under it.
    if isinstance(error, Exception):
        return runs.end(store, run, "failed", **failures.explain(error, run))
    if run.get("submitted"):  # A worker that is told to stop leaves its job to the next one.
        queue.requeue(store, run, run["attempt"])
    return runs.end(store, run, "cancelled")


class _Watch(Progress):
    """Passes progress on, and has a thread that writes it to the run's record."""

    def __init__(self, store: Store, run: Run, stages: Stages) -> None:
        self.store, self.run, self.stages, self.inner = store, run, stages, stages.progress
        self.thread = threading.Thread(target=self._beat, daemon=True)
        self.unwanted = False
        self._on_main = threading.current_thread() is threading.main_thread()
        self._armed = self._heard = self._closed = False
        self._news = threading.Event()
        self._counting = threading.Lock()
        self._totals: dict[str, float | None] = {}
        self._done: dict[str, float] = {}
        self._notices: list[str] = []

    def start(self, stage: str, total: float | None = None) -> None:
        self._done[stage], self._totals[stage] = 0, total
        self._news.set()
        self.inner.start(stage, total)

    def advance(self, stage: str, amount: float = 1) -> None:
        if self.unwanted and not self._on_main:  # No signal can reach such a run.
            self._interrupt()
        with self._counting:
            self._done[stage] += amount
        self.inner.advance(stage, amount)

    def finish(self, stage: str) -> None:
        self._totals.pop(stage, None)
        self._news.set()
        self.inner.finish(stage)

    def notice(self, message: str) -> None:
        self._notices.append(failures.without_paths(message, self.run))
        self.inner.notice(message)

    @contextmanager
    def cancellable(self) -> Iterator[None]:
        previous = signal.signal(interrupts.CANCEL, self._interrupt) if self._on_main else None
        try:
            self._armed = True
            yield
        finally:
            self._armed = False
            if previous is not None:
                signal.signal(interrupts.CANCEL, previous)

    def close(self) -> None:
        self._closed = True
        self._news.set()
        self.thread.join()
        uploads.tidy(self.store)
        self._totals.clear()
        runs.update(self.store, self.run, **self._state(), over=True)

    def _interrupt(self, *_: object) -> None:
        self._heard = True
        # Once only, and never into the tidying after some other failure.
        if self._armed and sys.exception() is None:
            self._armed = False
            raise _Cancellation

    def _beat(self) -> None:
        while True:
            self._news.wait(BEAT_SECONDS)
            self._news.clear()
            if self._closed:
                return
            with suppress(DatabaseError):
                self.unwanted |= runs.beat(self.store, self.run, self._state())
            if self.unwanted and self._armed and self._on_main:
                signal.pthread_kill(threading.main_thread().ident or 0, interrupts.CANCEL)

    def _state(self) -> dict[str, Any]:
        *_, (stage, total) = (None, None), *self._totals.copy().items()
        return {
            "stage": stage,
            "progress": min(self._done[stage] / total, 1.0) if stage and total else None,
            "notices": self._notices[-KEPT_NOTICES:],
            "seconds": json.dumps(self.stages.seconds.copy()),
            "stopping": self._heard or None,
        }
