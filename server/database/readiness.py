"""Waiting for a launched Neo4j to answer, and saying why when it does not."""

import re
from contextlib import suppress

import neo4j
import psutil

from ..errors import DatabaseError
from . import process, swap
from .instance import PANIC, Instance

START_SECONDS = 600  # recovery after a kill can be long on a slow disk
BOLT_OPEN = "Bolt enabled on"
STARTED = " Started."


class OfflineError(DatabaseError):
    """The JVM runs without its store, and only a restart makes it try again."""


def wait(instance: Instance, jvm: psutil.Process | None) -> None:
    """Return once Neo4j holds both its ports and has answered a query."""
    if not instance.ready.exists():
        _reach(BOLT_OPEN, instance, jvm)
        with suppress(DatabaseError):
            _query(instance)  # warms Cypher up while the web server is still starting
        _reach(STARTED, instance, jvm)
    _query(instance)
    swap.commit(instance)
    instance.unfinished.unlink(missing_ok=True)
    instance.ready.touch()


def _reach(milestone: str, instance: Instance, jvm: psutil.Process | None) -> None:
    def gone() -> bool:
        return jvm is None or process.ended(jvm)

    if not process.within(START_SECONDS, lambda: gone() or milestone in instance.logged()):
        raise _failure(instance, "Neo4j is still starting. Wait, or run `tap db stop`.")
    if gone():
        raise _failure(instance, _diagnosis(instance))


def _query(instance: Instance) -> None:
    to = instance.connection()
    try:
        with (
            neo4j.GraphDatabase.driver(to.uri, auth=(to.username, to.password)) as driver,
            driver.session(database=to.database) as session,
        ):
            session.run("RETURN 1").consume()
    except neo4j.exceptions.AuthError as error:
        raise DatabaseError(
            f"Neo4j refused the password in {instance.password}. Put the right one there, or "
            "delete that file and run `tap db stop`: the next start sets a new one."
        ) from error
    except (neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError) as error:
        log = f"The log is {instance.log.with_name('debug.log')}"
        if PANIC in str(error) or isinstance(error, neo4j.exceptions.DatabaseUnavailable):
            raise OfflineError(
                f"Neo4j cannot use its store. Check that its disk has room, and try again. {log}"
            ) from error
        raise DatabaseError(
            f"Neo4j runs but does not answer queries. Run `tap db stop` and try again. {log}"
        ) from error


def _diagnosis(instance: Instance) -> str:
    log = instance.logged()
    if "already in use" in log:
        return "Another program took a port just as Neo4j was starting. Try again, on new ports."
    # Neo4j logs an error; a JVM that will not start says why in its first line,
    # after any that echo JAVA_TOOL_OPTIONS.
    error = re.search(r" ERROR +(.+)", log)
    cause = error[1] if error else re.sub(r"(?m)^.*Picked up .*\n", "", log).partition("\n")[0]
    if " INFO " in cause or not cause:
        cause = "it was killed."
    return (
        f"Neo4j did not start: {cause}\nCheck the free memory and disk space, and "
        f"{instance.overrides} if you have one, and try again."
    )


def _failure(instance: Instance, message: str) -> DatabaseError:
    return DatabaseError(f"{message} The log is {instance.log}")
