"""Gunicorn's threaded worker, sharing connections evenly and sending no HTML errors."""

import gc
import mmap
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import orjson
from gunicorn.http import errors  # type: ignore[import-untyped]
from gunicorn.workers.gthread import ThreadWorker  # type: ignore[import-untyped]

from .problems import FAULT, MEDIA_TYPE, problem

_PLACES = 256
_HEAD_START = 0.001  # Seconds.
# The master imports this module, so all workers share these counts.
_connections = memoryview(mmap.mmap(-1, 4 * _PLACES)).cast("I")


class Worker(ThreadWorker):  # type: ignore[misc]
    place = 0
    _notified = 0.0

    def take_place(self, others: Iterable["Worker"]) -> None:
        self.place = min(set(range(_PLACES)) - {other.place for other in others})

    def accept(self, listener: socket.socket) -> None:
        """A connection stays with its worker, and the quickest would take a whole burst of them."""
        if self.nr_conns > min(_connections[: self.cfg.workers]) + 1:
            time.sleep(_HEAD_START)
        super().accept(listener)
        _connections[self.place] = self.nr_conns

    def notify(self) -> None:
        """Called on every event. The master needs to hear of it far less often."""
        _connections[self.place] = self.nr_conns
        if (now := time.monotonic()) > self._notified + 0.5:
            self._notified = now
            super().notify()

    def run(self) -> None:
        # What is imported by now stays, and the collector need not pause requests to walk it.
        gc.freeze()
        gc.set_threshold(20_000)
        super().run()

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        """Neither the answer nor the log quotes the request, which may hold the token."""
        if isinstance(exc, errors.LimitRequestLine):
            status, detail = 414, f"An address may have up to {self.cfg.limit_request_line} bytes."
        elif isinstance(exc, errors.LimitRequestHeaders):
            status, detail = 431, "The headers are too many or too long."
        elif type(exc).__module__ == errors.__name__ and "Response" not in type(exc).__name__:
            status, detail = 400, f"The request is not valid HTTP: {type(exc).__name__}."
        else:
            status, detail = 500, FAULT
            self.log.exception("A request failed.")
        body = orjson.dumps(document := problem(status, detail))
        head = (
            f"HTTP/1.1 {status} {document['title']}\r\nConnection: close\r\n"
            f"Content-Type: {MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.setblocking(False)
            client.sendall(head.encode() + body)
