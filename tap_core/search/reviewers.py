"""Reviewers for a paper, and those who are too close to its authors."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .authorship import Authorship
from .index import Index
from .scores import Scores

_MATCHING = 0.1
"""The cosine from which two papers are taken to be on the same subject."""
_CLOSEST = 20
"""How many of a person's papers count. With all, the most prolific would fit every paper."""


def match_reviewers(authorship: Authorship, index: Index, title: str, abstract: str) -> Scores:
    """The root of the summed squares of the cosines between the paper and a person's closest.

    One close paper outweighs many distant ones, and several close ones count for more. A person's
    scores for different papers can be compared.
    """
    query = index.parse(f"{title} .\n{abstract}")
    cosines = index.cosines(query)
    scores = np.sqrt(_sum_of_closest(authorship, cosines**2))
    return Scores(scores, cosines, cosines >= _MATCHING, query.unknown)


def first_recent_year(authorship: Authorship, years: int) -> int | None:
    """Counted back from the newest paper, since an export knows nothing of the years after it."""
    newest = authorship.papers["year"].max()
    return min(newest, date.today().year) - years + 1 if isinstance(newest, int) else None


def recent_coauthors(authorship: Authorship, people: Sequence[int], years: int) -> pl.DataFrame:
    """Each `coauthor` of any of the people, with their latest joint `paper` and its `person`.

    A paper with no year may be recent, so it counts.
    """
    asked = np.array(people if years else [], np.intp)
    own = authorship.written[asked].tocoo()
    year = authorship.papers["year"].to_numpy()[own.col]
    recent = np.flatnonzero(~(year < (first_recent_year(authorship, years) or 0)))
    recent = recent[np.argsort(-year[recent], kind="stable")]
    joint = authorship.authors[own.col[recent]].tocoo()
    person, paper = asked[own.row[recent]][joint.row], own.col[recent][joint.row]
    others = np.flatnonzero(joint.col != person)
    latest = others[np.unique(joint.col[others], return_index=True)[1]]
    return pl.DataFrame(
        {"person": person[latest], "paper": paper[latest], "coauthor": joint.col[latest]}
    )


def _sum_of_closest(authorship: Authorship, closeness: NDArray[np.float64]) -> NDArray[np.float64]:
    sums = authorship.totals(closeness)
    prolific = np.flatnonzero(authorship.paper_counts() > _CLOSEST)
    own = authorship.written[prolific]
    # One sort orders every row, because closeness is at most 1.
    row = np.repeat(np.arange(len(prolific)), np.diff(own.indptr))
    order = np.argsort(2 * row - closeness[own.indices])
    closest = order[own.indptr[:-1, np.newaxis] + np.arange(_CLOSEST)]
    sums[prolific] = closeness[own.indices[closest]].sum(axis=1)
    return sums
