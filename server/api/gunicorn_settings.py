"""Gunicorn reads this module as its configuration."""

import os
import shutil
from typing import Any

import psutil

from .. import logs
from .secret import token

_process = psutil.Process()
_cores = len(_process.cpu_affinity()) if hasattr(_process, "cpu_affinity") else os.cpu_count()

workers = min(_cores or 1, 8)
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
