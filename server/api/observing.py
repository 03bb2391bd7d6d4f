"""Each request's id, its line in the log, and its place in the metrics."""

import os
import random
import re
import time
from collections.abc import Iterable
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import structlog
from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

ROUTE = "tap.route"
"""The key of the environment under which the application notes the rule that matched."""

_FIT_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_REQUESTS = Counter("tap_http_requests", "Requests answered.", ["route", "method", "status"])
_SECONDS = Histogram(
    "tap_http_request_duration_seconds",
    "Time until the answer began.",
    ["route", "method"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30),
)

log = structlog.get_logger()


def observed(app: WSGIApplication) -> WSGIApplication:
    def observe(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID", "")
        if not _FIT_ID.fullmatch(request_id):
            request_id = f"{random.getrandbits(64):016x}"

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            _record(environ, status[:3], time.perf_counter() - began)
            return start_response(status, [*headers, ("X-Request-Id", request_id)], *error)

        structlog.contextvars.bind_contextvars(request_id=request_id)
        return app(environ, start)

    return observe


def metrics() -> bytes:
    """The sums over all the server's processes, those that have been replaced included."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _record(environ: WSGIEnvironment, status: str, seconds: float) -> None:
    method = environ["REQUEST_METHOD"]
    # Labels come from the route table, never from the client, so that they stay few.
    labels = (environ[ROUTE], method) if ROUTE in environ else ("other", "other")
    counter, histogram = _series(*labels, status)
    counter.inc()
    histogram.observe(seconds)
    if structlog.is_configured():
        log.info(
            "request",
            method=method,
            # Not the query, which may hold the token.
            path=environ["PATH_INFO"][:500].encode("latin-1").decode(errors="replace"),
            status=int(status),
            ms=round(seconds * 1000, 1),
            client=environ.get("REMOTE_ADDR"),
        )


@cache
def _series(route: str, method: str, status: str) -> tuple[Counter, Histogram]:
    route = re.sub("<[^>]*:", "<", route)  # Without the converters.
    return _REQUESTS.labels(route, method, status), _SECONDS.labels(route, method)
