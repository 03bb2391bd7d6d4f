"""Stopping, restarting, and everything that can go wrong on the way."""

import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest

from tap_server import database
from tap_server.database.process import ended, within
from tap_server.errors import DatabaseError
from tap_server.settings import Connection


def port(name):
    return urlsplit(database.status()[name]).port


def test_nothing_runs_at_first(folder):
    assert database.stop() is False
    assert database.status() == {
        "running": False,
        "uri": None,
        "browser": None,
        "pid": None,
        "version": "5.26.30",
        "folder": str(folder),
        "log": str(folder / "logs" / "console.log"),
    }


def test_the_users_own_server_starts_nothing(folder, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "bolt://127.0.0.1:1")
    monkeypatch.setenv("NEO4J_PASSWORD", "secret")
    assert database.connection() == Connection("bolt://127.0.0.1:1", "neo4j", "secret")
    assert list(folder.iterdir()) == []


@pytest.mark.slow
def test_the_graph_survives_a_kill_a_taken_port_and_a_lost_password(folder, query):
    first = database.start()
    query("CREATE (:Person {name: 'Ada'})")
    bolt, http = port("uri"), port("browser")

    jvm = psutil.Process(database.status()["pid"])
    jvm.kill()
    assert within(60, lambda: ended(jvm))
    assert database.status()["running"] is False
    assert database.stop() is False

    with socket.create_server(("127.0.0.1", bolt)):
        assert query("MATCH (p:Person) RETURN p.name") == [["Ada"]]
    second = database.connection()
    assert second.password == first.password
    assert port("uri") != bolt
    assert port("browser") == http

    (folder / "password").unlink()
    with pytest.raises(DatabaseError, match="password is missing"):
        database.connection()
    assert database.stop() is True
    assert database.status()["running"] is False

    assert query("MATCH (p:Person) RETURN p.name") == [["Ada"]]
    assert database.connection().uri == second.uri
    assert database.connection().password != first.password


@pytest.mark.slow
def test_the_next_command_takes_over_from_one_killed_while_starting(
    folder, query, isolated, tmp_path_factory
):
    start = "from tap_server import database; database.start()"
    with subprocess.Popen([sys.executable, "-c", start]) as command:
        assert within(240, lambda: database.status()["running"])
        command.kill()
    pid = database.status()["pid"]
    assert query("RETURN 1") == [[1]]

    # Files that describe a running database never lead to a signal for someone else's process.
    copy = tmp_path_factory.mktemp("copy")
    shutil.copytree(folder, copy / "neo4j", ignore=shutil.ignore_patterns("neo4j", "system"))
    with isolated(copy):
        assert database.stop() is False
    assert database.status()["pid"] == pid


@pytest.mark.slow
def test_a_store_whose_creation_was_cut_short_is_made_again(folder, query):
    with ThreadPoolExecutor() as pool:
        starting = pool.submit(database.start)
        assert within(240, (folder / "data" / "databases" / "neo4j").exists)
        psutil.Process(database.status()["pid"]).kill()
        with pytest.raises(DatabaseError, match="did not start: it was killed"):
            starting.result()
    (folder / "data" / "databases" / "neo4j" / "neostore").write_bytes(b"half")
    assert query("MATCH (n) RETURN count(n)") == [[0]]


@pytest.mark.slow
def test_a_port_taken_during_the_start_says_what_to_do(folder):
    with ThreadPoolExecutor() as pool:
        starting = pool.submit(database.start)
        assert within(240, lambda: database.status()["running"])
        with (
            socket.create_server(("127.0.0.1", port("browser"))),
            pytest.raises(DatabaseError, match=r"took a port.*Try again.*console\.log"),
        ):
            starting.result()
    assert database.status()["running"] is False


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("db.checkpoint.interval.time=soon", "db.checkpoint.interval.time"),
        ("server.memory.heap.max_size=lots", "Invalid maximum heap size"),
    ],
)
def test_a_failed_start_gives_the_cause_and_the_log(folder, progress, setting, cause):
    (folder / "overrides.conf").write_text(setting)
    with pytest.raises(DatabaseError) as failure:
        database.start(progress)
    assert cause in str(failure.value)
    assert database.status()["log"] in str(failure.value)
    assert "notice" not in [event[0] for event in progress.events]
