"""From the names of a paper's submitters, or of a pool, to the people who may be meant."""

from typing import Literal, NamedTuple

import polars as pl
from rapidfuzz import fuzz

from tap_core.identity.names import fold, parse
from tap_core.search import namesakes

from ..errors import AmbiguousError, UnresolvedError
from ..store.view import View
from .finding_shapes import Flagged
from .naming import find_node
from .search_parts import row_of
from .shapes import Node

_CANDIDATES = 50
_MISSPELT = 88
"""How alike two names must be, out of 100, for one to be taken for a slip of the other."""


class Submitter(NamedTuple):
    """People are rows of `Authorship.people`."""

    typed: str
    person: int | None
    """None if they cannot be told for sure."""
    suspects: list[int]
    """Who may then be meant."""
    namesakes: list[int]
    """Others of the name. An export often has one person under two."""
    flag: Flagged | None


def identify(view: View, people: pl.DataFrame, typed: str) -> Submitter:
    person, near, ambiguous = _look_up(view, people, typed)
    if person is not None:
        known_as: str = people["name"][person]
        name = namesakes.reduced(known_as)
        rivals, others = _namesakes(people, name)
        # An id, or a name with DBLP's number, singles one person out. A bare name does not.
        by_id = typed == people["id"][person] and typed.casefold() != known_as.casefold()
        if len(rivals) == 1 or by_id or known_as[-1:].isdigit():
            return Submitter(typed, person, [], sorted({*rivals, *others} - {person}), None)
        suspects, ambiguous = rivals, True
    else:
        name = namesakes.reduced(typed)
        rivals, others = _namesakes(people, name)
        rivals = sorted({*rivals, *(near if ambiguous else [])})
        ambiguous = len(rivals) > 1
        alike = [row for row in near if _alike(typed, people["name"][row])]
        suspects = rivals or sorted({*_rows(people, namesakes.resembling(name)), *alike})
    consequence = (
        "Whoever may be meant is left out, with their recent co-authors."
        if suspects
        else "So nobody could be left out on their account. Check the name."
    )
    if ambiguous and row_of(people, typed) is None:
        consequence += " Give an id to be exact."
    flag = _flag(view, people, typed, "submitter", ambiguous, suspects or near, consequence)
    return Submitter(typed, None, suspects, sorted({*others} - {*suspects}), flag)


def pool_member(view: View, people: pl.DataFrame, typed: str) -> int | Flagged:
    person, near, ambiguous = _look_up(view, people, typed)
    if person is not None:
        return person
    rivals = near if ambiguous else _namesakes(people, namesakes.reduced(typed))[0]
    if len(rivals) == 1:  # Such as one with a middle name.
        return rivals[0]
    consequence = "That member of the pool is not suggested."
    return _flag(view, people, typed, "pool", len(rivals) > 1, rivals or near, consequence)


def node(people: pl.DataFrame, row: int) -> Node:
    id, name, *_ = people.row(row)
    return Node(id=id, name=name)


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


def _namesakes(people: pl.DataFrame, name: namesakes.Name) -> tuple[list[int], list[int]]:
    """Those who have the name, and those who have it with an initial."""
    tests = {"same": namesakes.same(name), "abbreviated": namesakes.abbreviated(name)}
    same, abbreviated = people.select(**{k: v.arg_true().implode() for k, v in tests.items()}).row(
        0
    )
    return same, abbreviated


def _rows(people: pl.DataFrame, test: pl.Expr) -> list[int]:
    return people.select(test.arg_true()).to_series().to_list()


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
        candidates=[node(people, row) for row in candidates[:_CANDIDATES]],
    )
