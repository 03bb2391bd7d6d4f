"""Papers and people, and the three networks that they make."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from .network import EdgeList

MOST_AUTHORS = 200
"""A paper with more makes no links between people: they would be millions, and mean little."""

JUNIOR_WEIGHT = 0.1
"""What is left of a co-author link's weight towards the one who first published later."""

PAPERS = pl.Schema(
    {
        "id": pl.String(),
        "doi": pl.String(),
        "title": pl.String(),
        "abstract": pl.String(),
        "venue": pl.String(),
        "year": pl.Int32(),
        "tags": pl.List(pl.String),
        "authors": pl.List(pl.String),
        "references": pl.List(pl.String),
        "stub": pl.Boolean(),
    }
)
PEOPLE = pl.Schema({"id": pl.String, "name": pl.String})


@dataclass(frozen=True)
class Bibliography:
    """Both tables are sorted by id, so that nothing learned from them depends on a file's order."""

    papers: pl.DataFrame
    """As `PAPERS`. Lists are never null and hold no repeats. `authors` are people's ids, in order;
    `references` are papers' ids. A `stub` is a work that is known only from being cited."""
    people: pl.DataFrame
    """As `PEOPLE`."""

    @cached_property
    def without_stubs(self) -> "Bibliography":
        """The bibliography's own papers, and all its people."""
        return Bibliography(self.papers.filter(~pl.col("stub")), self.people)

    @cached_property
    def wrote(self) -> "sparse.csr_array[np.float64]":
        """Papers × people: 1 for each author."""
        return _incidence(self.papers["authors"], self.people["id"])

    @cached_property
    def cites(self) -> "sparse.csr_array[np.float64]":
        """Papers × papers: 1 for each reference to another paper of the bibliography."""
        return _off_diagonal(_incidence(self.papers["references"], self.papers["id"]))

    def with_stub_topics(
        self, shares: "sparse.csr_array[np.float64]"
    ) -> "sparse.csr_array[np.float64]":
        """Shares for all papers, from those of `without_stubs`. A stub has its citers' mean."""
        if shares.shape[0] == len(self.papers):
            return shares
        stub = self.papers["stub"].to_numpy()
        sources = sparse.diags_array(stub * 1.0) @ self.cites.T + sparse.diags_array(~stub * 1.0)
        summed = sparse.csr_array(sources)[:, np.flatnonzero(~stub)] @ shares
        totals = summed.sum(axis=1)
        scale = np.where(stub & (totals > 0), totals, 1)
        return sparse.csr_array(sparse.diags_array(1 / scale) @ summed)

    def paper_counts(self) -> NDArray[np.int64]:
        return np.bincount(self.wrote.indices, minlength=len(self.people))

    def first_years(self) -> pl.Series:
        """The year of each person's first paper, or null."""
        first = self.papers.explode("authors").group_by(id="authors").agg(pl.col("year").min())
        return self.people.join(first, on="id", how="left", maintain_order="left")["year"]

    def crowded_papers(self) -> int:
        """How many papers have too many authors to link them."""
        return int((self.papers["authors"].list.len() > MOST_AUTHORS).sum())

    def edges(self, graph: str) -> EdgeList:
        """The links of the graph called coauthor, citation or author-citation."""
        makers = {
            "coauthor": self.coauthors,
            "citation": self.citations,
            "author-citation": self.author_citations,
        }
        if graph not in self._made:
            self._made[graph] = makers[graph]()
        return self._made[graph]

    @cached_property
    def _made(self) -> dict[str, EdgeList]:
        return {}

    def coauthors(self) -> EdgeList:
        """Undirected. Each joint paper counts 1 / (authors − 1)."""
        authors: NDArray[np.float64] = self.wrote.sum(axis=1)
        pairs = self._linking(1 / np.maximum(authors - 1, 1)).T @ self._linking(1)
        return _edges(self.people["id"], sparse.triu(pairs, 1), directed=False)

    def citations(self) -> EdgeList:
        return _edges(self.papers["id"], self.cites, directed=True)

    def author_citations(self) -> EdgeList:
        """A citation is shared among its pairs of authors, unless the papers have one in common."""
        cites = self.cites.tocoo()
        own = self.wrote[cites.row].multiply(self.wrote[cites.col]).sum(axis=1) > 0
        others = sparse.csr_array(
            (cites.data[~own], (cites.row[~own], cites.col[~own])), cites.shape
        )
        part = self._linking(1 / np.maximum(self.wrote.sum(axis=1), 1))
        return _edges(self.people["id"], part.T @ others @ part, directed=True)

    def _linking(self, weight: NDArray[np.float64] | float) -> "sparse.csr_array[np.float64]":
        """`wrote` with a weight for each paper, and without the crowded ones."""
        scale = np.where(self.wrote.sum(axis=1) <= MOST_AUTHORS, weight, 0.0)
        return sparse.csr_array(sparse.diags_array(scale) @ self.wrote)


def texts_of(papers: pl.DataFrame) -> pl.Series:
    """Each paper's title and abstract, with a full stop so that no phrase spans the two."""
    return papers["title"].fill_null("") + " .\n" + papers["abstract"].fill_null("")


def favour_seniors(
    coauthors: "sparse.csr_array[np.float64]", first_year: NDArray[np.float64]
) -> "sparse.csr_array[np.float64]":
    """Weaken each arc whose influencer first published later than its follower. NaN is unknown."""
    arcs = coauthors.tocoo()
    junior = first_year[arcs.col] > first_year[arcs.row]
    weight = np.where(junior, JUNIOR_WEIGHT, 1) * arcs.data
    return sparse.csr_array((weight, (arcs.row, arcs.col)), arcs.shape)


def _incidence(lists: pl.Series, ids: pl.Series) -> "sparse.csr_array[np.float64]":
    listed = lists.to_frame("id").with_row_index("row").explode("id")
    cells = listed.join(ids.to_frame("id").with_row_index("column"), on="id")
    places = cells["row"].to_numpy(), cells["column"].to_numpy()
    return sparse.csr_array((np.ones(len(cells)), places), (len(lists), len(ids)))


def _off_diagonal(matrix: "sparse.csr_array[np.float64]") -> "sparse.csr_array[np.float64]":
    return sparse.csr_array(matrix - sparse.diags_array(matrix.diagonal()))


def _edges(ids: pl.Series, matrix: Any, directed: bool) -> EdgeList:
    cells = sparse.coo_array(matrix)
    # Rounded, so that a link's weight does not hang on the order in which its parts were added.
    weight = pl.Series(cells.data).round_sig_figs(12).to_numpy()
    return EdgeList(ids, cells.row.astype(np.int32), cells.col.astype(np.int32), weight, directed)
