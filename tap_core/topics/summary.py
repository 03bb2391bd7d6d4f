"""From the sampler's mean counts to the topics of people and papers."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .corpus import Corpus
from .fitted import Table, TopicModel, proportions
from .gibbs import Priors
from .layout import PEOPLE, WORDS, Layout, tally

LEAST_SHARE = 0.1
"""A smaller share is a few stray words. It is dropped, unless it is the largest in its row..."""
LEAST_PAPERS = 0.5
"""...or comes to this much of a paper."""


def summarise(
    corpus: Corpus, model: str, layout: Layout, priors: Priors, of_rows: Table, of_papers: Table
) -> TopicModel:
    topics, alpha, beta = priors
    order = np.argsort(-of_rows[layout.rows(WORDS)].sum(axis=0), kind="stable")
    of_rows, of_papers = of_rows.take(order, axis=1), of_papers.take(order, axis=1)
    of_words = of_rows[layout.rows(WORDS)]
    if model == "iat":  # Its tokens are a paper's authors: too few, and there may be none.
        of_papers = tally(corpus.words, len(of_words)) @ proportions(of_words).astype(np.float32)
    worded: NDArray[np.bool_] = np.diff(corpus.words.start) > 0
    wrote = tally(corpus.authors, corpus.people)
    written = sparse.csr_array(wrote[worded].T)
    papers = np.diff(written.indptr).astype(np.int64)

    if model == "lda":
        of_people = written @ proportions(of_papers[worded]).astype(np.float32)
        with_prior = written @ proportions(of_papers[worded] + alpha).astype(np.float32)
        with_prior[papers == 0] = alpha / topics
    else:
        of_people = _pool_twins(of_rows[layout.rows(PEOPLE)], wrote)
        with_prior = of_people + (beta if model in ("iat", "ciat") else alpha)
        # One of 3,000 authors may never be given a token.
        idle = np.flatnonzero(of_people.sum(axis=1) == 0)
        of_people[idle] = written[idle] @ of_papers[worded]
        of_people[papers == 0] = 0
    person_topics = _clear_shares(of_people, papers)
    of_papers[~worded] = sparse.csr_array(wrote[~worded] @ person_topics).toarray()

    return TopicModel(
        model,
        corpus.vocabulary,
        float(alpha),
        float(beta),
        word_counts=np.ldexp(np.round(of_words * 64), -6),  # Round numbers pack well.
        person_counts=with_prior,
        person_topics=person_topics,
        paper_topics=_clear_shares(of_papers, np.ones(len(of_papers), np.int64)),
        paper_counts=papers,
    )


def _pool_twins(counts: Table, wrote: "sparse.csr_array[np.float32]") -> Table:
    """Average over people with the same papers, whom only sampling noise can tell apart."""
    marks = np.random.default_rng(0).integers(2**64, size=wrote.shape[0], dtype=np.uint64)
    fingerprint = np.asarray(wrote.T.astype(np.uint64) @ marks)
    _, kin, size = np.unique(fingerprint, return_inverse=True, return_counts=True)
    mean = sparse.csr_array((1 / size[kin], (kin, np.arange(len(kin)))), (len(size), len(kin)))
    return np.asarray(mean.astype(np.float32) @ counts)[kin]


def _clear_shares(counts: Table, papers: NDArray[np.int64]) -> "sparse.csr_array[np.float64]":
    least = np.minimum(LEAST_SHARE, LEAST_PAPERS / np.maximum(papers, 1)) * counts.sum(axis=1)
    kept = counts >= np.minimum(least, counts.max(axis=1))[:, None]
    return sparse.csr_array(proportions(counts * kept))
