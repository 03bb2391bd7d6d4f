"""From the names of a paper's submitters, or of a pool, to the people who may be meant."""

from contextlib import suppress
from typing import Literal, NamedTuple

import polars as pl
from rapidfuzz import fuzz

from tap_core.identity.names import fold, parse
from tap_core.search import namesakes
from tap_core.sorted_ids import row_of

from ..errors import AmbiguousError, UnresolvedError
from ..store.view import View
from .finding_shapes import Flagged
from .lookup import find_node
from .search_parts import node_at

_CANDIDATES = 50
_MISSPELT = 88
"""How alike two names must be, out of 100, for one to be taken for a slip of the other."""
_FEW = 3
"""Among more, as with Wei Li and all the Weiming Lis, to resemble a name says nothing."""


class Submitter(NamedTuple):
    """People are rows of `Authorship.people`."""

    typed: str
    person: int | None
    """None if they cannot be told for sure."""
    suspects: list[int]
    """Who may be meant, or be them too: an export often has one person under two names."""
    namesakes: list[int]
    """Others of the name, whom an id tells apart."""
    flag: Flagged | None
    newcomer: str | None = None
    """The id of one who was imported after the run."""


def identify(view: View, people: pl.DataFrame, typed: str) -> list[Submitter]:
    """What was typed may be a whole list of authors."""
    whole = _identify(view, people, typed)
    if whole.person is not None or (names := namesakes.listed(typed)) in ([], [typed]):
        return [whole]
    each = [_identify(view, people, name) for name in names]
    if whole.suspects and len(names) == typed.count(",") + 1 == 2:
        # "García López, Ana María" may be one person or two.
        known = {None, *whole.suspects}
        return [whole, *(part for part in each if {part.person, *part.suspects} - known)]
    return each


def _identify(view: View, people: pl.DataFrame, typed: str) -> Submitter:
    person, near, ambiguous = _look_up(view, people, typed)
    name: str = typed if person is None else people["name"][person]
    rivals, abbreviated, resembling = _namesakes(people, name)
    doubles = {*resembling} - {*rivals, *abbreviated}
    if len(doubles) > _FEW or _is_numbered(name):
        doubles.clear()
    doubles = {row for row in doubles if not _is_numbered(people["name"][row])}
    doubles |= {*abbreviated} - {*rivals}
    if person is not None:
        # An id, or a name with DBLP's number, singles one person out. A bare name does not, even
        # where it serves as the id.
        by_id = typed == people["id"][person] and typed not in (name, parse(name).words)
        if len(rivals) == 1 or by_id or _is_numbered(name):
            return Submitter(typed, person, sorted(doubles), sorted({*rivals} - {person}), None)
        meant, ambiguous = rivals, True
    else:
        rivals = sorted({*rivals, *(near if ambiguous else [])})
        ambiguous = len(rivals) > 1
        alike = [row for row in near if _alike(typed, people["name"][row])]
        meant = rivals or sorted({*resembling, *alike})
    newcomer = _newcomer(view, people, typed) if person is None and not near else None
    consequence = (
        "Whoever may be meant is left out, with their recent co-authors."
        if meant or newcomer
        else "So nobody could be left out on their account. Check the name."
    )
    if ambiguous and person is None:
        consequence += " Give an id to be exact."
    flag = _flag(view, people, typed, "submitter", ambiguous, meant or near, consequence)
    return Submitter(typed, None, sorted({*meant, *doubles}), [], flag, newcomer)


def pool_member(view: View, people: pl.DataFrame, typed: str) -> int | Flagged:
    person, near, ambiguous = _look_up(view, people, typed)
    if person is not None:
        return person
    rivals = near if ambiguous else _namesakes(people, typed)[0]
    if len(rivals) == 1:  # Such as one with a middle name.
        return rivals[0]
    consequence = "That member of the pool is not suggested."
    return _flag(view, people, typed, "pool", len(rivals) > 1, rivals or near, consequence)


def _look_up(view: View, people: pl.DataFrame, typed: str) -> tuple[int | None, list[int], bool]:
    """The person, or else the candidates and whether they all fit."""
    if (row := row_of(people, typed)) is not None:  # An id wins.
        return row, [], False
    try:
        return row_of(people, find_node(view, typed)["id"]), [], False
    except UnresolvedError as error:
        if "," in typed and (turned := parse(typed).shown) and "," not in turned:
            return _look_up(view, people, turned)
        rows = (row_of(people, str(each["id"])) for each in error.candidates)
        return None, [row for row in rows if row is not None], isinstance(error, AmbiguousError)


def _newcomer(view: View, people: pl.DataFrame, typed: str) -> str | None:
    with suppress(UnresolvedError):
        if view.has_changed() and row_of(people, id := find_node(view, typed)["id"]) is None:
            return id
    return None


def _namesakes(people: pl.DataFrame, text: str) -> tuple[list[int], ...]:
    """Those who have the name, those who have it with an initial, and all who resemble it."""
    name = namesakes.reduced(text)
    tests = namesakes.same(name), namesakes.abbreviated(name), namesakes.resembling(text)
    rows = (test.arg_true().implode().alias(str(k)) for k, test in enumerate(tests))
    return people.select(rows).row(0)


def _is_numbered(name: str) -> bool:
    """DBLP numbers the people whom it has told apart."""
    return name[-1:].isdigit()


def _alike(typed: str, name: str) -> bool:
    """Whether what was typed is a part of the name, or a slip for it."""
    one, other = (" ".join(namesakes.reduced(each)) for each in (typed, name))
    return set(fold(typed)) <= set(fold(name)) or fuzz.ratio(one, other) >= _MISSPELT


def _flag(
    view: View,
    people: pl.DataFrame,
    typed: str,
    role: Literal["submitter", "pool"],
    ambiguous: bool,
    candidates: list[int],
    consequence: str,
) -> Flagged:
    problem = (
        f"{len(candidates):,} people may be {typed!r}."
        if ambiguous
        else f"Nobody in the analysed papers of {view.network.name} is called {typed!r}."
    )
    return Flagged(
        name=typed,
        role=role,
        problem="ambiguous" if ambiguous else "not_found",
        explanation=f"{problem} {consequence}",
        candidates=[node_at(people, row) for row in candidates[:_CANDIDATES]],
    )
