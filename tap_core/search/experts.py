"""Experts on a subject, from what they wrote on it and their influence on its topics."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..errors import InputError
from .authorship import Authorship
from .index import Index, Query
from .names import DEFAULT_METHOD, METHODS, Method
from .scores import Scores

_K1, _B = 1.2, 0.75  # BM25's usual constants.
_MISSING_WORD = 0.1
"""What a paper gets for a word that it lacks, as a part of the word's mean over all papers."""
_NO_INFLUENCE = 0.01
"""What everybody's TPRI is raised by, as a part of the mean, so that it rules nobody out."""


@dataclass(frozen=True)
class Standing:
    """People's ranks by the three walks of `tap_core.pagerank`."""

    pagerank: NDArray[np.float64]
    pri: NDArray[np.float64]
    tpri: "sparse.csr_array[np.float64]"
    """Topics × people."""


def find_experts(
    authorship: Authorship,
    index: Index,
    standing: Standing,
    text: str,
    method: Method = DEFAULT_METHOD,
) -> Scores:
    """The best person scores 1. docs/answers.md defines the methods."""
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    query = index.parse(text)
    relevance, matching = _relevance(index, query)
    if method in ("pagerank", "pri"):
        scores = _language_model(authorship, index, query) * getattr(standing, method)
    elif method == "text":
        scores = authorship.totals(relevance)
    else:
        scores = np.asarray(topics_of(authorship, relevance) @ standing.tpri)
        if method == "combined":
            scores += _NO_INFLUENCE / max(len(scores), 1)
            scores *= authorship.totals(relevance)
    return Scores(scores / (scores.max(initial=0) or 1), relevance, matching, query.unknown)


def topics_of(authorship: Authorship, relevance: NDArray[np.float64]) -> NDArray[np.float64]:
    """p(topic | query): the topics of the papers, each in proportion to its relevance."""
    weights = np.asarray(relevance @ authorship.paper_topics)
    return np.asarray(weights / (weights.sum() or 1))


def _relevance(index: Index, query: Query) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Each paper's relevance, and whether it has every word.

    A product over the words, as in query likelihood, so all of them count. Each saturates as in
    BM25, so that a sum over papers is a soft count of them, which no one short title can sway.
    """
    terms = np.unique(query.terms)
    mean_length = index.lengths.sum() / np.count_nonzero(index.lengths)
    logs, found = np.zeros(len(index.lengths)), np.zeros(len(index.lengths), np.int32)
    for term in terms:
        papers, times = index.occurrences(term)
        weight = times / (times + _K1 * (1 - _B + _B * index.lengths[papers] / mean_length))
        logs[papers] += np.log1p(weight / (_MISSING_WORD * weight.sum() / len(logs)))
        found[papers] += 1
    return np.exp(logs - logs.max()) * (found > 0), found == len(terms)


def _language_model(authorship: Authorship, index: Index, query: Query) -> NDArray[np.float64]:
    """In proportion to p(query | person): all their papers as one text, with a Dirichlet prior."""
    lengths = authorship.totals(index.lengths)
    if not lengths.any():
        return np.zeros(len(lengths))
    prior, logs = lengths.mean(), np.zeros(len(lengths))
    for term in np.unique(query.terms):
        papers, times = index.occurrences(term)
        usual = times.sum() / index.lengths.sum()
        logs += np.log((times @ authorship.authors[papers] + prior * usual) / (lengths + prior))
    return np.asarray(np.exp(logs - logs.max()))
