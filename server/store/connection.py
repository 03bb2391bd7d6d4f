"""One driver for each process, and Neo4j's failures in words that say what to do."""

import atexit
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from tap_core.progress import Progress

from .. import database, settings
from ..database.instance import PANIC, Instance
from ..errors import DatabaseError
from ..settings import Connection
from . import interrupts

_ATTEMPTS = 50
# Each of these has rolled back. A lost connection may have committed, so it is never retried.
_RETRIED = ("Transaction.DeadlockDetected", "Transaction.Outdated", "Transaction.LockClientStopped")


class Store:
    """A database. Every statement commits by itself, so a frozen client holds no locks."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        # A cluster needs them to read our own writes. One server does not, and after a restore
        # it would wait for transactions that it no longer has.
        routed = connection.uri.startswith("neo4j")
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager() if routed else None
        with self._explained():
            _check_port(connection.uri)
            self._driver = neo4j.GraphDatabase.driver(
                connection.uri,
                auth=(connection.username, connection.password),
                connection_timeout=5,
                connection_acquisition_timeout=15,  # It also ends a handshake that is ignored.
                liveness_check_timeout=30,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        atexit.register(self._driver.close)

    def rows(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement and return its records."""
        with interrupts.deferred():
            return self._retried(query, parameters)

    def _retried(self, query: str, parameters: dict[str, Any]) -> list[neo4j.Record]:
        with self.session() as session:
            for _ in range(_ATTEMPTS - 1):
                try:
                    return _records(session.run(query, parameters))
                except exceptions.Neo4jError as error:
                    if not error.code.endswith(_RETRIED):
                        raise
                    time.sleep(random.uniform(0.01, 0.03))
            return _records(session.run(query, parameters))

    def value(self, query: str, /, **parameters: Any) -> Any:
        """Run a statement and return the first value of its first record, or None."""
        rows = self.rows(query, **parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        """A session of the driver's, whose failures become `DatabaseError`."""
        with (
            self._explained(),
            self._driver.session(
                database=self.connection.database, bookmark_manager=self._bookmarks, **options
            ) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.DriverError, exceptions.Neo4jError) as error:
            if PANIC in str(error) and not settings.own_server():
                Instance().ready.unlink(missing_ok=True)  # Whoever needs it next restarts it.
                raise DatabaseError(
                    "Neo4j has stopped itself, most often because its disk is full. "
                    "Make room and try again, which restarts it."
                ) from error
            raise DatabaseError(_explain(error, self.connection)) from error


def open_store(progress: Progress | None = None) -> Store:
    """The server that NEO4J_URI names, else the managed database, started if need be."""
    return store_at(database.connection(progress or Progress()))


@cache
def store_at(connection: Connection) -> Store:
    """This process's one store for that connection."""
    return Store(connection)


def _records(result: neo4j.Result) -> list[neo4j.Record]:
    records = list(result)
    # A result is part of a cycle, and until the collector came by, a gigabyte of batches piled up.
    (result.consume().parameters or {}).clear()
    return records


def _check_port(uri: str) -> None:
    try:
        urlsplit(uri).port  # noqa: B018 - it raises what the driver would raise much later
    except ValueError as error:
        raise exceptions.ConfigurationError(str(error)) from error


def _explain(error: Exception, connection: Connection) -> str:
    own = settings.own_server() is not None
    code = getattr(error, "code", None) or ""
    if isinstance(error, exceptions.AuthError) or code.endswith("AuthenticationRateLimit"):
        return f"Neo4j at {connection.uri} refused the password of {connection.username}. " + (
            "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            if own
            else "If you changed it, change it back to the one that `tap db env` prints."
        )
    if isinstance(error, exceptions.ConfigurationError):
        return f"NEO4J_URI should look like bolt://localhost:7687. {error}"
    if code.endswith("DatabaseNotFound"):
        return f"Neo4j has no database called {connection.database!r}. Check NEO4J_DATABASE."
    if isinstance(error, exceptions.DriverError):
        return f"Neo4j at {connection.uri} does not answer. " + (
            "Start it, correct NEO4J_URI, or unset NEO4J_URI to use the managed database."
            if own
            else "Try again, which restarts it; `tap db status` shows where its log is."
        )
    advice = " This needs Neo4j 5.26 or later." if own and code.endswith("SyntaxError") else ""
    return f"Neo4j reported: {getattr(error, 'message', error)}{advice}"
