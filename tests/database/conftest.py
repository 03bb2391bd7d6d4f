import os
from contextlib import contextmanager

import neo4j
import pytest

from tap_core.progress import Progress
from tap_server import database


@pytest.fixture(scope="session")
def isolated():
    """A context in which TAP_HOME is the given folder. It stops what was started there."""

    @contextmanager
    def isolate(folder):
        with pytest.MonkeyPatch.context() as patch:
            for name in [name for name in os.environ if name.startswith("NEO4J_")]:
                patch.delenv(name)
            patch.setenv("TAP_HOME", str(folder))
            # These JVMs live for seconds, and the optimising compiler would only slow their start.
            patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
            try:
                yield folder / "neo4j"
            finally:
                database.stop()

    return isolate


@pytest.fixture
def folder(isolated, tmp_path):
    """The folder of a database that was never started."""
    with isolated(tmp_path) as folder:
        folder.mkdir()
        yield folder


@pytest.fixture
def query():
    """Run Cypher as any command would, and give the rows."""

    def run(cypher):
        to = database.connection()
        with (
            neo4j.GraphDatabase.driver(to.uri, auth=(to.username, to.password)) as driver,
            driver.session() as session,
        ):
            return session.run(cypher).values()

    return run


class Recorder(Progress):
    def __init__(self):
        self.events = []

    def start(self, stage, total=None):
        self.events.append(("start", stage, total))

    def advance(self, stage, amount=1):
        self.events.append(("advance", stage, amount))

    def finish(self, stage):
        self.events.append(("finish", stage))

    def notice(self, message):
        self.events.append(("notice", message))


@pytest.fixture
def progress():
    return Recorder()
