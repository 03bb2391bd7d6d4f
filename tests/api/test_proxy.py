"""The server behind nginx, under a path prefix, with the block that the manual gives."""

import os
import re
import shutil
import socket
import subprocess
from urllib.parse import urljoin

import pytest
import requests
from playwright.sync_api import sync_playwright

from tests.serving import eventually

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
CONFIGURATION = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}"""

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


@pytest.fixture(scope="module")
def root(server, tmp_path_factory, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "deployment.md").read_text()
    location = re.search(r"location /tap/ {.*?}", manual, re.DOTALL)[0]
    location = location.replace("http://127.0.0.1:8000/", server.root)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("nginx")
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, location=location))
    with subprocess.Popen([NGINX, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as nginx:
        try:
            eventually(lambda: (folder / "nginx.pid").exists() or nginx.poll())
            yield f"http://127.0.0.1:{port}/tap/"
        finally:
            nginx.terminate()


def test_addresses_in_answers_have_the_prefix(server, root):
    headers = server.bearer | {"Host": "tap.example.org"}
    document = requests.get(f"{root}api/v1/openapi.json", headers=headers).json()
    assert document["servers"] == [{"url": "/tap"}]
    queued = requests.post(f"{root}api/v1/networks/example/jobs", json={}, headers=headers)
    server.post(f"jobs/{queued.json()['id']}/cancel").raise_for_status()
    job = requests.get(urljoin(root, queued.headers["Location"]), headers=headers).json()
    assert (job["id"], job["state"]) == (queued.json()["id"], "cancelled")


def test_the_page_stays_under_the_prefix(server, root):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        responses = []
        page.on("response", lambda response: responses.append((response.url, response.status)))
        page.goto(f"{root}?token={server.token}&network=example&topic=0")
        page.get_by_text("Amber Heron").first.wait_for()
        posted = page.evaluate(
            """fetch("api/v1/cypher", {method: "POST", body: '{"query": "RETURN 7"}'})
               .then(response => response.json())"""
        )
        assert posted["rows"] == [[7]]
        assert server.token not in page.url
        assert [cookie["path"] for cookie in page.context.cookies()] == ["/tap"]
        assert [each for each in responses if each[1] >= 400 or root not in each[0]] == []


def test_https_at_the_proxy_makes_the_cookie_secure(server):
    headers = {"X-Forwarded-Proto": "https"}
    response = requests.get(server.link, headers=headers, allow_redirects=False)
    assert "Secure" in response.headers["Set-Cookie"]
