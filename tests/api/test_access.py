"""Who gets in."""

import re
import stat

import pytest
import requests

from tap_server.api.app import create_app
from tests.serving import serving

OPEN = {"/healthz", "/assets/x"}
ALWAYS_PRIVATE = {
    "/api/v1/cypher",
    "/api/v1/runs",
    "/api/v1/networks/x/runs",
    "/api/v1/networks/x/topics/x",
}
ROUTES = [
    (method, re.sub(r"<[^>]+>", "x", rule.rule))
    for rule in create_app().url_map.iter_rules()
    for method in rule.methods
]


def refused(server, headers):
    return {
        (method, path)
        for method, path in ROUTES
        if server.request(method, path, headers=headers).status_code == 401
    }


@pytest.mark.parametrize("offered", [None, "Bearer", "Bearer wrong", "Bearer é"])
def test_every_route_needs_the_token(server, offered):
    closed = {route for route in ROUTES if route[1] not in OPEN}
    assert refused(server, {"Authorization": offered}) == closed


def test_public_opens_only_the_answers_and_the_page(tap):
    with serving(tap, "--public", "--no-worker", TAP_TOKEN="one of&my own") as server:
        assert server.token == "one of&my own"
        assert refused(server, {}) == {route for route in ROUTES if route[1] in ALWAYS_PRIVATE}
        assert server.post("cypher", query="RETURN 1").json()["rows"] == [[1]]


def test_the_token_is_kept_for_its_owner(server, home):
    assert (home / "token").read_text() == server.token
    assert stat.S_IMODE((home / "token").stat().st_mode) == 0o600


def test_the_page_trades_the_token_for_a_cookie(server):
    response = requests.get(f"{server.link}&network=example")
    assert (response.status_code, response.url) == (200, f"{server.root}?network=example")
    cookie = response.history[0].headers["Set-Cookie"]
    assert "HttpOnly; SameSite=Lax" in cookie
    assert server.token not in cookie
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_a_wrong_token_gets_advice_and_no_cookie(server):
    response = requests.get(f"{server.root}?token=wrong")
    assert response.status_code == 401
    assert "tap serve" in response.text
    assert not response.history[0].cookies


def test_only_the_page_may_post_with_the_cookie(server):
    cookies = requests.get(server.link, allow_redirects=False).cookies
    for headers, status in [
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": server.root.rstrip("/")}, 200),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({}, 403),
    ]:
        body = {"query": "RETURN 1"}
        response = server.request("POST", "cypher", json=body, headers=headers, cookies=cookies)
        assert response.status_code == status, headers
