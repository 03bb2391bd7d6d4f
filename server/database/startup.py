"""From nothing, or from whatever an earlier command left, to a database that answers queries."""

import shutil
from pathlib import Path

import psutil

from tap_core.progress import Progress

from .. import toolchain
from ..errors import DatabaseError
from . import config, jars, password, process, readiness, swap
from .instance import Instance

STAGE = "Starting Neo4j"
DYING_SECONDS = 3  # a JVM that was just killed lingers while its memory is freed


def bring_up(instance: Instance, progress: Progress, incoming: Path | None = None) -> None:
    """Launch Neo4j unless it runs, and wait for it. The caller holds the instance's lock.

    `incoming` is a data folder that is to replace that of a stopped database.
    """
    instance.stopped.unlink(missing_ok=True)
    if (jvm := process.find(instance)) and _adopt(instance, jvm):
        return
    if not process.within(DYING_SECONDS, lambda: not instance.in_use()):
        raise DatabaseError(
            f"Another Neo4j has {instance.data} open, perhaps on another machine or in a "
            "container. Run `tap db stop` there, or set TAP_HOME to another folder."
        )
    try:
        _launch(instance, progress, incoming)
    except toolchain.ToolError as error:
        raise DatabaseError(str(error)) from error
    except OSError as error:
        raise DatabaseError(
            f"Neo4j could not be set up: {error}. TAP_HOME and TAP_CACHE must name folders "
            "that you can write to, on a disk with free space."
        ) from error
    progress.notice("Neo4j was started and is left running. `tap db stop` stops it.")


def _adopt(instance: Instance, jvm: psutil.Process) -> bool:
    """Wait for a JVM that another command launched. False if a new one is needed."""
    try:
        readiness.wait(instance, jvm)
    except readiness.OfflineError:
        process.end(jvm, gently=False)
        return False
    except DatabaseError:
        if process.within(DYING_SECONDS, lambda: process.ended(jvm)):
            return False
        raise
    return True


def _launch(instance: Instance, progress: Progress, incoming: Path | None) -> None:
    instance.ready.unlink(missing_ok=True)
    java = toolchain.find(toolchain.JAVA, progress)
    library = jars.install(jars.pinned(), java, progress)
    progress.start(STAGE)
    swap.undo(instance)
    _discard_half_made_store(instance)
    if incoming:
        swap.begin(instance, incoming)
    password.ensure(instance)
    settings = config.write(instance)
    readiness.wait(instance, process.launch(instance, java, library, settings[config.HEAP]))
    progress.finish(STAGE)


def _discard_half_made_store(instance: Instance) -> None:
    """Neo4j cannot recover from a kill while it creates its store, which is then still empty."""
    if instance.unfinished.exists() and readiness.STARTED not in instance.logged():
        shutil.rmtree(instance.data, ignore_errors=True)
    if any(instance.data.glob("*")):
        instance.unfinished.unlink(missing_ok=True)
    else:
        instance.unfinished.touch()
        instance.password.unlink(missing_ok=True)
