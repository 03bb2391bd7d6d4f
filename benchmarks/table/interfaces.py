"""The four ways to use a feature. Each opens to a function that uses one and gives the seconds."""

import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, quote

import requests

from ..serving import bearer, browser, served, visit
from ..timing import seconds, tap
from .cases import Case

Use = Callable[[Any, Case], float]
"""Given what a `Feature` has for this interface."""


@contextmanager
def library(changing: bool) -> Iterator[Use]:
    yield lambda function, case: seconds(partial(function, case))


@contextmanager
def command(changing: bool) -> Iterator[Use]:
    yield lambda line, case: seconds(partial(tap, *arguments(line, case)))


@contextmanager
def http(changing: bool) -> Iterator[Use]:
    # Without changes there is no worker, which would take up the jobs of a user's own TAP_HOME.
    with served(worker=changing) as server, requests.Session() as session:
        session.headers.update(bearer())
        session.trust_env = False  # Looking for proxies takes longer than most answers.
        yield lambda line, case: seconds(partial(_request, session, server.url, line, case))


@contextmanager
def page(changing: bool) -> Iterator[Use]:
    with served(worker=changing) as server, browser(server) as tab:

        def use(how: Any, case: Case) -> float:
            if callable(how):
                return float(how(tab, server.url, case))
            return visit(tab, f"{server.url}/?network={case.network}&{_filled(how, case)}")

        yield use


INTERFACES = {each.__name__: each for each in (library, command, http, page)}


def arguments(line: str, case: Case) -> list[str]:
    files = [
        word
        for option, paths in case.files.items()
        for word in [f"--{option.replace('_', '-')}"] * (option != "files") + [*map(str, paths)]
    ]
    return [
        word
        for each in shlex.split(line)
        for word in (files if each == "{files}" else [each.format_map(vars(case))])
    ]


def target(line: str, case: Case) -> tuple[str, str, dict[str, Any]]:
    """A request's method, path and parameters."""
    method, address = _filled(line, case).split(" ", 1)
    path, _, query = address.partition("?")
    path = path if path.startswith("/") else f"/networks/{case.network}/{path}"
    given = {key: [value] if key == "submitters" else value for key, value in parse_qsl(query)}
    return method, f"/api/v1{path}", given


def _filled(address: str, case: Case) -> str:
    return address.format_map({key: quote(str(value), "") for key, value in vars(case).items()})


def _request(session: requests.Session, root: str, line: str, case: Case) -> None:
    method, path, given = target(line, case)
    with ExitStack() as stack:
        if method == "UPLOAD":
            files = [
                (option, stack.enter_context(file.open("rb")))
                for option, paths in case.files.items()
                for file in paths
            ]
            response = session.post(root + path, data=given, files=files)
        else:
            sent: dict[str, Any] = {"params" if method in ("GET", "DELETE") else "json": given}
            response = session.request(method, root + path, stream=True, **sent)
    if not response.ok:
        raise RuntimeError(response.text)
    if response.status_code != 202:
        for _ in response.iter_content(2**20):
            pass
        return
    while (job := session.get(root + response.headers["Location"]).json())["state"] != "done":
        if job["state"] not in ("queued", "running"):
            raise RuntimeError(job["error"])
        time.sleep(0.05)
