"""The words of each paper."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from ..bibliography import texts_of
from ..errors import InputError
from ..text.stop_words import GRAMMAR
from ..text.tokens import term_of, tokenize


class Query(NamedTuple):
    terms: NDArray[np.intp]
    """Its known words, as places in the index's `terms`."""
    unknown: list[str]
    """The words that no paper has, as they were written."""


@dataclass(frozen=True)
class Index:
    """Unlike a topic model it keeps every word, because the rare ones are the telling ones."""

    terms: pl.Series
    """Sorted."""
    counts: "sparse.csr_array[np.float32]"
    """Terms × papers."""
    lengths: NDArray[np.float64]
    """Each paper's number of words."""
    norms: NDArray[np.float64]
    """The length of each paper's TF-IDF vector."""

    @classmethod
    def of(cls, papers: pl.DataFrame) -> Self:
        """From a table with a `title` and an `abstract`, either of which may be null."""
        tokens = tokenize(texts_of(papers))
        is_word = _are_words(tokens.terms)
        places = is_word[tokens.term]
        term = (np.cumsum(is_word, dtype=np.int32) - 1)[tokens.term[places]]
        paper = np.arange(len(papers), dtype=np.int32).repeat(np.diff(tokens.start))[places]
        terms, ones = int(is_word.sum()), np.ones(len(term), np.float32)
        counts = sparse.csr_array((ones, (term, paper)), (terms, len(papers)))
        weights = _tf_idf(counts, len(papers))
        return cls(
            tokens.terms.filter(is_word),
            counts,
            np.bincount(paper, minlength=len(papers)).astype(np.float64),
            np.sqrt(np.bincount(weights.indices, weights.data**2, len(papers))),
        )

    def parse(self, text: str) -> Query:
        tokens = tokenize(pl.Series([text]))
        places = self.terms.search_sorted(tokens.terms)
        found = self.terms.gather(places, null_on_oob=True).eq_missing(tokens.terms)
        term, known = places.to_numpy().astype(np.intp)[tokens.term], found.to_numpy()[tokens.term]
        missed = tokens.spelling[_are_words(tokens.terms)[tokens.term] & ~known]
        unknown = [word.rstrip("-") for word in tokens.spellings[missed]]
        if not known.any():
            raise InputError(
                "No paper has any of these words."
                if unknown
                else "There is no word to search for. Words such as 'the' and 'of' do not count."
            )
        return Query(term[known], list(dict.fromkeys(unknown)))

    def occurrences(self, term: int) -> tuple[NDArray[np.integer], NDArray[np.float32]]:
        """The papers that have a term, and how often."""
        row = slice(self.counts.indptr[term], self.counts.indptr[term + 1])
        return self.counts.indices[row], self.counts.data[row]

    def cosines(self, query: Query) -> NDArray[np.float64]:
        """Between the TF-IDF vectors of a text and of each paper."""
        terms, times = np.unique(query.terms, return_counts=True)
        rows = self.counts[terms]
        vector = (1 + np.log(times)) * _rarity(rows, len(self.lengths))
        products = vector / np.linalg.norm(vector) @ _tf_idf(rows, len(self.lengths))
        return np.asarray(products / np.where(self.norms > 0, self.norms, 1))


def _are_words(terms: pl.Series) -> NDArray[np.bool_]:
    return (terms.str.contains(r"^[\p{L}\p{N}]") & ~terms.is_in(_grammar())).to_numpy()


@cache
def _grammar() -> list[str]:
    return term_of(pl.Series(GRAMMAR.split())).to_list()


def _rarity(counts: "sparse.csr_array[np.float32]", papers: int) -> NDArray[np.float64]:
    """Each row's inverse document frequency, which stays above 0."""
    return np.asarray(np.log((papers + 1) / np.diff(counts.indptr)))


def _tf_idf(counts: "sparse.csr_array[np.float32]", papers: int) -> "sparse.csr_array[np.float64]":
    values = (1 + np.log(counts.data)) * np.repeat(_rarity(counts, papers), np.diff(counts.indptr))
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)
