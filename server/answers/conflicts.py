"""Who may not review a paper, and why."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tap_core.search.authorship import Authorship
from tap_core.search.reviewers import first_recent_year, recent_coauthors
from tap_core.sorted_ids import row_of

from ..store import layout
from ..store.view import View
from .finding_shapes import Conflict, PaperTitle
from .submitters import Submitter


class Bar(NamedTuple):
    reason: Conflict
    explanation: str
    submitter: str
    paper: PaperTitle | None = None


def conflicts(
    view: View, authorship: Authorship, submitters: list[Submitter], years: int
) -> Iterator[tuple[int, Bar]]:
    """Rows of `authorship.people`: the gravest reasons first, and the sure before the possible.

    Papers and aliases that were imported after the run count too.
    """
    sure = {each.person: each.typed for each in submitters if each.person is not None}
    possible = {row: each.typed for each in submitters for row in each.suspects}
    later: list[tuple[int, Bar]] = []
    if submitters and view.has_changed():
        possible |= _merged(view, authorship, possible | sure)
        ids = {authorship.people["id"][row]: typed for row, typed in (possible | sure).items()}
        ids |= {each.newcomer: each.typed for each in submitters if each.newcomer}
        later += _stored_coauthors(view, authorship, ids, years)

    for row, typed in sure.items():
        yield row, Bar("submitter", "Is a submitter.", typed)
    for row, typed in possible.items():
        yield row, Bar("namesake", f"May be the submitter {typed}.", typed)
    for each in submitters:
        for row in each.namesakes:
            explanation = f"Is named like the submitter {each.typed}, and may be the same person."
            yield row, Bar("namesake", explanation, each.typed)
    yield from _coauthors(authorship, sure, years, "")
    yield from _coauthors(authorship, possible, years, ", who may be a submitter,")
    yield from later


def _coauthors(
    authorship: Authorship, people: Mapping[int, str], years: int, doubt: str
) -> Iterator[tuple[int, Bar]]:
    if not people:
        return
    joint = recent_coauthors(authorship, list(people), years)
    names = authorship.people["name"].gather(joint["person"])
    papers = authorship.papers[joint["paper"]].iter_rows()
    for (person, _, row), name, (id, title, year) in zip(
        joint.iter_rows(), names, papers, strict=True
    ):
        yield row, _joint(name + doubt, people[person], PaperTitle(id=id, title=title, year=year))


def _merged(view: View, authorship: Authorship, people: Mapping[int, str]) -> dict[int, str]:
    """Those who have taken these people's places on a paper, or have lost theirs to them."""
    ids = authorship.people["id"]
    typed = {ids[row]: text for row, text in people.items()}
    written = authorship.papers["id"].gather(authorship.written[list(people)].indices)
    found: dict[int | None, str] = {}
    for paper in _stored(view, list(typed), written.to_list()):
        if (row := row_of(authorship.papers, paper["id"])) is None:
            continue
        before, now = set(ids.gather(authorship.authors[[row]].indices)), set(paper["authors"])
        for one, other in ((before - now, now - before), (now - before, before - now)):
            for id in one & typed.keys():
                found |= {row_of(authorship.people, each): typed[id] for each in other}
    return {row: text for row, text in found.items() if row is not None}


def _stored_coauthors(
    view: View, authorship: Authorship, typed: Mapping[str, str], years: int
) -> Iterator[tuple[int, Bar]]:
    since = first_recent_year(authorship, years) or 0
    for paper in _stored(view, list(typed), []) if years else ():
        authors = paper.pop("authors")
        if (paper["year"] or since) < since:
            continue
        for submitter in (typed[id] for id in authors if id in typed):
            bar = _joint(submitter, submitter, paper)
            rows = (row_of(authorship.people, id) for id in authors)
            yield from ((row, bar) for row in rows if row is not None)


def _stored(view: View, people: list[str], papers: list[str]) -> list[Any]:
    """These papers and those of these people, the newest first."""
    label = layout.label(view.network.dataset, "Paper")
    query = view.network.statement("conflicts.papers", paper=label)
    return list(view.run_checked(query, people=people, papers=papers))


def _joint(name: str, submitter: str, paper: PaperTitle) -> Bar:
    when = paper["year"] or "an unknown year"
    return Bar("coauthor", f"Wrote with {name} in {when}.", submitter, paper)
