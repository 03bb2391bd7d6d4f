"""Gunicorn reads this module as its configuration."""

import os
import shutil
from typing import Any

from tap_core.workers import default_count

from .. import logs
from .secret import token

workers = min(default_count(), 8)
# With threads, neither a browser's idle connection nor a slow query holds up a process.
worker_class = f"{__package__}.gunicorn_worker.Worker"
threads = 4
# Each process imports the application, and makes its driver, after the fork.
preload_app = False
graceful_timeout = 5
limit_request_line = 8190
control_socket_disable = True
loglevel = "warning"
keepalive = 75  # Longer than proxies keep a connection, so that none is closed as they use it.


def on_starting(arbiter: Any) -> None:
    logs.configure("server", token())
    arbiter.log.error_log.handlers.clear()
    arbiter.log.error_log.propagate = True


def pre_fork(arbiter: Any, worker: Any) -> None:
    worker.take_place(arbiter.WORKERS.values())


def on_exit(arbiter: Any) -> None:
    """`tap serve` would do this, unless it was killed."""
    shutil.rmtree(os.environ["PROMETHEUS_MULTIPROC_DIR"], ignore_errors=True)
