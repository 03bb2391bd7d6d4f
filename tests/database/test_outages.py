"""A server whose managed database freezes, is wedged, runs out of memory or is stopped."""

import socketserver
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil
import pytest

from tap_server import database, nursing
from tap_server.database import pulse
from tap_server.store import open_store
from tests.conftest import Command
from tests.serving import eventually, serving


@pytest.fixture(scope="module")
def server(isolated, tmp_path_factory):
    with isolated(tmp_path_factory.mktemp("outages")) as folder:
        folder.mkdir()
        (folder / "overrides.conf").write_text(
            "# tiny\nserver.memory.heap.max_size = 200m\ndb.memory.transaction.max = 20m\n"
        )
        with serving(Command(), "--no-worker") as server:
            yield server


@pytest.fixture
def jvm(server):
    eventually(lambda: server.get("/readyz").ok)
    return psutil.Process(database.status()["pid"])


def recovers(server, jvm):
    eventually(lambda: not jvm.is_running() or jvm.status() == psutil.STATUS_ZOMBIE)
    eventually(lambda: server.get("/readyz").ok)
    eventually(lambda: all(server.get("networks").ok for _ in range(10)))
    return database.status()["pid"] != jvm.pid


class HangsUp(socketserver.TCPServer):
    allow_reuse_address = True


@contextmanager
def occupied(port):
    with HangsUp(("127.0.0.1", port), socketserver.BaseRequestHandler) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        yield
        other.shutdown()


@pytest.mark.slow
def test_a_frozen_database_gets_503_and_is_used_again_when_it_thaws(server, jvm):
    assert not nursing.end_if_frozen(database.running().uri)
    jvm.suspend()
    try:
        frozen = server.get("networks")
        assert (frozen.status_code, frozen.json()["detail"]) == (503, pulse.FROZEN)
        assert frozen.headers["Retry-After"]
        assert server.get("/healthz").ok
        stranger = server.request("GET", "/readyz", headers={})
        assert (stranger.status_code, pulse.FROZEN in stranger.text) == (503, False)
    finally:
        jvm.resume()
    eventually(lambda: all(server.get("networks").ok for _ in range(10)))


@pytest.mark.slow
def test_a_greedy_query_fails_alone_and_one_that_ends_the_jvm_has_it_restarted(server, jvm):
    greedy = "UNWIND range(1, 5000000) AS n RETURN size(collect(toString(n)))"
    refused = server.post("cypher", query=greedy)
    assert refused.status_code == 400
    assert "db.memory.transaction.max" in refused.json()["detail"]
    fatal = "RETURN size(reduce(text = 'x', n IN range(1, $n) | text + text))"
    assert server.post("cypher", query=fatal, parameters={"n": 29}).status_code == 503
    assert recovers(server, jvm)


@pytest.mark.slow
def test_a_query_that_cannot_be_stopped_keeps_its_turn_until_a_restart(server, jvm):
    assert server.post("cypher", query="RETURN 1").ok
    assert not nursing.end_if_wedged(open_store(), 0)
    endless = (
        "RETURN reduce(a = 0, i IN $all | reduce(b = a, j IN $all | reduce(c = b, k IN $all | k)))"
    )
    late = server.post("cypher", query=endless, parameters={"all": [1] * 10_000}, timeout=2)
    assert "past its limit" in late.json()["detail"]
    crowded = server.post("cypher", query="RETURN 1")
    assert crowded.status_code == 429
    assert "has not stopped it" in crowded.json()["detail"]
    assert server.get("networks").ok
    assert nursing.end_if_wedged(open_store(), 0)
    assert recovers(server, jvm)
    assert server.post("cypher", query="RETURN 1").ok


def test_a_stopped_database_stays_stopped_and_is_found_on_another_port(server, jvm):
    port = urlsplit(database.running().uri).port
    database.stop()
    with occupied(port):
        down = server.get("networks")
        assert down.status_code == server.get("/readyz").status_code == 503
        assert "tap db start" in down.json()["detail"]
        assert "tap_neo4j_up 0" in server.get("/metrics").text
        assert not database.revive()
        assert not database.status()["running"]
        assert urlsplit(database.start().uri).port != port
        assert all(server.get("networks").ok for _ in range(10))
