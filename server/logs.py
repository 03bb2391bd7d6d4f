"""The log of the server and the worker: JSON lines on standard error, or plain on a terminal."""

import json
import logging
import os
import re
import select
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson
import structlog
from structlog.typing import EventDict, Processor

_TOKEN_IN_ADDRESS = re.compile(rb"(?<=token=)[^&\s\"'\\]+")
_HIDDEN = b"[hidden]"
_PATIENCE = 0.25  # Seconds.


def configure(process: str, secret: str = "") -> None:
    """Send structlog's and logging's records to one stream, in which `secret` never stands."""

    def name_process(logger: object, method: str, event: EventDict) -> EventDict:
        event["process"], event["pid"] = process, os.getpid()
        return event

    shared: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", key="time"),
        name_process,
        structlog.processors.format_exc_info,
    ]
    render, stream = _renderer(secret), _Stream()
    # Not through logging, whose records would cost several times as much on every request.
    structlog.configure(
        [*shared, render],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=lambda *_: stream,
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(stream)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=shared, processor=lambda *event: render(*event).decode()
        )
    )
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("tap_server").setLevel(logging.INFO)
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # It logs what it also raises.
    logging.captureWarnings(True)


class _Stream:
    """Standard error. When nobody reads it, lines are dropped: the work must not wait for them."""

    def __init__(self) -> None:
        self._stalled = False
        self._can_stall = not stat.S_ISREG(os.fstat(2).st_mode)

    def info(self, line: bytes) -> None:
        line += b"\n"
        with suppress(OSError):  # A full disk or a closed pipe is no reason to fail a request.
            # A write of this size is whole, so that processes' lines do not mingle.
            for start in range(0, len(line), select.PIPE_BUF):
                if self._can_stall:
                    patience = 0 if self._stalled else _PATIENCE
                    self._stalled = not select.select([], [2], [], patience)[1]
                if self._stalled:
                    return
                os.write(2, line[start : start + select.PIPE_BUF])

    debug = warning = error = critical = exception = info

    def write(self, line: str) -> None:
        self.info(line.removesuffix("\n").encode())


def _renderer(secret: str) -> Callable[[object, str, EventDict], bytes]:
    encode = _plain if sys.stderr.isatty() else _json
    written = _json(secret)[1:-1]

    def render(logger: object, method: str, event: EventDict) -> bytes:
        line = encode(event)
        if secret and written in line:
            line = encode({key: _without(secret, value) for key, value in event.items()})
        return _TOKEN_IN_ADDRESS.sub(_HIDDEN, line) if b"token=" in line else line

    return render


def _without(secret: str, value: object) -> object:
    return value.replace(secret, _HIDDEN.decode()) if isinstance(value, str) else value


def _json(value: Any) -> bytes:
    try:
        return orjson.dumps(value, default=str)
    except TypeError:  # A lone surrogate, as in a file name that is not UTF-8.
        return json.dumps(value, default=str).encode()


def _plain(event: EventDict) -> bytes:
    """Values are written as JSON, so that none can start a line or move the cursor."""
    if event["event"] == "request" and event["status"] < 400:
        raise structlog.DropEvent  # They would push the server's link off the screen.
    rest = {key: value for key, value in event.items() if key != "pid"}
    head = f"{rest.pop('time')[11:19]} {rest.pop('level'):<7} {rest.pop('process')}:"
    trace = [ascii(line)[1:-1] for line in rest.pop("exception", "").splitlines()]
    said = _json(str(rest.pop("event"))).decode()[1:-1]
    pairs = [f"{key}={_json(value).decode()}" for key, value in rest.items()]
    line = re.sub("[\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", " ".join([head, said, *pairs]))
    return "\n".join([line, *trace]).encode()
