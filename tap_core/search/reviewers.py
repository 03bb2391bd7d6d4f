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
    known = authorship.papers["year"].drop_nulls().to_numpy()
    return min(int(known.max()), date.today().year) - years + 1 if len(known) else None


def recent_coauthors(authorship: Authorship, people: Sequence[int], years: int) -> pl.DataFrame:
    """Each `coauthor` of any of the people, with their latest joint `paper` and its `person`.

    A paper with no year may be recent, so it counts.
    """
    own = authorship.written[np.array(people if years else [], np.intp)].tocoo()
    papers = pl.DataFrame(
        {
            "person": np.array(people, np.intp)[own.row],
            "paper": own.col,
            "year": authorship.papers["year"].gather(own.col),
        }
    )
    since = first_recent_year(authorship, years) or 0
    recent = papers.filter(pl.col("year").fill_null(since) >= since)
    recent = recent.sort("year", descending=True, nulls_last=True, maintain_order=True)
    recent = recent.unique("paper", keep="first", maintain_order=True)
    joint = authorship.authors[recent["paper"].to_numpy()].tocoo()
    pairs = recent[joint.row].with_columns(coauthor=joint.col)
    pairs = pairs.filter(pl.col("coauthor") != pl.col("person"))
    return pairs.unique("coauthor", keep="first", maintain_order=True).drop("year")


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
