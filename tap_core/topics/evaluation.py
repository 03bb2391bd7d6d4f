"""Topic models compared on held-out papers, by the measures of Daud (2011), section 3.3."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from ..errors import InputError
from ..progress import Progress
from .corpus import Corpus, Ragged
from .fitted import TopicModel, proportions
from .layout import tally
from .model import fit

STAGE = "Comparing topic models"
HELD_OUT = 0.1
DECOYS = 99
TOP_WORDS = 10


class Measures(TypedDict):
    """One model with one number of topics. What needs authors is None where there are none."""

    model: str
    topics: int
    perplexity: float
    train_entropy: float
    test_entropy: float
    words_at_2: float | None
    words_at_5: float | None
    words_at_10: float | None
    authors_at_2: float | None
    authors_at_5: float | None
    authors_at_10: float | None
    coherence: float
    seconds: float
    """To fit the model."""


def evaluate(
    corpus: Corpus,
    models: Sequence[str],
    topic_counts: Sequence[int],
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> list[Measures]:
    """A row for each model and topic count. All are fitted to, and tested on, the same papers."""
    train, test = hold_out(corpus, seed)
    models, counts = list(dict.fromkeys(models)), sorted(set(topic_counts))
    progress = progress or Progress()
    progress.start(STAGE, len(models) * len(counts))
    rows = {}
    for topics in reversed(counts):  # So that a count that is too high is refused at once.
        for name in models:
            started = time.perf_counter()
            model = fit(train, name, topics, seed=seed, workers=workers)
            rows[name, topics] = _measure(model, train, test, seed, time.perf_counter() - started)
            progress.advance(STAGE)
    progress.finish(STAGE)
    return [rows[name, topics] for name in models for topics in counts]


def hold_out(corpus: Corpus, seed: int) -> tuple[Corpus, Corpus]:
    """Papers to train on, and a random tenth without the words and authors that those lack."""
    worded = np.flatnonzero(np.diff(corpus.words.start))
    held = np.zeros(len(corpus.venue), np.bool_)
    held[np.random.default_rng(seed).permutation(worded)[: round(HELD_OUT * len(worded))]] = True
    train, test = (
        replace(
            corpus,
            words=_rows(corpus.words, part),
            authors=_rows(corpus.authors, part),
            venue=corpus.venue[part],
        )
        for part in (~held, held)
    )
    words = _items(test.words, np.isin(test.words.items, train.words.items))
    authors = _items(test.authors, np.isin(test.authors.items, train.authors.items))
    if np.diff(words.start).max(initial=0) < 2:
        raise InputError(
            f"The corpus is too small to hold papers out: {len(worded):,} have usable words."
        )
    return train, replace(test, words=words, authors=authors)


def perplexity(model: TopicModel, test: Corpus) -> float:
    """Eq. 9, of papers' words given their authors; with no authors, of half given the rest."""
    if test.people:
        likelihood = model.words_given_authors(test.words, test.authors)
    else:
        documents = _documents(test.words)
        second = (np.arange(len(documents)) - test.words.start[documents]) % 2 == 1
        given = _items(test.words, ~second)
        likelihood = _likelihood(model, _mixtures(model, given), _items(test.words, second))
    return float(np.exp(-np.log(likelihood).mean()))


def entropy(weights: NDArray[np.float64]) -> float:
    """Eq. 10: the mean entropy, in bits, of the rows of a topics × words table."""
    used = proportions(weights[weights.any(axis=1)])
    return float(special.entr(used).sum(axis=1).mean() / np.log(2))


def held_out_counts(model: TopicModel, words: Ragged) -> NDArray[np.float64]:
    """Topics × words: how the model shares new texts' words out among its topics."""
    mixtures = _mixtures(model, words)
    shape = len(mixtures), len(model.vocabulary)
    scale = 1 / _likelihood(model, mixtures, words)
    uses = sparse.csr_array((scale, words.items, words.start), shape)
    return np.asarray(model.word_probabilities() * (uses.T @ mixtures).T)


