"""The papers behind a link."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from .bibliography import MOST_AUTHORS, Bibliography
from .sorted_ids import row_of


def written_in(bibliography: Bibliography, first: int, last: int) -> NDArray[np.bool]:
    """Which papers are of these years. If every dated one is, so are those without a year."""
    own, inside = ~pl.col("stub"), pl.col("year").is_between(first, last)
    chosen = (inside & own).fill_null(False) | (inside | ~own).all()
    return bibliography.papers.select(chosen).to_series().to_numpy()


@dataclass(frozen=True)
class PaperTrail:
    """Papers are rows of `bibliography.papers`, and nodes are ids."""

    bibliography: Bibliography
    graph: str
    """coauthor, citation or author-citation."""

    def between(self, influencer: str, follower: str) -> dict[int, list[int]]:
        """The joint papers; or the follower's, each with the influencer's that it cites."""
        cited, citing = self._linking(influencer), self._linking(follower)
        if self.graph == "coauthor":
            return {paper: [] for paper in np.intersect1d(cited, citing).tolist()}
        wrote, found = self.bibliography.wrote, dict[int, list[int]]()
        cites = self.bibliography.cites[citing][:, cited].tocoo()
        for new, old in zip(citing[cites.row].tolist(), cited[cites.col].tolist(), strict=True):
            if self.graph == "citation" or not np.isin(_row(wrote, new), _row(wrote, old)).any():
                found.setdefault(new, []).append(old)
        return found

    def weight(self, influencer: str, follower: str) -> float:
        """The link's, or 0."""
        edges = self.bibliography.edges(self.graph)
        s, t = (edges.ids.index_of(node) for node in (influencer, follower))
        chosen = (edges.influencer == s) & (edges.follower == t)
        if not edges.directed:
            chosen |= (edges.influencer == t) & (edges.follower == s)
        return float(edges.weight[chosen].sum())

    def is_junior(self, influencer: str, follower: str) -> bool:
        """Whether the influencer first published later."""
        later, earlier = (row_of(self.bibliography.people, id) for id in (influencer, follower))
        if later is None or earlier is None:
            return False
        return bool(self._first_years[later] > self._first_years[earlier])

    def papers_of(self, node: str) -> NDArray[np.integer]:
        of_papers = self.graph == "citation"
        row = row_of(self.bibliography.papers if of_papers else self.bibliography.people, node)
        if row is None:
            return np.empty(0, np.intp)
        return np.array([row]) if of_papers else _row(self._by_person, row)

    def _linking(self, node: str) -> NDArray[np.integer]:
        papers, starts = self.papers_of(node), self.bibliography.wrote.indptr
        if self.graph == "citation":
            return papers
        return papers.compress(starts[papers + 1] - starts[papers] <= MOST_AUTHORS)

    @cached_property
    def _by_person(self) -> "csr_array[np.float64]":
        return self.bibliography.wrote.T.tocsr()

    @cached_property
    def _first_years(self) -> NDArray[np.float64]:
        return self.bibliography.first_years().cast(pl.Float64).to_numpy()


def _row(matrix: "csr_array[np.float64]", row: int) -> NDArray[np.integer]:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
