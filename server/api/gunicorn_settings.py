"""Gunicorn reads this module as its configuration."""

import os

import psutil

_process = psutil.Process()
_cores = len(_process.cpu_affinity()) if hasattr(_process, "cpu_affinity") else os.cpu_count()

workers = min(_cores or 1, 8)
# With threads, neither a browser's idle connection nor a slow query holds up a process.
worker_class = "gthread"
threads = 4
# Each process imports the application, and makes its driver, after the fork.
preload_app = False
graceful_timeout = 5
limit_request_line = 8190
control_socket_disable = True
# Its warnings quote malformed requests, which may hold the token.
loglevel = "error"
