"""This process's way to the database, which is found again when it has been lost."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock

from ..errors import DatabaseError
from ..store import Store, open_store, view
from ..store.view import Answer, View

_PATIENCE = 2  # Seconds. A restart takes longer, and goes on after the request has had its 503.

_opener = ThreadPoolExecutor(1)
_lock = Lock()
_opening: Future[Store] | None = None


def ask(question: Callable[[Store], Answer]) -> Answer:
    """Return `question(store)`. A failure makes it run again, so that must do no harm."""
    opening = _opening or _reopen(None)
    try:
        try:
            return question(opening.result(_PATIENCE))
        except DatabaseError:  # Neo4j may be back already, even on another port.
            return question(_reopen(opening).result(_PATIENCE))
    except TimeoutError:
        raise DatabaseError("Neo4j is starting. Try again in a few seconds.") from None


def read(network: str, answer: Callable[[View], Answer]) -> Answer:
    """Answer from one published run of the network."""
    return ask(lambda store: view.read(store, network, answer))


def _reopen(failed: Future[Store] | None) -> Future[Store]:
    """Requests that fail together share one new attempt."""
    global _opening
    with _lock:
        if _opening is None or _opening is failed:
            _opening = _opener.submit(open_store)
        return _opening
