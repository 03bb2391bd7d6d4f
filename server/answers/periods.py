"""Periods of years: those that a network has papers of, and what the user typed."""

import re

from tap_core.errors import InputError

from ..run_cache import noted
from ..store import layout
from ..store.view import View, remembered
from .shapes import Topic, Years

_PERIOD = re.compile(r"([0-9]{1,4})?\s*([-\u2010-\u2015\u2212]|\.\.|to)?\s*([0-9]{1,4})?")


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


def papers_in(view: View, years: Years) -> int:
    return sum(_papers_by_year(view)[year] for year in _with_papers(view, years))


@remembered(1)
def _papers_by_year(view: View) -> dict[int, int]:
    return {} if view.network.graph == layout.PLAIN else dict(_year_counts(view))


@noted
def _year_counts(view: View) -> list[tuple[int, int]]:
    """Of the papers that the run saw."""
    label = layout.label(view.network.dataset, "Paper")
    stored = view.run_checked(view.network.statement("ties.years", paper=label))
    if not view.has_changed():
        return list(stored)
    from . import snapshot

    return (
        snapshot.bibliography(view).without_stubs.papers["year"].drop_nulls().value_counts().rows()
    )


def _with_papers(view: View, years: Years) -> list[int]:
    return [year for year in _papers_by_year(view) if years["first"] <= year <= years["last"]]
