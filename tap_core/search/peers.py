"""People with like interests, and those among them who could be introduced to each other."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..bibliography import MOST_AUTHORS
from ..shares import shares_of
from .authorship import Authorship


class Prospects(NamedTuple):
    scores: NDArray[np.float64]
    """For each person: 0 for a co-author, and for one who shares no co-author or no topic."""
    coauthors: NDArray[np.intp]
    routes: "sparse.csr_array[np.float64]"
    """People × `coauthors`: how much leads to each person through each co-author."""


def similarities(roots: "sparse.csr_array[np.float64]", node: int) -> NDArray[np.float64]:
    """Σ_z √(p(z | node) p(z | other)) for each other node, from the square `roots` of the shares.

    This is the Bhattacharyya coefficient: 1 for the same shares, 0 for no topic in common. Unlike
    the Kullback-Leibler divergence it can bear a share of 0.
    """
    found = np.asarray(roots @ roots[[node]].toarray().ravel())
    found[node] = 0
    return found


def coauthors_of(authorship: Authorship, person: int) -> NDArray[np.intp]:
    everyone = np.unique(authorship.authors[authorship.papers_of(person)].indices)
    return np.asarray(everyone[everyone != person], np.intp)


def prospects(authorship: Authorship, person: int, similarity: NDArray[np.float64]) -> Prospects:
    """Likely collaborators: the chance of reaching them in two steps, times their `similarity`.

    A step goes to a co-author, in proportion to the link's weight.
    """
    first = _steps(authorship, np.array([person]))
    coauthors = first.indices.astype(np.intp)
    routes = sparse.csr_array(_steps(authorship, coauthors).T @ sparse.diags_array(first.data))
    scores = routes.sum(axis=1) * similarity
    scores[coauthors_of(authorship, person)] = scores[person] = 0
    return Prospects(scores, coauthors, routes)


def _steps(authorship: Authorship, people: NDArray[np.intp]) -> "sparse.csr_array[np.float64]":
    """These people's rows of the co-author graph, each over its sum."""
    others = np.diff(authorship.authors.indptr) - 1
    links = (others > 0) & (others < MOST_AUTHORS)
    papers = authorship.written[people] @ sparse.diags_array(links / np.maximum(others, 1))
    cells = sparse.coo_array(papers @ authorship.authors)
    kept = (cells.col != people[cells.row]) & (cells.data > 0)
    places = cells.row[kept], cells.col[kept]
    return shares_of(sparse.csr_array((cells.data[kept], places), cells.shape))
