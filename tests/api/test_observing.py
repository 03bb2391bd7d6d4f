"""The log, the metrics and the probes."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.serving import eventually


def logged(server, response):
    wanted = response.headers["X-Request-Id"]
    return json.loads(eventually(lambda: [line for line in server.log if wanted in line])[-1])


def samples(server, name):
    families = text_string_to_metric_families(server.get("/metrics").text)
    return [sample for family in families for sample in family.samples if sample.name == name]


def raw(server, request):
    with socket.create_connection(("127.0.0.1", urlsplit(server.root).port)) as line:
        line.sendall(request.encode())
        head, _, body = line.makefile("rb").read().partition(b"\r\n\r\n")
    return head.decode(), json.loads(body)


def test_probes(server):
    for probe in "/healthz", "/readyz":
        assert server.request("GET", probe, headers={}).json() == {"status": "ok"}


def test_each_request_has_an_id_and_a_line(server):
    line = logged(server, server.get("networks/example/influencers", node="nobody"))
    assert (line["method"], line["status"]) == ("GET", 404)
    assert line["path"] == "/api/v1/networks/example/influencers"
    for offered, kept in ("from-the.proxy_7", True), ('a"b', False), ("x" * 65, False):
        response = server.request("GET", "/healthz", headers={"X-Request-Id": offered})
        assert (logged(server, response)["request_id"] == offered) == kept


def test_the_token_is_in_no_log(server):
    token = server.token
    server.get("/", token=token)
    server.get(f"/{token}")
    server.request("GET", "/healthz", headers={"X-Request-Id": token})
    raw(server, f"GET /?token={token} HTTP/1.1 and more\r\n\r\n")
    logged(server, server.get("/healthz"))
    assert any("[hidden]" in line for line in server.log)
    assert not any(token in line for line in server.log)


@pytest.mark.parametrize(
    ("request_text", "status"),
    [
        ("nonsense\r\n\r\n", 400),
        ("GET / HTTP/1.1\r\nBad header: x\r\n\r\n", 400),
        (f"GET /{'x' * 9000} HTTP/1.1\r\n\r\n", 414),
        (f"GET / HTTP/1.1\r\nCookie: {'x' * 9000}\r\n\r\n", 431),
    ],
    ids=["line", "header", "long line", "long header"],
)
def test_malformed_http_gets_a_problem_document(server, request_text, status):
    head, problem = raw(server, request_text)
    assert head.startswith(f"HTTP/1.1 {status} ")
    assert "application/problem+json" in head
    assert problem["status"] == status


def test_metrics_add_up_over_the_processes(server):
    labels = {"route": "/api/v1/networks/<network>/topics", "method": "GET", "status": "200"}

    def count():
        found = samples(server, "tap_http_requests_total")
        return sum(each.value for each in found if each.labels == labels)

    before = count()
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda _: server.get("networks/example/topics").ok, range(40)))
    assert {count() for _ in range(6)} == {before + 40}
    assert [each.value for each in samples(server, "tap_neo4j_up")] == [1]
    assert {each.labels["state"]: each.value for each in samples(server, "tap_runs")}["done"] >= 1


def test_clients_cannot_make_up_labels(server):
    server.get("/invented")
    server.get("networks/invented/topics")
    server.request("INVENTED", "networks")
    assert "invented" not in server.get("/metrics").text.lower()


def test_a_log_that_nobody_reads_holds_nothing_up():
    script = (
        "import logging; from tap_server import logs; logs.configure('test');"
        "[logging.error('x' * size) for size in (100, 10_000) * 200]; print('done')"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        assert process.stdout.read() == b"done\n"
        assert json.loads(process.stderr.readline())["event"] == "x" * 100
