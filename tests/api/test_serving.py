"""Starting and stopping `tap serve`."""

import json
import signal
import socket
from contextlib import suppress

import psutil
import pytest

from tests.serving import eventually, serving


def ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def workers_started(server):
    events = [json.loads(line) for line in server.log if line.startswith("{")]
    return [each["pid"] for each in events if each["event"] == "Waiting for jobs."]


@pytest.mark.parametrize(
    ("victim", "stop", "status"),
    [("serve", signal.SIGTERM, 0), ("serve", signal.SIGKILL, -9), ("gunicorn", signal.SIGKILL, 1)],
)
def test_nothing_outlives_it(tap, tmp_path, victim, stop, status):
    with serving(tap, TMPDIR=str(tmp_path)) as server:
        assert server.post("cypher", query="RETURN 1").ok  # That starts one more process.
        eventually(lambda: workers_started(server))
        serve = psutil.Process(server.process.pid)
        family = serve.children(recursive=True)
        [gunicorn] = [each for each in serve.children() if "gunicorn" in each.cmdline()]
        {"serve": serve, "gunicorn": gunicorn}[victim].send_signal(stop)
        assert server.process.wait() == status
        eventually(lambda: all(map(ended, family)))
        assert list(tmp_path.iterdir()) == []
        assert not [line for line in server.log if "Traceback" in line]


def test_a_dead_job_worker_is_replaced_and_ctrl_c_stops_its_successor(tap):
    with serving(tap) as server:
        [first] = eventually(lambda: workers_started(server))
        psutil.Process(first).kill()
        [second] = map(psutil.Process, eventually(lambda: workers_started(server)[1:]))
        assert second.nice() > psutil.Process(server.process.pid).nice()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait() == 0
        assert ended(second)


def test_a_port_in_use(tap):
    with socket.create_server(("127.0.0.1", 0)) as other:
        result = tap("serve", "--port", other.getsockname()[1], check=False)
    assert result.returncode == 1
    assert "is in use" in result.stderr


@pytest.mark.parametrize(
    ("option", "value", "advice"),
    [("--host", "not..a.host", "--host 127.0.0.1"), ("--allow-host", "https://a/", "host name")],
)
def test_a_bad_host(tap, option, value, advice):
    result = tap("serve", option, value, check=False)
    assert result.returncode == 2
    assert advice in result.stderr
