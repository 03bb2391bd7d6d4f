"""Gunicorn's threaded worker, with problem documents where it would send HTML."""

import gc
import socket
from contextlib import suppress
from typing import Any

import orjson
from gunicorn.http import errors
from gunicorn.workers.gthread import ThreadWorker

from .problems import FAULT, MEDIA_TYPE, problem


class Worker(ThreadWorker):  # type: ignore[misc]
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
