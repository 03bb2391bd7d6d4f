"""Who wrote what, and on which topics: a bibliography without its texts."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from ..bibliography import Bibliography
from ..shares import shares_of


@dataclass(frozen=True)
class Authorship:
    """People and papers are numbered as in the bibliography, and so in order of id."""

    people: pl.DataFrame
    """id, name"""
    papers: pl.DataFrame
    """id, title, year"""
    written: "sparse.csr_array[np.float64]"
    """People × papers: 1 for each author."""
    authors: "sparse.csr_array[np.float64]"
    """The same, papers × people."""
    paper_topics: "sparse.csr_array[np.float64]"
    """Papers × topics. A row sums to 1, or is empty."""

    @classmethod
    def of(cls, bibliography: Bibliography, paper_topics: "sparse.csr_array[np.float64]") -> Self:
        return cls(
            bibliography.people.select("id", "name"),
            bibliography.papers.select("id", pl.col("title").fill_null(pl.col("id")), "year"),
            sparse.csr_array(bibliography.wrote.T),
            bibliography.wrote,
            shares_of(paper_topics),
        )

    def papers_of(self, person: int) -> NDArray[np.integer]:
        return self.written.indices[self.written.indptr[person] : self.written.indptr[person + 1]]

    def totals(self, of_papers: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each person's sum over their papers."""
        return np.asarray(self.written @ of_papers)

    def paper_counts(self) -> NDArray[np.integer]:
        return np.diff(self.written.indptr)
