"""The papers behind an influence, and how far each is on its topic."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tap_core.evidence import PaperTrail, written_in
from tap_core.propagation.constants import MIN_SHARE
from tap_core.shares import shares_of
from tap_core.topic_tables import importance_of

from ..store.view import View, remembered
from . import snapshot
from .shapes import Cause, Paper
from .sources import Source


class Behind(NamedTuple):
    papers: list[Cause]
    """Those most on the topic first."""
    off_topic: bool
    junior: bool


def papers_behind(source: Source, influencer: str, follower: str, topics: Sequence[int]) -> Behind:
    view = source.view
    trail, shares = _trail(view)
    found = trail.between(influencer, follower)
    if source.years:
        inside = _written_in(view, source.years["first"], source.years["last"])
        found = {row: cited for row, cited in found.items() if inside[row]}

    rows = sorted({*found, *(row for cited in found.values() for row in cited)})
    weights = shares[rows].toarray()
    share, top = weights[:, topics].sum(axis=1), weights.max(axis=1, initial=0)
    known = (top > 0) & bool(topics)
    about = trail.bibliography.papers.select("id", "title", "year")[rows].iter_rows()
    papers = {
        row: Paper(id=id, title=title, year=year, share=round(float(part), 6) if has else None)
        for row, (id, title, year), part, has in zip(rows, about, share, known, strict=True)
    }
    causes = [
        Cause(**papers[row], cites=sorted((papers[each] for each in cited), key=_order))
        for row, cited in found.items()
    ]
    return Behind(
        sorted(causes, key=_order),
        off_topic=bool(known.any() and (share < np.minimum(top, MIN_SHARE))[known].all()),
        junior=trail.graph == "coauthor"
        and view.settings["seniority"]
        and trail.is_junior(influencer, follower),
    )


def analysed_weight(view: View, influencer: str, follower: str) -> float:
    """The link's weight as the run saw it."""
    return _trail(view)[0].weight(influencer, follower)


def years_of(view: View, node: str) -> tuple[list[int], list[int]]:
    """The year of each of a node's papers; and those, with the years in which they are cited."""
    trail = _trail(view)[0]
    years, own = trail.bibliography.papers["year"], trail.papers_of(node)
    written = years.gather(own).drop_nulls().to_list()
    if trail.graph == "coauthor":
        return written, written
    citing = trail.bibliography.cites[:, own].tocoo().row
    return written, written + years.gather(citing).drop_nulls().to_list()


def _order(paper: Paper) -> tuple[float, int, str]:
    return -(paper["share"] or 0), -(paper["year"] or 0), paper["id"]


@remembered(1)
def _trail(view: View) -> tuple[PaperTrail, "csr_array[np.float64]"]:
    bibliography = snapshot.bibliography(view)
    weights = importance_of(snapshot.paper_topics(view), bibliography.papers["id"])
    return PaperTrail(bibliography, view.network.graph), shares_of(weights)


@remembered(4)
def _written_in(view: View, first: int, last: int) -> NDArray[np.bool]:
    return written_in(snapshot.bibliography(view), first, last)
