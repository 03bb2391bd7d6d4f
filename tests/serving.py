"""A real `tap serve`, for the tests of the API and of the page."""

import threading
import time
from contextlib import contextmanager
from functools import cached_property
from urllib.parse import parse_qs, urlsplit

import requests


class Server:
    def __init__(self, process, token=None):
        self.process = process
        line = process.stdout.readline()
        assert line.startswith("Open "), process.stderr.read()
        self.link = line.split()[1]
        self.root = self.link.partition("?")[0]
        self.token = token or parse_qs(urlsplit(self.link).query)["token"][0]

    @cached_property
    def log(self):
        """The lines of its standard error, which are read from the first use of this on."""
        lines = []
        stream, self.process.stderr = self.process.stderr, None

        def read():
            with stream:
                for line in stream:
                    lines.append(line)

        threading.Thread(target=read, daemon=True).start()
        return lines

    def request(self, method, path, **options):
        """`path` is under /api/v1/ unless it starts with a slash. `headers` replaces the token."""
        url = self.root + (path[1:] if path.startswith("/") else f"api/v1/{path}")
        options.setdefault("headers", self.bearer)
        return requests.request(method, url, allow_redirects=False, timeout=60, **options)

    @property
    def bearer(self):
        return {"Authorization": f"Bearer {self.token}"}

    def get(self, path, **query):
        return self.request("GET", path, params=query)

    def post(self, path, **body):
        return self.request("POST", path, json=body)


@contextmanager
def serving(tap, *options, **environment):
    with tap.start("serve", "--port", 0, *options, **environment) as process:
        try:
            yield Server(process, environment.get("TAP_TOKEN"))
        finally:
            process.terminate()


def eventually(condition):
    """The condition's value, once it is true."""
    deadline = time.monotonic() + 200
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value
