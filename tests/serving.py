"""A real `tap serve`, for the tests of the API and of the page."""

from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import requests


class Server:
    def __init__(self, process):
        self.process = process
        line = process.stdout.readline()
        assert line.startswith("Open "), process.stderr.read()
        self.link = line.split()[1]
        self.root = self.link.partition("?")[0]
        [self.token] = parse_qs(urlsplit(self.link).query)["token"]

    def request(self, method, path, **options):
        """`path` is under /api/v1/ unless it starts with a slash. `headers` replaces the token."""
        url = self.root + (path[1:] if path.startswith("/") else f"api/v1/{path}")
        options.setdefault("headers", {"Authorization": f"Bearer {self.token}"})
        return requests.request(method, url, allow_redirects=False, timeout=60, **options)

    def get(self, path, **query):
        return self.request("GET", path, params=query)

    def post(self, path, **body):
        return self.request("POST", path, json=body)


@contextmanager
def serving(tap, *options, **environment):
    with tap.start("serve", "--port", 0, *options, **environment) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()
