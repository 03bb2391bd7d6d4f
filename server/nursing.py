"""Keeping the managed database in health while a server depends on it."""

import logging
import time
from typing import NoReturn

from tap_core.errors import TapError

from . import database, settings
from .database import pulse
from .store import Store, console, lease
from .store.connection import store_at

OVERDUE_SECONDS = 30
FROZEN_SECONDS = 60
_ROUND_SECONDS = 0.5
_ROUNDS_A_CHECK = 10
_REST_SECONDS = 10

log = logging.getLogger(__name__)


def nurse() -> NoReturn:
    """Restart it whenever it dies or is wedged, but not after `tap db stop`."""
    while True:
        try:
            for _ in range(_ROUNDS_A_CHECK):
                time.sleep(_ROUND_SECONDS)
                if not database.is_up() and database.revive():
                    log.warning("Neo4j was down, and is up again.")
            if database.is_up():
                to = database.running()
                if not end_if_frozen(to.uri):
                    end_if_wedged(store_at(to))
        except Exception as error:
            log.error("%s", error, exc_info=not isinstance(error, TapError | OSError))
            if not database.is_up():
                time.sleep(_REST_SECONDS)  # A start that fails would fail again at once.


def end_if_frozen(uri: str, seconds: float = FROZEN_SECONDS) -> bool:
    if frozen := pulse.is_frozen(uri, seconds):
        log.error("Neo4j has been silent for %g s, and is being restarted.", seconds)
        database.kill()
    return frozen


def end_if_wedged(store: Store, seconds: float = OVERDUE_SECONDS) -> bool:
    """Only a restart stops some queries. It would fail a run, so it waits until there is none."""
    if settings.own_server() or console.overdue(store) <= seconds or lease_is_held(store):
        return False
    log.warning("Neo4j cannot stop a query that ran past its limit, and is being restarted.")
    database.kill()
    return True


def lease_is_held(store: Store) -> bool:
    return not all(map(lease.has_lapsed, lease.holders(store).values()))
