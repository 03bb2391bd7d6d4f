"""Texts into the words and phrases that topics are made of."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
import polars as pl

from ..bibliography import Bibliography, texts_of
from ..text.phrases import find_phrases, match, usual_forms
from ..text.stop_words import FILLER, GRAMMAR, RHETORIC, foreign_stop_words, is_among
from ..text.tokens import Tokens, terms_of, tokenize
from .corpus import Corpus, Ragged

_TOO_FEW_TO_PRUNE = 50
_UBIQUITOUS = 0.2


def prepare(texts: pl.Series, stop_words: Collection[str] = ()) -> tuple[list[str], Ragged]:
    """The vocabulary, which may be empty, and each text's words. A text may be null.

    >>> prepare(pl.Series(["We render <i>volumes</i>.", "A volume on GPUs", None]))[0]
    ['volumes', 'GPUs', 'render']
    """
    tokens = tokenize(texts)
    vocabulary = _prune(tokens, _candidates(tokens, terms_of(list(stop_words))))
    return vocabulary, _encode(tokens, vocabulary)


def encode(texts: pl.Series, vocabulary: list[str]) -> Ragged:
    """New texts in a vocabulary from `prepare`, whose order must be kept."""
    return _encode(tokenize(texts), vocabulary)


def corpus_of(bibliography: Bibliography, stop_words: Collection[str] = ()) -> Corpus:
    """A document for each paper other than a stub, made of its title and abstract."""
    bibliography = bibliography.without_stubs
    papers, wrote = bibliography.papers, bibliography.wrote
    authors = Ragged(wrote.indptr.astype(np.int64), wrote.indices.astype(np.int32))
    venue = papers["venue"].str.to_lowercase().replace("", None).rank("dense").fill_null(0)
    return Corpus(
        *prepare(texts_of(papers), stop_words),
        authors,
        len(bibliography.people),
        venue.to_numpy().astype(np.int32) - 1,
    )


def corpus_of_texts(texts: pl.Series, stop_words: Collection[str] = ()) -> Corpus:
    """Documents with no authors and no venues."""
    nobody = Ragged(np.zeros(len(texts) + 1, np.int64), np.zeros(0, np.int32))
    return Corpus(*prepare(texts, stop_words), nobody, 0, np.full(len(texts), -1, np.int32))


def _candidates(tokens: Tokens, unwanted: pl.Series) -> list[str]:
    """Words and phrases that are neither stop words nor plainly rare, the commonest first."""
    terms = tokens.terms
    banned = terms.is_in(unwanted.filter(unwanted.list.len() == 1).list.first().implode())
    is_word = terms.str.contains(r"^[\p{L}\p{N}].{1,39}$") & terms.str.contains(r"\p{L}") & ~banned
    joins = is_word.to_numpy() & ~is_among(terms, GRAMMAR + RHETORIC) & ~foreign_stop_words(tokens)
    content = joins & ~is_among(terms, FILLER)
    least = _least_documents(tokens)

    term = np.zeros(len(tokens.spellings), np.int32)
    term[tokens.spelling] = tokens.term
    uses = np.bincount(tokens.spelling, minlength=len(term))
    kept = np.flatnonzero(content[term])
    words = usual_forms(tokens.spellings[kept].str.strip_chars_end("-"), term[kept], uses[kept])
    phrases = find_phrases(tokens, content, joins, max(5, 3 * least))
    found = pl.concat(part.drop("term") for part in (words, phrases))
    found = found.filter(pl.col("count") >= least).sort("count", "text", descending=[True, False])
    spelled = terms_of(found["text"].to_list())
    refused = spelled.list.join(" ").is_in(unwanted.list.join(" ").implode())
    holds_banned = spelled.list.eval(pl.element().is_in(terms.filter(banned).implode())).list.any()
    return found["text"].filter(~refused & ~holds_banned).to_list()


def _prune(tokens: Tokens, candidates: list[str]) -> list[str]:
    """Without what is rare or ubiquitous once phrases have taken their words."""
    start, items = _encode(tokens, candidates)
    pairs = pl.Series(np.repeat(np.arange(tokens.documents), np.diff(start)) << 32 | items)
    documents = np.bincount(pairs.unique().to_numpy() & 2**32 - 1, minlength=len(candidates))
    keep = documents >= _least_documents(tokens)
    # In a narrow vocabulary every word is common, so only the top hundredth can be too much so.
    top = np.argsort(-documents, kind="stable")[: keep.sum() // 100]
    if tokens.documents >= _TOO_FEW_TO_PRUNE:
        keep[top] &= documents[top] <= _UBIQUITOUS * np.count_nonzero(np.diff(start))
    return [word for word, kept in zip(candidates, keep, strict=True) if kept]


def _least_documents(tokens: Tokens) -> int:
    """How many documents must use a word: 2 among 200 papers, about 9 among 100,000."""
    if tokens.documents < _TOO_FEW_TO_PRUNE:
        return 1
    return max(2, round(float(np.sqrt(len(tokens.term))) / 375))


@lru_cache(maxsize=4)  # A server encodes query after query with one vocabulary.
def _entries(vocabulary: tuple[str, ...]) -> pl.Series:
    return terms_of(list(vocabulary))


def _encode(tokens: Tokens, vocabulary: list[str]) -> Ragged:
    absent = len(tokens.terms)
    number = pl.element().cast(pl.Enum(tokens.terms), strict=False).to_physical().cast(pl.Int32)
    found = match(tokens.term, _entries(tuple(vocabulary)).list.eval(number.fill_null(absent)))
    at = np.flatnonzero(found >= 0)
    return Ragged(np.searchsorted(at, tokens.start), found[at])
