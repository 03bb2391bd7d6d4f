"""Reviewers for a paper."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tap_core.errors import InputError
from tap_core.search.authorship import Authorship
from tap_core.search.names import COAUTHOR_YEARS
from tap_core.search.reviewers import first_recent_year, match_reviewers, recent_coauthors
from tap_core.search.scores import page, rounded

from ..store.view import View
from . import search_parts as parts
from .experts import expert
from .finding_shapes import Conflict, Excluded, PaperTitle, Reviewers
from .submitters import Submitter, identify, node, pool_member


class _Bar(NamedTuple):
    """Why someone may not review."""

    reason: Conflict
    explanation: str
    submitter: str
    paper: PaperTitle | None = None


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
    people = authorship.people
    scores = match_reviewers(authorship, parts.index(view), title, abstract)

    authors = [identify(view, people, typed) for typed in _distinct(submitters)]
    members = [pool_member(view, people, typed) for typed in _distinct(pool or [])]
    eligible = np.full(len(people), pool is None)
    eligible[[each for each in members if isinstance(each, int)]] = True
    bars: dict[int, _Bar] = {}
    for row, bar in _conflicts(authorship, authors, coauthor_years):
        if eligible[row]:
            eligible[row], bars[row] = False, bar

    rows = np.array(list(bars), np.intp)
    excluded = [
        Excluded(id=id, name=name, score=score, **bar._asdict())  # type: ignore[typeddict-item]
        for (id, name, *_), score, bar in zip(
            people[rows].rows(), rounded(scores.people[rows]).tolist(), bars.values(), strict=True
        )
    ]
    suggested = scores.people * eligible
    return Reviewers(
        network=view.network.name,
        run=view.run,
        submitters=[node(people, each.person) for each in authors if each.person is not None],
        flagged=[each.flag for each in authors if each.flag]
        + [each for each in members if not isinstance(each, int)],
        since=first_recent_year(authorship, coauthor_years) if coauthor_years else None,
        total=int(np.count_nonzero(suggested)),
        reviewers=[expert(authorship, scores, each) for each in page(suggested, limit, offset)],
        excluded=sorted(excluded, key=lambda each: (-each["score"], each["id"])),
    )


def _conflicts(
    authorship: Authorship, submitters: list[Submitter], years: int
) -> Iterator[tuple[int, _Bar]]:
    """The gravest reasons first, and the sure ones before the possible."""
    sure = {each.person: each.typed for each in submitters if each.person is not None}
    possible = {row: each.typed for each in submitters for row in each.suspects}
    for row, typed in sure.items():
        yield row, _Bar("submitter", "Is a submitter.", typed)
    for row, typed in possible.items():
        yield row, _Bar("namesake", f"May be the submitter {typed}.", typed)
    for each in submitters:
        for row in each.namesakes:
            explanation = f"Is named like the submitter {each.typed}, and may be the same person."
            yield row, _Bar("namesake", explanation, each.typed)
    for known in filter(None, (sure, possible)):
        joint = recent_coauthors(authorship, list(known), years)
        names = authorship.people["name"].gather(joint["person"])
        papers = authorship.papers[joint["paper"]].iter_rows()
        for (person, _, row), name, (id, title, year) in zip(
            joint.iter_rows(), names, papers, strict=True
        ):
            when = f"in {year}" if year else "in an unknown year"
            doubt = "" if known is sure else ", who may be a submitter,"
            paper = PaperTitle(id=id, title=title, year=year)
            yield row, _Bar("coauthor", f"Wrote with {name}{doubt} {when}.", known[person], paper)


def _distinct(names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, names))))
