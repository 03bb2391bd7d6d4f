"""Reviewers for a paper."""

from collections.abc import Sequence

import numpy as np

from tap_core.errors import InputError
from tap_core.search.names import COAUTHOR_YEARS
from tap_core.search.reviewers import first_recent_year, match_reviewers
from tap_core.search.scores import page, rounded

from ..store.view import View
from . import search_parts as parts
from .conflicts import Bar, conflicts
from .experts import expert
from .finding_shapes import Excluded, Reviewers
from .submitters import identify, pool_member


def reviewers(
    view: View,
    title: str = "",
    abstract: str = "",
    submitters: Sequence[str] = (),
    pool: Sequence[str] | None = None,
    coauthor_years: int = COAUTHOR_YEARS,
    limit: int = 20,
    offset: int = 0,
) -> Reviewers:
    """The best match first. With a `pool`, only its members are suggested or listed as excluded."""
    if not (title.strip() or abstract.strip()):
        raise InputError("Give the paper's title or its abstract, and best both.")
    if pool is not None and not _distinct(pool):
        raise InputError("The pool is empty. Leave it out to consider everybody.")
    view.confirm()
    authorship = parts.people_with_papers(view)
    people = parts.names(view).people if submitters or pool else authorship.people
    scores = match_reviewers(authorship, parts.index(view), title, abstract)

    authors = [each for typed in _distinct(submitters) for each in identify(view, people, typed)]
    members = [pool_member(view, people, typed) for typed in _distinct(pool or [])]
    eligible = np.full(len(people), pool is None)
    eligible[[each for each in members if isinstance(each, int)]] = True
    bars: dict[int, Bar] = {}
    for row, bar in conflicts(view, authorship, authors, coauthor_years):
        if eligible[row]:
            eligible[row], bars[row] = False, bar

    rows = np.array(list(bars), np.intp)
    excluded = [
        Excluded(id=id, name=name, score=score, **bar._asdict())  # type: ignore[typeddict-item]
        for (id, name, *_), score, bar in zip(
            people[rows].rows(), rounded(scores.people[rows]).tolist(), bars.values(), strict=True
        )
    ]
    found = dict.fromkeys(each.person for each in authors)
    suggested = scores.people * eligible
    return Reviewers(
        network=view.network.name,
        run=view.run,
        submitters=[parts.node_at(people, row) for row in found if row is not None],
        flagged=[each.flag for each in authors if each.flag]
        + [each for each in members if not isinstance(each, int)],
        since=first_recent_year(authorship, coauthor_years) if coauthor_years else None,
        total=int(np.count_nonzero(suggested)),
        reviewers=[expert(authorship, scores, each) for each in page(suggested, limit, offset)],
        excluded=sorted(excluded, key=lambda each: (-each["score"], each["id"])),
    )


def _distinct(names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, names))))
