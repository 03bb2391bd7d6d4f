"""The process in which a worker's jobs run, so that one that crashes or hangs ends only this."""

import json
import logging
import os
import signal
import sys
import threading
import time
from typing import Any

from structlog.contextvars import bound_contextvars

from tap_core.errors import InputError, TapError
from tap_core.progress import Progress

from .. import database, logs
from ..store import Store, lease, networks, queue, runs, view
from ..store.connection import store_at
from ..store.runs import Run
from . import intake, requests, runner, submitting, uploads
from .holding import recover
from .incoming import Request
from .stages import Stages
from .watching import attended
from .worker import IDLE_SECONDS, POLL_SECONDS, STOP_SECONDS

log = logging.getLogger(__name__)


class _Logged(Progress):
    def start(self, stage: str, total: float | None = None) -> None:
        log.info(stage)

    def notice(self, message: str) -> None:
        log.info(message)


def main() -> None:
    """Take jobs until there have been none for a while, which gives their memory back.

    Any failure but bad input ends it too: an interrupted import of a module, say, is past repair.
    """
    logs.configure("job")
    signal.signal(signal.SIGTERM, _stop)
    threading.Thread(target=_end_with_worker, daemon=True).start()
    try:
        _take_jobs(store_at(database.running()))
    except KeyboardInterrupt:
        return
    except Exception as error:
        log.warning("%s", error, exc_info=not isinstance(error, TapError))


def _take_jobs(store: Store) -> None:
    busy = time.monotonic()
    while time.monotonic() - busy < IDLE_SECONDS:
        _recover(store)
        if job := queue.claim(store):
            try:
                with bound_contextvars(job=queue.job_id(job), network=job["network"]):
                    carry_out(store, job)
            except InputError as error:
                log.info("Job %s was refused: %s", queue.job_id(job), error)
            busy = time.monotonic()
        else:
            time.sleep(POLL_SECONDS / 2)


def carry_out(store: Store, job: Run) -> None:
    """Run a job that this process has claimed."""
    stages = Stages(_Logged())
    with attended(store, job, stages):
        _perform(store, job, stages)
    log.info("The job is done.")
    if job["kind"] == "analyze":
        try:
            runner.share_topics(store, job["dataset"], Stages(_Logged()))
        except KeyboardInterrupt:
            _queue_sibling(store, job["dataset"])
            raise


def _perform(store: Store, job: Run, stages: Stages) -> None:
    if job["kind"] == "period":
        from ..answers import period_jobs

        # The view of an earlier job may be of a replaced run, and remember these periods.
        view.read(store, job["network"], view.View.confirm)
        period_jobs.solve_job(store, job["network"], json.loads(job["settings"]), stages.progress)
    elif job["kind"] == "drop":
        if networks.find(store, job["network"]):  # An earlier attempt may have been finished.
            runner.remove(store, job, stages)
    elif job.get("asked"):
        _follow_order(store, job, stages)
    else:
        runner.execute(store, job, stages)


def _follow_order(store: Store, job: Run, stages: Stages) -> None:
    name, graph = json.loads(job["asked"])
    request = _request(job)
    if request and request.files and job["kind"] == "dry_run":
        with stages("Reading files"):
            report: Any = intake.read(request, graph)[1]
        return runner.keep_report(store, job, report, None)
    target, given, report = requests.prepare(name, graph, request, stages)
    runs.update(store, job, **target.properties())
    if job["kind"] == "dry_run":
        return runner.keep_report(store, job, report, None)
    runner.execute(store, job, stages, given, report)


def _request(job: Run) -> Request | None:
    """None for a rerun, and for a second attempt whose import is stored already."""
    if not job.get("uploads"):
        return None
    if not uploads.path_of(job["uploads"], 0).exists():
        raise TapError(
            "The uploaded files are not there. The server and its workers must share TAP_HOME."
        )
    return Request(**uploads.request_of(job["uploads"], json.loads(job["input"])))


def _recover(store: Store) -> None:
    """Tidy up after killed runs, and catch up on the reruns that they would have started."""
    if not lease.abandoned(store):
        return
    for dataset in recover(store, Stages(_Logged())):
        waiting = any(run["dataset"] == dataset for run in queue.unfinished(store))
        history = (run for run in runs.every(store, dataset=dataset) if run["kind"] != "recover")
        last = next(history, {})
        given_up = last.get("submitted") and last["state"] != "done"
        if not waiting and not given_up:
            _queue_sibling(store, dataset)


def _queue_sibling(store: Store, dataset: str) -> None:
    if behind := runner.on_old_topics(store, dataset):
        submitting.rerun(store, *behind)


def _stop(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A second one would cut the tidying short.
    raise KeyboardInterrupt


def _end_with_worker() -> None:
    os.read(sys.stdin.fileno(), 1)  # The kernel closes that pipe however the worker ends.
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
    time.sleep(STOP_SECONDS)
    os._exit(1)