def ranking_accuracy(
    score: Callable[[Ragged], NDArray[np.float64]],
    own: Ragged,
    known: NDArray[np.int32],
    seed: int,
) -> list[float] | list[None]:
    """Eq. 11 at k = 2, 5 and 10, and 0 for a rank past k.

    One of each paper's `own` items is ranked by `score` among decoys drawn from `known`.
    """
    random, sizes = np.random.default_rng(seed), np.diff(own.start)
    papers = np.flatnonzero(sizes)
    if not len(papers):
        return [None] * 3
    withheld = own.items[own.start[papers] + random.integers(sizes[papers])]
    items = np.column_stack([withheld, random.choice(known, (len(papers), DECOYS))])
    start = np.r_[0, np.cumsum((sizes > 0) * (DECOYS + 1))]
    scores = score(Ragged(start, items.ravel())).reshape(items.shape)
    foreign = ~np.isin(papers[:, None] << 32 | items, _documents(own) << 32 | own.items)
    # A tie is half a place.
    rank = 1 + (foreign * (1 + np.sign(scores - scores[:, :1])) / 2).sum(axis=1)
    return [float(np.maximum((k + 1 - rank) / k, 0).mean()) for k in (2, 5, 10)]


def coherence(word_probabilities: NDArray[np.float64], words: Ragged) -> float:
    """The mean NPMI of pairs of a topic's top words: from −1, never in one paper, to 1."""
    holds = sparse.csc_array(tally(words, word_probabilities.shape[1]) > 0, dtype=np.float64)
    holds = holds[np.flatnonzero(np.diff(words.start))]
    means = []
    for top in np.argsort(-word_probabilities, axis=1, kind="stable")[:, :TOP_WORDS]:
        joint = (holds[:, top].T @ holds[:, top]).toarray() / holds.shape[0]
        first, second = np.triu_indices(len(top), 1)
        both, apart = joint[first, second], joint[first, first] * joint[second, second]
        npmi, some = np.where(both > 0, 1.0, -1.0), (both > 0) & (both < 1)
        npmi[some] = np.log(both[some] / apart[some]) / -np.log(both[some])
        means.append(npmi.sum() / max(len(npmi), 1))
    return float(np.mean(means))


def _measure(model: TopicModel, train: Corpus, test: Corpus, seed: int, seconds: float) -> Measures:
    by_authors = partial(model.words_given_authors, authors=test.authors)
    by_words = partial(model.authors_given_words, words=test.words)
    words: Sequence[float | None] = [None] * 3
    if test.people:
        words = ranking_accuracy(by_authors, test.words, np.unique(train.words.items), seed)
    authors = ranking_accuracy(by_words, test.authors, np.unique(train.authors.items), seed)
    return Measures(
        model=model.model,
        topics=model.topics,
        perplexity=perplexity(model, test),
        train_entropy=entropy(model.word_probabilities()),
        test_entropy=entropy(held_out_counts(model, test.words)),
        words_at_2=words[0],
        words_at_5=words[1],
        words_at_10=words[2],
        authors_at_2=authors[0],
        authors_at_5=authors[1],
        authors_at_10=authors[2],
        coherence=coherence(model.word_probabilities(), train.words),
        seconds=seconds,
    )


def _mixtures(model: TopicModel, words: Ragged) -> NDArray[np.float64]:
    return proportions(model.text_topics(words) * np.diff(words.start)[:, None] + model.alpha)


def _likelihood(
    model: TopicModel, mixtures: NDArray[np.float64], words: Ragged
) -> NDArray[np.float64]:
    """p(word | its document's mixture), for each of `words.items`."""
    table = model.word_probabilities().T
    texts = np.split(words.items, words.start[1:-1])
    return np.concatenate([table[text] @ row for text, row in zip(texts, mixtures, strict=True)])


def _documents(lists: Ragged) -> NDArray[np.int64]:
    return np.repeat(np.arange(len(lists.start) - 1), np.diff(lists.start))


def _rows(lists: Ragged, kept: NDArray[np.bool_]) -> Ragged:
    sizes = np.diff(lists.start)
    return Ragged(np.r_[0, np.cumsum(sizes[kept])], lists.items[np.repeat(kept, sizes)])


def _items(lists: Ragged, kept: NDArray[np.bool_]) -> Ragged:
    return Ragged(np.r_[0, np.cumsum(kept)][lists.start], lists.items[kept])
