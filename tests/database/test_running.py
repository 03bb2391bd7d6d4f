"""One database, started by two commands at once in an awkward folder, and then inspected."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import neo4j
import psutil
import pytest

from tap_server import database
from tap_server.database import config, memory
from tap_server.errors import DatabaseError

COMMAND = """
from tap_core.progress import Progress
from tap_server import database

class Printer(Progress):
    notice = staticmethod(print)

print(database.connection(Printer()).uri)
"""


@pytest.fixture(scope="module", autouse=True)
def outputs(isolated, tmp_path_factory):
    with isolated(tmp_path_factory.mktemp("running") / "my données 数据"):
        commands = [
            subprocess.Popen(
                [sys.executable, "-c", COMMAND],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                env=os.environ | {"LC_ALL": "C"},
            )
            for _ in range(2)
        ]
        # These would never return if the database had kept a pipe.
        yield [command.communicate()[0].splitlines() for command in commands]


@pytest.fixture
def jvm():
    return psutil.Process(database.status()["pid"])


@pytest.mark.slow
def test_two_commands_start_one_database_and_one_says_so(outputs):
    uri = database.status()["uri"]
    notice = "Neo4j was started and is left running. `tap db stop` stops it."
    assert sorted(outputs, key=len) == [[uri], [notice, uri]]


def test_a_later_start_is_silent(progress, jvm):
    assert database.start(progress) == database.connection()
    assert progress.events == []
    assert database.status()["pid"] == jvm.pid


def test_it_is_the_pinned_version(query):
    components = query("CALL dbms.components() YIELD versions, edition RETURN versions, edition")
    assert components == [[[database.status()["version"]], "community"]]


def test_it_is_detached(jvm):
    assert os.getsid(jvm.pid) != os.getsid(0)
    assert jvm.terminal() is None
    assert not [file for file in jvm.open_files() if file.path.endswith(("/lock", ".lock"))]


def test_it_listens_on_two_loopback_ports(jvm):
    status = database.status()
    listening = {
        (socket.laddr.ip.removeprefix("::ffff:"), socket.laddr.port)
        for socket in jvm.net_connections()
        if not socket.raddr
    }
    assert listening == {("127.0.0.1", urlsplit(status[key]).port) for key in ("uri", "browser")}


def test_it_serves_neo4j_browser():
    with build_opener(ProxyHandler({})).open(database.status()["browser"]) as page:
        assert b"<title>Neo4j Browser</title>" in page.read()


def test_the_password_is_in_one_private_file(jvm):
    password = database.connection().password
    folder = Path(database.status()["folder"])
    assert len(password) == 32
    assert password not in " ".join([*jvm.cmdline(), *jvm.environ().values()])
    files = filter(Path.is_file, folder.rglob("*"))
    assert [file.name for file in files if password.encode() in file.read_bytes()] == ["password"]
    assert (folder / "password").stat().st_mode & 0o777 == 0o600
    assert folder.stat().st_mode & 0o777 == 0o700


def test_a_wrong_password_says_what_to_do():
    file = Path(database.status()["folder"], "password")
    right = file.read_text()
    file.write_text("not the password")
    try:
        with pytest.raises(DatabaseError, match=r"refused the password.*tap db stop"):
            database.start()
    finally:
        file.write_text(right)


def test_the_settings_are_in_force(query, jvm):
    settings = dict(query("SHOW SETTINGS YIELD name, value"))
    assert settings["dbms.usage_report.enabled"] == "false"
    assert settings["client.allow_telemetry"] == "false"
    assert settings["db.checkpoint.interval.time"] == "10s"
    assert settings["db.tx_log.rotation.retention_policy"] == "keep_none"
    assert settings["db.memory.transaction.max"] != "0B"
    assert f"-Xmx{memory.heap(memory.available())}m" in jvm.cmdline()
    # Neo4j only warns of an internal setting that it does not know.
    log = Path(database.status()["log"]).read_text()
    assert [name for name in config.SETTINGS if name in log] == []


def test_load_csv_reaches_neither_files_nor_the_network(query):
    status = database.status()
    for url in (Path(status["log"]).as_uri(), status["browser"]):
        with pytest.raises(neo4j.exceptions.ClientError, match=r"is false|blocked"):
            query(f"LOAD CSV FROM '{url}' AS row RETURN row")


def test_finding_it_running_imports_nothing_slow():
    report = "import sys; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", COMMAND + report], text=True).split()
    assert not {"asyncio", "filelock", "neo4j", "numpy", "psutil", "rattler"} & set(modules)
