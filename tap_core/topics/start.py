"""Where every chain starts, whatever its seed: a non-negative factorisation of the papers' words.

Chains from random starts end in different modes, whose topics cannot be averaged or compared.
"""

import numpy as np
from scipy import sparse

from .corpus import Corpus
from .fitted import Table
from .layout import tally

_ROUNDS = 30
_MOST_WORK = 3e7
"""Entries × topics. A larger corpus is thinned to this."""
_TINY = np.float32(1e-9)


def first_weights(corpus: Corpus, topics: int) -> tuple[Table, Table]:
    """Papers × topics and words × topics, whose product is near the papers' tf-idf. All positive."""
    text = _tf_idf(corpus)
    worded = np.flatnonzero(np.diff(text.indptr))
    some = text[worded[:: int(text.nnz * topics / _MOST_WORK) + 1]]
    of_words = _leading_words(some, topics)
    of_papers = some @ of_words
    for _ in range(_ROUNDS):
        _improve(of_papers, some @ of_words, of_words.T @ of_words, 3)
        _improve(of_words, some.T @ of_papers, of_papers.T @ of_papers, 3)
    of_words /= np.linalg.norm(of_words, axis=0)
    overlap = text @ of_words
    of_papers = overlap + _TINY
    _improve(of_papers, overlap, of_words.T @ of_words, 10)
    return of_papers, of_words


def _tf_idf(corpus: Corpus) -> "sparse.csr_array[np.float32]":
    text = tally(corpus.words, len(corpus.vocabulary))
    rarity = np.log((1 + text.shape[0]) / np.bincount(text.indices)[text.indices])
    text.data = ((1 + np.log(text.data)) * rarity).astype(np.float32)
    text.data /= np.sqrt(text.power(2).sum(axis=1)).repeat(np.diff(text.indptr))
    return text


def _leading_words(text: "sparse.csr_array[np.float32]", topics: int) -> Table:
    """The heavier half, positive or negative, of each leading singular vector (as in NNDSVD)."""
    basis = np.random.default_rng(0).standard_normal((text.shape[1], topics), np.float32)
    for _ in range(6):
        basis = text.T @ (text @ basis)
        values, rotation = np.linalg.eigh((basis.T @ basis).astype(np.float64))
        basis = basis @ (rotation / np.sqrt(np.maximum(values, values[-1] * 1e-6))).astype(
            np.float32
        )
    basis *= np.sign((basis * abs(basis)).sum(axis=0))
    return np.maximum(basis, 0) + abs(basis).mean() / 100


def _improve(factor: Table, overlap: Table, gram: Table, steps: int) -> None:
    """Lee and Seung's multiplicative update."""
    for _ in range(steps):
        factor *= overlap / (factor @ gram + _TINY)
        np.maximum(factor, _TINY, out=factor)
