"""Copying the managed database to a file, and putting such a copy in its place."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from tap_core.errors import InputError
from tap_core.progress import Progress

from . import database, run_cache, settings
from .database import archive, lifecycle, startup, swap
from .database.instance import VERSION, Instance
from .errors import ConflictError, DatabaseError
from .pipeline import uploads, workspace
from .store import Store, lease, networks, open_store, queue, runs
from .store.statements import statement


class Backup(archive.Contents):
    file: str
    bytes: int


def back_up(file: Path, progress: Progress, overwrite: bool = False) -> Backup:
    """Neo4j is stopped while its files are read, since Community has no other way to copy them."""
    instance = _managed()
    if file.exists() and not (overwrite and file.is_file()):
        raise InputError(f"{file} exists. Choose another name, or replace a file with --force.")
    if not os.access(file.parent, os.W_OK) or not file.parent.is_dir():
        raise InputError(f"{file.parent} is not a folder that you can write to.")
    if not instance.data.exists() and not instance.replaced.exists():
        raise InputError(f"There is no database in {settings.home()} yet. Check TAP_HOME.")
    store = open_store(progress)
    _finish_killed_runs(store, progress)
    with lifecycle.exclusive(instance):
        _refuse_during_runs(store)
        found = networks.every(store)
        contents = archive.Contents(
            format=max([networks.FORMAT, *(each.format for each in found)]),
            neo4j=VERSION,
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            networks=[each.name for each in found],
        )
        try:
            lifecycle.halt(instance)
            archive.write(instance.data, file, contents, progress)
        finally:
            startup.bring_up(instance, progress)
    return _backup(file, contents)


def restore(file: Path, progress: Progress, confirm: Callable[[str], object]) -> Backup:
    """`confirm` is told what would be lost, if anything, and raises to prevent it."""
    instance = _managed()
    instance.folder.mkdir(mode=0o700, exist_ok=True)
    incoming = instance.folder / "incoming"
    with _one_restore(incoming):
        contents = archive.unpack(file, incoming, networks.FORMAT, progress)
        store = None
        if instance.data.exists() or instance.replaced.exists():
            with suppress(DatabaseError):  # A database that will not start is a reason to restore.
                store = open_store(progress)
                _refuse_during_runs(store)
            if loss := _held(store):
                confirm(f"This replaces {loss} with the backup of {contents['created']}.")
        with lifecycle.exclusive(instance):
            replaced = []
            if store and database.is_up():
                _refuse_during_runs(store)
                replaced = runs.every(store)
            lifecycle.halt(instance)
            if store:  # Its users and their passwords stay.
                for part in ("dbms", "databases/system", "transactions/system"):
                    shutil.copytree(instance.data / part, incoming / part)
            _replace(instance, incoming, progress)
            _start_afresh(open_store(), replaced)  # Workers are still waiting for the lock.
    return _backup(file, contents)


def _replace(instance: Instance, incoming: Path, progress: Progress) -> None:
    try:
        startup.bring_up(instance, progress, incoming)
    except BaseException as error:
        if instance.replaced.exists():
            lifecycle.halt(instance, gently=False)
            swap.undo(instance)
        if isinstance(error, DatabaseError):
            raise DatabaseError(
                f"The backup was not restored, and the database is as it was. {error}"
            ) from error
        raise


def _start_afresh(store: Store, replaced: list[runs.Run]) -> None:
    """Forget the old store. A job that was waiting in the backup might undo the restore."""
    queue.settle(store)
    for run in queue.unfinished(store):
        if queue.cancel(store, queue.job_id(run)):
            runs.update(store, run, notices=["It had not run when the restored backup was made."])
    store.rows(statement("health.outdate_views"))
    uploads.tidy(store)
    for run in replaced:
        workspace.remove(run["workspace"])
        run_cache.remove(run["workspace"])
        if run.get("uploads"):
            uploads.remove(run["uploads"])


@contextmanager
def _one_restore(incoming: Path) -> Iterator[None]:
    """Keep the folder for this restore, and clear away what a killed one left in it."""
    try:
        held = FileLock(incoming.with_suffix(".lock")).acquire(blocking=False)
    except Timeout:
        raise ConflictError("Another restore is under way.") from None
    with held:
        shutil.rmtree(incoming, ignore_errors=True)
        incoming.mkdir()
        try:
            yield
        finally:
            shutil.rmtree(incoming, ignore_errors=True)


def _managed() -> Instance:
    if own := settings.own_server():
        raise InputError(
            f"NEO4J_URI is set, and this command is for the managed database. For {own.uri}, "
            "use `neo4j-admin database dump` and `load` on its machine."
        )
    return Instance()


def _finish_killed_runs(store: Store, progress: Progress) -> None:
    """What a killed import has staged is in no backup, so it is written first."""
    _refuse_during_runs(store)
    if lease.holders(store):
        from .pipeline.holding import recover
        from .pipeline.stages import Stages

        recover(store, Stages(progress))


def _refuse_during_runs(store: Store) -> None:
    """A job that is still reading its files holds no lease yet."""
    for run in queue.unfinished(store):
        if run["changing"] and run["state"] != "queued" and not lease.has_lapsed(run):
            raise lease.BusyError(run)


def _held(store: Store | None) -> str:
    """The database's contents in words, which are none if it is empty."""
    if store is None:
        return "a database that does not start"
    if names := [each.name for each in networks.every(store)]:
        return f"everything in the database ({', '.join(names)})"
    return "everything in the database" if store.value(statement("health.has_data")) else ""


def _backup(file: Path, contents: archive.Contents) -> Backup:
    return Backup(**contents, file=str(file.absolute()), bytes=file.stat().st_size)
