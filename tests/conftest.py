"""One real Neo4j for the whole run, and the `tap` command pointed at it."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import docker
import pytest
from hypothesis import settings
from testcontainers.community.neo4j import Neo4jContainer

from tap_server import database
from tap_server.database.config import SETTINGS
from tap_server.store import open_store

SHARED = Path(__file__).parents[2] / "shared" / "data"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """No test sees the user's own TAP_HOME, token or server."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("NEO4J_", "TAP_"))]:
            patch.delenv(name)
        folder = tmp_path_factory.mktemp("home")
        patch.setenv("TAP_HOME", str(folder))
        # A short-lived Neo4j spends more time optimising its code than running it.
        options = os.environ.get("JAVA_TOOL_OPTIONS", "")
        patch.setenv(
            "JAVA_TOOL_OPTIONS", f"{options} -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m"
        )
        yield folder


@pytest.fixture(scope="session")
def store(home):
    """Neo4j in a container where a Docker engine answers, else the managed one."""
    with ExitStack() as stack:
        if _docker_answers():
            container = Neo4jContainer(
                f"neo4j:{database.status()['version']}-community", password=secrets.token_hex()
            )
            for name, value in SETTINGS.items():
                container.with_env("NEO4J_" + name.replace("_", "__").replace(".", "_"), value)
            stack.enter_context(container)
            patch = stack.enter_context(pytest.MonkeyPatch.context())
            patch.setenv("NEO4J_URI", container.get_connection_url())
            patch.setenv("NEO4J_PASSWORD", container.password)
        else:
            stack.callback(database.stop)
        yield open_store()


def _docker_answers():
    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


class Command:
    """The `tap` command, as a process of its own."""

    def __call__(self, *arguments, check=True, **environment):
        process = self.start(*arguments, **environment)
        out, errors = process.communicate()
        assert "Traceback" not in errors, errors
        assert not (check and process.returncode), errors
        return subprocess.CompletedProcess(process.args, process.returncode, out, errors)

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)

    def start(self, *arguments, **environment):
        return subprocess.Popen(
            [Path(sys.executable).with_name("tap"), *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | environment,
        )


@pytest.fixture(scope="session")
def tap(store):
    return Command()


@pytest.fixture(scope="session")
def example(tap, tmp_path_factory):
    """The name of a small analysed network, which no test changes.

    Topic 0 is the directed example of docs/model.md, with ids 0 to 4: on it 2 follows 1 with mu
    9/17 and 4 with 8/17. Topic 1 holds only 2, 3 and 4. Node 5 has no links.
    """
    folder = tmp_path_factory.mktemp("example")
    (folder / "edges.csv").write_text("follower,influencer,weight\n1,0,1\n2,1,3\n2,4,2\n3,1,1\n")
    (folder / "topics.csv").write_text(
        "id,name,graph mining,databases\n"
        "0,Amber Heron,0.6,0\n"
        "1,Zoë Wren,0.3,0\n"
        "2,Coral Finch,0.5,0.5\n"
        "3,Dusky Lark,0.2,0.6\n"
        "4,Slate Plover,0.4,0.1\n"
        "5,Dusky Lark,1,0\n"
    )
    tap("analyze", folder / "edges.csv", "--topic-weights", folder / "topics.csv", "-n", "example")
    return "example"


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes to a file, exactly as given."""

    def save(content, name="table.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="session")
def real_data():
    """The folder of other people's files, which lies outside the project."""
    if not SHARED.is_dir():
        pytest.skip("the real data is not here")
    return SHARED


@pytest.fixture(scope="session")
def networks(real_data):
    return real_data / "networks"
