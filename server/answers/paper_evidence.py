"""The papers behind an influence, and how far each is on its topic."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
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
    trail, titles, shares = _trail(view)
    found = trail.between(influencer, follower)
    if source.years:
        inside = _written_in(view, source.years["first"], source.years["last"])
        found = {row: cited for row, cited in found.items() if inside[row]}

    rows = sorted({*found, *(row for cited in found.values() for row in cited)})
    papers, off_topic = {}, []
    for row in rows:  # There are few, so SciPy and Polars would take longer to set up.
        cells = slice(shares.indptr[row], shares.indptr[row + 1])
        weights = dict(
            zip(shares.indices[cells].tolist(), shares.data[cells].tolist(), strict=True)
        )
        id, title, year = titles.row(row)
        papers[row] = Paper(id=id, title=title, year=year, share=None)
        if weights and topics:
            share = sum(weights.get(topic, 0.0) for topic in topics)
            papers[row]["share"] = round(share, 6)
            off_topic.append(share < min(max(weights.values()), MIN_SHARE))
    causes = [
        Cause(**papers[row], cites=sorted((papers[each] for each in cited), key=_order))
        for row, cited in found.items()
    ]
    return Behind(
        sorted(causes, key=_order),
        off_topic=bool(off_topic) and all(off_topic),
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
def _trail(view: View) -> tuple[PaperTrail, pl.DataFrame, "csr_array[np.float64]"]:
    bibliography = snapshot.bibliography(view)
    weights = importance_of(snapshot.paper_topics(view), bibliography.papers["id"])
    titles = bibliography.papers.select("id", "title", "year")
    return PaperTrail(bibliography, view.network.graph), titles, shares_of(weights)


@remembered(4)
def _written_in(view: View, first: int, last: int) -> NDArray[np.bool]:
    return written_in(snapshot.bibliography(view), first, last)
