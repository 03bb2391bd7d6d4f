"""Routes for those who watch the server."""

from collections.abc import Iterator
from typing import Literal

from apiflask import APIBlueprint
from flask import Response
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily
from typing_extensions import TypedDict

from ..errors import DatabaseError
from ..store.statements import statement
from . import observing
from .access import Access
from .asking import ask
from .openapi import Terms

health = APIBlueprint("health", __name__)


class Health(TypedDict):
    status: Literal["ok"]


@health.get("/healthz")
@Access.OPEN
def healthz() -> Health:
    """Whether the server is up. It does not ask Neo4j."""
    return Health(status="ok")


@health.get("/readyz")
@Access.OPEN
@Terms(failures=[503])
def readyz() -> Health:
    """Whether Neo4j answers too."""
    ask(lambda store: store.rows("RETURN 1"))
    return Health(status="ok")


@health.get("/metrics")
@Terms(files=["text/plain"])
def metrics() -> Response:
    """Prometheus metrics."""
    text = observing.metrics() + generate_latest(_Database())
    return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")


class _Database:
    """Read at each scrape, so that every process gives the same."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            counts = ask(lambda store: store.rows(statement("health.runs_by_state")))
        except DatabaseError:
            counts = None
        yield GaugeMetricFamily("tap_neo4j_up", "Whether Neo4j answers.", counts is not None)
        runs = GaugeMetricFamily("tap_runs", "Recorded runs and jobs.", labels=["state"])
        for state, count in counts or ():
            runs.add_metric([state], count)
        yield runs
