"""Start, stop and status. Every command calls `connection`, so slow imports wait until needed."""

from contextlib import AbstractContextManager
from typing import TypedDict

from tap_core.progress import Progress

from ..errors import DatabaseError
from ..settings import Connection, own_server
from .instance import VERSION, Instance

SILENT = Progress()


class Status(TypedDict):
    """The managed database. `uri`, `browser` and `pid` are None while it is stopped."""

    running: bool
    uri: str | None
    browser: str | None
    pid: int | None
    version: str
    folder: str
    log: str


def connection(progress: Progress = SILENT) -> Connection:
    """The user's own server if NEO4J_URI names one, else the managed one, started if need be."""
    if own := own_server():
        return own
    return Instance().connection() if is_up() else start(progress)


def running() -> Connection:
    """As `connection`, for those who cannot wait: it starts nothing."""
    if own := own_server():
        return own
    if is_up():
        return Instance().connection()
    if Instance().stopped.exists():
        raise DatabaseError("Neo4j was stopped. `tap db start` starts it.")
    raise DatabaseError("Neo4j is not ready. Try again in a few seconds.")


def is_up() -> bool:
    """Whether the managed database runs and has answered."""
    instance = Instance()
    return instance.in_use() and instance.ready.exists()


def start(progress: Progress = SILENT) -> Connection:
    """Install the managed database and start it, as far as needed, and wait until it answers."""
    from .startup import bring_up

    instance = Instance()
    with exclusive(instance):
        bring_up(instance, progress)
        return instance.connection()


def stop() -> bool:
    """Stop the managed database, until a command needs it. False if it was not running."""
    instance = Instance()
    with exclusive(instance):
        instance.stopped.touch()
        return halt(instance)


def revive(progress: Progress = SILENT) -> bool:
    """Start the managed database if it has died. False if it was stopped on purpose."""
    instance = Instance()
    if not is_up() and not instance.stopped.exists():
        from .startup import bring_up

        with exclusive(instance):
            if not instance.stopped.exists():  # The lock may have been held by `stop`.
                bring_up(instance, progress)
    return not instance.stopped.exists()


def kill() -> None:
    """End a managed database that is past stopping. It recovers from its log when it is revived."""
    instance = Instance()
    with exclusive(instance):
        halt(instance, gently=False)


def halt(instance: Instance, gently: bool = True) -> bool:
    """End its JVM, if there is one. The caller holds the instance's lock."""
    from . import process

    if jvm := process.find(instance):
        instance.ready.unlink(missing_ok=True)
        process.end(jvm, gently)
    return jvm is not None


def status() -> Status:
    """Where the managed database is and whether it runs. Starts nothing."""
    from . import process

    instance = Instance()
    jvm = process.find(instance)
    return Status(
        running=jvm is not None,
        uri=instance.uri() if jvm else None,
        browser=instance.browser() if jvm else None,
        pid=jvm.pid if jvm else None,
        version=VERSION,
        folder=str(instance.folder),
        log=str(instance.log),
    )


def exclusive(instance: Instance) -> AbstractContextManager[object]:
    """The lock of whoever starts or stops it."""
    from filelock import FileLock

    instance.folder.mkdir(mode=0o700, exist_ok=True)
    return FileLock(instance.lock)
