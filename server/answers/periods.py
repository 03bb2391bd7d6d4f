"""Periods of years: what the user typed, and whether solving one is a job."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from tap_core.errors import InputError
from tap_core.progress import Progress

from ..store import Store
from ..store.networks import Network
from ..store.view import View, read, remembered
from .shapes import Topic, Years

JOB_ARCS = 2_000_000
"""Over HTTP, periods with more arcs are left to a job. TAP_JOB_ARCS sets another number."""

_PERIOD = re.compile(r"([0-9]{1,4})?\s*([-\u2010-\u2015\u2212]|\.\.|to)?\s*([0-9]{1,4})?")
_STAGE = "Solving periods"

_hurried = ContextVar("hurried", default=False)


class LongSolveError(Exception):
    """`solve_job` should be given these settings first."""

    def __init__(self, network: Network, settings: dict[str, Any]) -> None:
        self.network, self.settings = network, settings


def span(view: View) -> Years | None:
    return Years(first=min(years), last=max(years)) if (years := _papers_by_year(view)) else None


def required_span(view: View) -> Years:
    if not (whole := span(view)):
        raise InputError(f"{view.network.name} has no years: this needs papers that have them.")
    return whole


def parse(view: View, text: str) -> Years:
    """2010-2015, 2010-15, 2010, 2010- or -2015, within the network's own years."""
    whole = required_span(view)
    typed = _PERIOD.fullmatch(text.strip())
    if not typed or not (typed[1] or typed[3]) or (typed[3] and not typed[2]):
        raise InputError(f"{text!r} is not a period. Write it as 2010-2015, 2010 or 2010-.")
    start, dash, end = typed.groups("")
    first = int(start or whole["first"])
    last = int(end or whole["last"])
    if len(start) == 4 and len(end) == 2:  # 1998-02 ends in 2002; 2015-10 is a slip.
        last = int(start[:2] + end)
        last += 100 * (first - last > 50)
    if start and end and first > last:
        raise InputError(f"The period {text} ends before it begins.")
    years = Years(
        first=max(first, whole["first"]), last=min(last if dash else first, whole["last"])
    )
    if not _with_papers(view, years):
        raise InputError(
            f"{view.network.name} has no papers of {text}. Its years are {in_words(whole)}."
        )
    return years


def steps(view: View, step: int) -> list[Years]:
    """The periods that start on a multiple of `step` and have papers."""
    whole = required_span(view)
    return [
        Years(first=max(start, whole["first"]), last=min(start + step - 1, whole["last"]))
        for start in sorted({year - year % step for year in _papers_by_year(view)})
    ]


def in_words(years: Years) -> str:
    return "–".join(map(str, sorted({years["first"], years["last"]})))


def only_topic(view: View) -> Topic:
    if len(view.topics) > 1:
        raise InputError("A period is solved for one topic at a time, so choose a topic too.")
    return Topic(id=0, label=view.topics[0]["label"])


def tight(view: View, years: Years) -> tuple[int, int]:
    """The first and last year that have papers, by which equal periods are known."""
    dated = _with_papers(view, years)
    return min(dated), max(dated)


def part(view: View, topic: int, years: Years) -> str:
    """Its name in the run's cache."""
    return "period.{}.{}-{}".format(topic, *tight(view, years))


@contextmanager
def hurried() -> Iterator[None]:
    """Raise `LongSolveError` here rather than make a request wait."""
    token = _hurried.set(True)
    try:
        yield
    finally:
        _hurried.reset(token)


def consider(view: View, topic: int, periods: Sequence[Years]) -> None:
    """A period's arcs are taken to be the network's, times its share of the papers."""
    from .. import run_cache

    if not _hurried.get():
        return
    missing = [
        years for years in periods if not run_cache.place(view, part(view, topic, years)).is_dir()
    ]
    counts, network = _papers_by_year(view), view.network
    papers = sum(counts[year] for years in missing for year in _with_papers(view, years))
    arcs = network.links * (1 if network.directed else 2) * papers / sum(counts.values())
    if arcs > int(os.environ.get("TAP_JOB_ARCS") or JOB_ARCS):
        raise LongSolveError(network, {"topic": topic, "periods": missing})


def solve_job(store: Store, network: str, settings: dict[str, Any], progress: Progress) -> None:
    """Leave each period in the cache of the run that is published now."""
    from .whole_topics import of_period

    def solve(view: View) -> None:
        progress.start(_STAGE, len(settings["periods"]))
        for years in settings["periods"]:
            if settings["topic"] < len(view.topics) and _with_papers(view, years):
                of_period(view, settings["topic"], years)
            progress.advance(_STAGE)
        progress.finish(_STAGE)

    read(store, network, solve)


@remembered(1)
def _papers_by_year(view: View) -> dict[int, int]:
    """Of the papers that the run saw."""
    if not (stored := view.papers_by_year) or not view.has_changed():
        return stored
    from . import snapshot

    years = snapshot.bibliography(view).without_stubs.papers["year"].drop_nulls()
    return dict(years.value_counts().rows())


def _with_papers(view: View, years: Years) -> list[int]:
    return [year for year in _papers_by_year(view) if years["first"] <= year <= years["last"]]
