"""From nothing to a database that answers queries."""

import time

import neo4j
import psutil

from tap_core.progress import Progress

from .. import toolchain
from ..errors import DatabaseError
from . import config, jars, password, process
from .instance import Instance

STAGE = "Starting Neo4j"


def bring_up(instance: Instance, progress: Progress) -> None:
    """Launch Neo4j unless it runs, and wait for it. The caller holds the instance's lock."""
    if jvm := process.find(instance):
        _wait(instance, jvm)
        return
    instance.ready.unlink(missing_ok=True)
    java = toolchain.find(toolchain.JAVA, progress)
    class_path = jars.class_path(java, progress)
    progress.start(STAGE)
    password.ensure(instance)
    settings = config.write(instance)
    _wait(instance, process.launch(instance, java, class_path, settings[config.HEAP]))
    progress.finish(STAGE)
    progress.notice("Neo4j was started and is left running. `tap db stop` stops it.")


def _wait(instance: Instance, jvm: psutil.Process) -> None:
    c = instance.connection()
    with neo4j.GraphDatabase.driver(c.uri, auth=(c.username, c.password)) as driver:
        while process.alive(jvm):
            try:
                with driver.session(database=c.database) as session:
                    session.run("RETURN 1").consume()
            except (neo4j.exceptions.DriverError, neo4j.exceptions.TransientError):
                time.sleep(0.05)
            else:
                instance.ready.touch()
                return
    raise DatabaseError(f"Neo4j did not start. See {instance.log}")
