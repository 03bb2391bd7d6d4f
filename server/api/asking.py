"""This process's way to the database. No request waits for one that is down or frozen."""

import threading
import time
from collections.abc import Callable

from .. import database
from ..database import pulse
from ..errors import DatabaseError
from ..store import Store, view
from ..store.connection import store_at
from ..store.view import Answer, View

_SLOW_SECONDS = 0.5  # A question that takes longer has Neo4j's pulse taken.


class _Line:
    def __init__(self) -> None:
        self._store: Store | None = None
        self._waiting: dict[object, float] = {}
        self._frozen = False
        self._watch_started = threading.Lock()

    def ask(self, question: Callable[[Store], Answer]) -> Answer:
        if self._frozen:
            raise DatabaseError(pulse.FROZEN)
        store = self._store or self._find()
        self._waiting[ticket := object()] = time.monotonic()
        try:
            return question(store)
        except DatabaseError:
            self._store = None  # It may come back on another port.
            raise
        finally:
            del self._waiting[ticket]

    def _find(self) -> Store:
        self._store = store = store_at(database.running())
        self._uri = store.connection.uri
        if self._watch_started.acquire(blocking=False):
            threading.Thread(target=self._watch, daemon=True).start()
        return store

    def _watch(self) -> None:
        while True:
            time.sleep(_SLOW_SECONDS / 2)
            now = time.monotonic()
            longest = now - min(self._waiting.copy().values(), default=now)
            if self._frozen or longest > _SLOW_SECONDS:
                self._frozen = pulse.is_frozen(self._uri)
                if self._frozen:
                    pulse.hang_up(self._uri)


_line = _Line()


def ask(question: Callable[[Store], Answer], again: bool = True) -> Answer:
    """Return `question(store)`. A lost connection makes it run `again`, if that does no harm."""
    try:
        if again:
            return _line.ask(question)
        _line.ask(lambda store: store.rows("RETURN 1"))  # Any stale connection fails here instead.
    except DatabaseError:
        pass  # Neo4j may be back already.
    return _line.ask(question)


def read(network: str, answer: Callable[[View], Answer]) -> Answer:
    """Answer from one published run of the network."""
    return ask(lambda store: view.read(store, network, answer))
