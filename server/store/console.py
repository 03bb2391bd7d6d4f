"""Users' own Cypher: read-only, one query at a time, and limited in time, rows and memory.

The driver can neither give up on a reply nor refuse a huge one, so a child process runs the query.
"""

import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate
from multiprocessing import Pipe
from typing import Any, NamedTuple

import psutil

from tap_core.errors import InputError

from ..database import pulse
from ..errors import CrowdedError, DatabaseError
from ..settings import Connection
from .connection import Store
from .console_values import DEEPEST
from .statements import statement

RESULT_BYTES = 2**24
_CHILD_BYTES = 2**29
_START_SECONDS = 60


class Query(NamedTuple):
    connection: Connection
    text: str
    parameters: dict[str, Any]
    limit: int
    seconds: float
    patience: float
    """How long it may wait for its turn."""


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]
    truncated: bool


class _Child:
    def __init__(self) -> None:
        self.pipe, theirs = Pipe()
        with theirs:
            self.process = psutil.Popen(
                [sys.executable, "-P", "-m", f"{__name__}_process", str(theirs.fileno())],
                stdin=subprocess.PIPE,  # It ends when this closes, as on any end of this process.
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                process_group=0,  # Ctrl-C is for this process.
            )

    def answer(self, query: Query) -> Table | Exception:
        self.pipe.send(query)
        unready = DatabaseError("The query could not be started. Try again.")
        reply = self._reply(query, query.patience + _START_SECONDS, unready)
        return reply or self._reply(query, query.seconds, too_slow(query)) or unready

    def _reply(self, query: Query, seconds: float, late: Exception) -> Table | Exception | None:
        began = pulsed = time.monotonic()
        while not self.pipe.poll(0.02):
            if time.monotonic() - began > seconds:
                raise late
            if self.is_bloated():
                raise InputError(f"The result is over the limit of {RESULT_BYTES:,} bytes.")
            if time.monotonic() - pulsed > 1:
                if pulse.is_frozen(query.connection.uri):
                    raise DatabaseError(pulse.FROZEN)
                pulsed = time.monotonic()
        try:
            reply: Table | Exception | None = self.pipe.recv()
        except (EOFError, OSError):
            raise InputError("The result is too deeply nested or too large to read.") from None
        return reply

    def is_bloated(self) -> bool:
        with suppress(psutil.NoSuchProcess):
            return bool(self.process.memory_info().rss > _CHILD_BYTES)
        return False

    def end(self) -> None:
        with self.process, self.pipe, suppress(psutil.NoSuchProcess):
            self.process.kill()


_idle: list[_Child] = []
_turn = threading.Lock()
_places = threading.Semaphore(2)  # One runs and one waits, which leaves threads for other answers.


def run(query: Query) -> Table:
    depths = accumulate((letter in "([{") - (letter in ")]}") for letter in query.text)
    if max(depths, default=0) > DEEPEST:  # When its parser overflows, Neo4j never replies.
        raise InputError(f"The query nests brackets more than {DEEPEST} deep.")
    with _held(_places, 0), _held(_turn, query.patience):
        child = _idle.pop() if _idle else _Child()
        if child.process.poll() is not None or child.is_bloated():
            child.end()
            child = _Child()
        try:
            reply = child.answer(query)
        except BaseException:
            child.end()  # Neo4j ends the transaction of a connection that is lost.
            raise
        _idle.append(child)
    if isinstance(reply, Exception):
        raise reply
    return reply


def overdue(store: Store) -> float:
    """For how many seconds a query has been running past its limit. Not all can be stopped."""
    return float(max([0, *(row[0] for row in store.rows(statement("console.under_way")))]))


def too_slow(query: Query) -> InputError:
    return InputError(f"The query ran past its limit of {query.seconds:g} s.")


def not_its_turn() -> CrowdedError:
    return CrowdedError("Another query is running, and only one runs at a time. Try again.")


@contextmanager
def _held(lock: "threading.Lock | threading.Semaphore", seconds: float) -> Iterator[None]:
    if not lock.acquire(timeout=seconds):
        raise not_its_turn()
    try:
        yield
    finally:
        lock.release()
