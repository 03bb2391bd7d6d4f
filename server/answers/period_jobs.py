"""Over HTTP, a period that would take long to solve is left to a job."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from tap_core.progress import Progress

from .. import run_cache
from ..store import Store
from ..store.networks import Network
from ..store.view import View, read
from . import periods
from .shapes import Years

JOB_ARCS = 2_000_000
"""Periods with more arcs are left to a job. TAP_JOB_ARCS sets another number."""

_STAGE = "Solving periods"

_hurried = ContextVar("hurried", default=False)


class LongSolveError(Exception):
    """`solve_job` should be given these settings first."""

    def __init__(self, network: Network, settings: dict[str, Any]) -> None:
        self.network, self.settings = network, settings


@contextmanager
def hurried() -> Iterator[None]:
    """Raise `LongSolveError` here rather than make a request wait."""
    token = _hurried.set(True)
    try:
        yield
    finally:
        _hurried.reset(token)


def consider(view: View, topic: int, asked: Sequence[Years]) -> None:
    """A period's arcs are taken to be the network's, times its share of the papers."""
    if not _hurried.get():
        return
    missing = [
        years for years in asked if not run_cache.place(view, part(view, topic, years)).is_dir()
    ]
    network, papers = view.network, sum(periods.papers_in(view, years) for years in missing)
    share = papers / periods.papers_in(view, periods.required_span(view))
    arcs = network.links * (1 if network.directed else 2) * share
    if arcs > int(os.environ.get("TAP_JOB_ARCS") or JOB_ARCS):
        raise LongSolveError(network, {"topic": topic, "periods": missing})


def part(view: View, topic: int, years: Years) -> str:
    """Its name in the run's cache."""
    return "period.{}.{}-{}".format(topic, *periods.tight(view, years))


def solve_job(store: Store, network: str, settings: dict[str, Any], progress: Progress) -> None:
    """Leave each period in the cache of the run that is published now."""
    from .whole_topics import of_period

    def solve(view: View) -> None:
        progress.start(_STAGE, len(settings["periods"]))
        for years in settings["periods"]:
            if settings["topic"] < len(view.topics) and periods.papers_in(view, years):
                of_period(view, settings["topic"], years)
            progress.advance(_STAGE)
        progress.finish(_STAGE)

    read(store, network, solve)
