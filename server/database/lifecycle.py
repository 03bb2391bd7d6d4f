"""Start, stop and status. Every command calls `connection`, so slow imports wait until needed."""

from contextlib import AbstractContextManager
from typing import TypedDict

from tap_core.progress import Progress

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


def is_up() -> bool:
    """Whether the managed database runs and has answered."""
    instance = Instance()
    return instance.in_use() and instance.ready.exists()


def start(progress: Progress = SILENT) -> Connection:
    """Install the managed database and start it, as far as needed, and wait until it answers."""
    from .startup import bring_up

    instance = Instance()
    with _exclusive(instance):
        bring_up(instance, progress)
        return instance.connection()


def stop() -> bool:
    """Stop the managed database. False if it was not running."""
    from . import process

    instance = Instance()
    with _exclusive(instance):
        if jvm := process.find(instance):
            instance.ready.unlink(missing_ok=True)
            process.end(jvm)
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


def _exclusive(instance: Instance) -> AbstractContextManager[object]:
    from filelock import FileLock

    instance.folder.mkdir(mode=0o700, exist_ok=True)
    return FileLock(instance.lock)
