"""Where every chain starts, whatever its seed: a non-negative factorisation of the papers' words.

Chains from random starts end in different modes, whose topics can be neither pooled nor compared.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from .corpus import Corpus
from .fitted import Table
from .layout import tally

ROUNDS = 15

_ROUND_WORK = 3e7
"""Entries × topics. A larger corpus is thinned to this, and a smaller one is gone over again."""
_TINY = np.float32(1e-9)


def first_weights(corpus: Corpus, topics: int, advance: Callable[[], None]) -> tuple[Table, Table]:
    """Papers × topics and words × topics, all positive, whose product is near the tf-idf."""
    text = _tf_idf(corpus)
    worded = np.flatnonzero(np.diff(text.indptr))
    work = text.nnz * topics / _ROUND_WORK
    some, repeats = text[worded[:: int(work) + 1]], int(np.clip(1 / work, 1, 4))
    of_words = _leading_words(some, topics)
    of_papers = some @ of_words
    for _ in range(ROUNDS):
        for _ in range(repeats):
            _improve(of_papers, some @ of_words, of_words, steps=2)
            _improve(of_words, some.T @ of_papers, of_papers, steps=2)
        advance()
    of_words /= np.linalg.norm(of_words, axis=0)
    overlap = text @ of_words
    of_papers = overlap.copy()
    _improve(of_papers, overlap, of_words, steps=4)
    return of_papers, of_words


def _tf_idf(corpus: Corpus) -> "sparse.csr_array[np.float32]":
    text = tally(corpus.words, len(corpus.vocabulary))
    rarity = np.log((1 + text.shape[0]) / np.bincount(text.indices)[text.indices])
    text.data = ((1 + np.log(text.data)) * rarity).astype(np.float32)
    text.data /= np.sqrt(text.power(2).sum(axis=1)).repeat(np.diff(text.indptr))
    return text


def _leading_words(text: "sparse.csr_array[np.float32]", topics: int) -> Table:
    """The heavier half, positive or negative, of each leading singular vector, as in NNDSVD."""
    basis: Table = np.random.default_rng(0).standard_normal((text.shape[1], topics), np.float32)
    for _ in range(4):
        basis = text.T @ (text @ basis)
        squares, rotation = np.linalg.eigh((basis.T @ basis).astype(np.float64))
        lengths = np.sqrt(np.maximum(squares, squares[-1] * 1e-6))
        basis = basis @ (rotation / lengths).astype(np.float32)
    basis *= np.sign((basis * abs(basis)).sum(axis=0))
    floor: np.float32 = abs(basis).mean() / 100
    return np.maximum(basis, 0) + floor


def _improve(factor: Table, overlap: Table, other: Table, steps: int) -> None:
    """Lee and Seung's multiplicative update. `overlap` is the text times the `other` factor."""
    gram, ratio = other.T @ other, np.empty_like(factor)
    for _ in range(steps):
        np.matmul(factor, gram, out=ratio)
        ratio += _TINY
        factor *= np.divide(overlap, ratio, out=ratio)
        np.maximum(factor, _TINY, out=factor)
