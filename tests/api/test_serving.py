"""Starting and stopping `tap serve`, and losing its database."""

import signal
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psutil
import pytest

from tests.serving import serving


def eventually(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


class HangsUp(socketserver.TCPServer):
    allow_reuse_address = True


@contextmanager
def occupied(port):
    with HangsUp(("127.0.0.1", port), socketserver.BaseRequestHandler) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        yield other.server_address[1]
        other.shutdown()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_it(tap, stop):
    with serving(tap) as server:
        assert server.get("/healthz").json() == {"status": "ok"}
        assert server.get("/", token=server.token).status_code == 303
        assert any("Waiting for jobs" in line for line in server.process.stderr)
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert sum(each.cmdline()[-2:] == ["tap_server.cli", "worker"] for each in family) >= 1
        server.process.send_signal(stop)
        assert server.process.communicate() == ("", "")
        assert server.process.returncode == (-stop if stop == signal.SIGKILL else 0)
        eventually(lambda: all(map(ended, family)))


def test_a_port_in_use(tap):
    with occupied(0) as port:
        result = tap("serve", "--port", port, check=False)
    assert result.returncode == 1
    assert "is in use" in result.stderr


def test_a_bad_host(tap):
    result = tap("serve", "--host", "not..a.host", check=False)
    assert result.returncode == 2
    assert "--host 127.0.0.1" in result.stderr


def test_it_restarts_the_database_and_finds_it_on_another_port(tap, tmp_path):
    own = {"TAP_HOME": str(tmp_path), "NEO4J_URI": ""}

    def port():
        return urlsplit(tap("db", "env", **own).stdout.split()[0].partition("=")[2]).port

    try:
        with serving(tap, "--no-worker", **own) as server:
            assert server.get("networks").json() == {"networks": []}
            old = port()
            tap("db", "stop", **own)
            with occupied(old):
                down = server.get("networks")
                assert (down.status_code, down.json()["status"]) == (503, 503)
                eventually(lambda: server.get("networks").ok)
                assert all(server.get("networks").ok for _ in range(20))
                assert port() != old
    finally:
        tap("db", "stop", **own)
