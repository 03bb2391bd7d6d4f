"""Who gets in."""

import re
import stat

import pytest
import requests

from tap_server.api.app import create_app
from tests.serving import serving

OPEN = {"/healthz", "/readyz", "/assets/1"}
# A new route is closed under --public, and this test says so, until it is listed here.
READ_ONLY = {
    *("/", "/api/v1/openapi.json", "/api/v1/networks", "/api/v1/visitor"),
    *(
        f"/api/v1/networks/1/{answer}"
        for answer in (
            *("influencers", "followers", "nodes", "classify", "map", "queries"),
            *("topics", "topics/1/leaders", "topics/1/graph"),
            *("evidence", "paths", "subgraph", "compare", "timeline"),
            *("experts", "reviewers", "interests", "similar", "collaborators"),
        )
    ),
}
ROUTES = {
    (method, re.sub(r"<[^>]+>", "1", rule.rule))
    for rule in create_app().url_map.iter_rules()
    for method in rule.methods
}
CLOSED = {route for route in ROUTES if route[1] not in OPEN}


def answered(status, server, headers):
    return {
        (method, path)
        for method, path in ROUTES
        if server.request(method, path, headers=headers).status_code == status
    }


def test_every_route_needs_the_token(server):
    assert answered(401, server, {}) == CLOSED


def test_only_the_whole_token_as_a_bearer_will_do(server):
    token = server.token
    for offered in ["Bearer", "Bearer é", f"Bearer {token[:-1]}", f"Bearer {token}0", token]:
        response = server.request("GET", "networks", headers={"Authorization": offered})
        assert response.status_code == 401, offered
    assert server.request("GET", "networks", headers={}, params={"token": token}).status_code == 401


def test_a_route_that_says_nothing_is_closed_even_when_public():
    app = create_app(public=True)
    app.get("/new")(lambda: "secret")
    assert app.test_client().get("/new").status_code == 401


def test_public_opens_only_the_answers_and_the_page(tap):
    with serving(tap, "--public", "--no-worker", TAP_TOKEN="one of&my own") as server:
        assert server.link == f"{server.root}?token=$TAP_TOKEN"  # A service's log may keep it.
        assert answered(401, server, {}) == {each for each in CLOSED if each[1] not in READ_ONLY}
        assert server.get("jobs").ok
        assert answered(403, server, {"Host": "rebound.example.org"}) == CLOSED


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("LOCALHOST.", 200),
        ("tap.localhost", 200),
        ("[::1]:8000", 200),
        ("192.0.2.7", 200),
        ("tap.example.org:443", 200),
        ("example.org", 403),
        ("localhost.example.org", 403),
        ("127.0.0.1.example.org", 403),
        ("evil.tap.example.org", 403),
        ("localhost@example.org", 403),
    ],
)
def test_the_host_header_must_name_this_server(server, host, status):
    headers = server.bearer | {"Host": host, "X-Forwarded-Host": "localhost"}
    assert server.request("GET", "networks", headers=headers).status_code == status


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


def test_other_sites_may_link_with_the_cookie_but_not_fetch(server):
    cookies = requests.get(server.link, allow_redirects=False).cookies
    for mode, status in ("navigate", 200), ("no-cors", 403), ("cors", 403):
        headers = {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": mode, "Origin": "null"}
        response = server.request("GET", "networks", headers=headers, cookies=cookies)
        assert response.status_code == status
        assert "Access-Control-Allow-Origin" not in response.headers
        assert response.headers["Cache-Control"] == "no-store"
