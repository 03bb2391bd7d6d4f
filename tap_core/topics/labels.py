"""Names for topics, from their words."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import terms_of

BEST_WORDS = 10

_CANDIDATES = 30
_LONGEST_LABEL = 48
_PHRASE_BONUS = 2.0
_MOST_BORROWED = 4.0  # A rare phrase must not stand in for a common word.
_WORTH_ADDING = 0.15
_STEM = 4

Terms = tuple[str, ...]


def describe(
    word_probabilities: NDArray[np.floating], vocabulary: list[str]
) -> tuple[list[str], list[list[str]]]:
    """For each row of a topics × words table, a label of its own and its best words.

    A label is one to three words or phrases, such as `volume rendering, GPU, ray-casting`.
    """
    probability = np.asarray(word_probabilities, np.float64)
    # A word counts for a topic as far as it is likely there, and there rather than elsewhere.
    score = probability * np.sqrt(probability / np.maximum(probability.sum(axis=0), 1e-300))
    ranked = np.argsort(-score, axis=1, kind="stable")[:, :_CANDIDATES]
    terms = dict(zip(vocabulary, map(tuple, terms_of(vocabulary).to_list()), strict=True))
    best = [
        {vocabulary[word]: row[word] for word in words if row[word] > 0}
        for row, words in zip(score, ranked, strict=True)
    ]
    labels = [""] * len(score)
    taken: set[frozenset[str]] = set()
    # The topic with the strongest claim to a word chooses first.
    for topic in np.argsort(-score.max(axis=1, initial=0), kind="stable"):
        merit = _favour_phrases(best[topic], terms)
        words = sorted(merit, key=lambda word: -merit[word])
        choices = (_choose(words[k:], merit, terms) for k in range(len(words)))
        chosen = next((choice for choice in choices if frozenset(choice) not in taken), [])
        taken.add(frozenset(chosen))
        labels[topic] = ", ".join(chosen) or f"topic {topic}"
    return labels, [list(words)[:BEST_WORDS] for words in best]


def _favour_phrases(score: dict[str, float], terms: dict[str, Terms]) -> dict[str, float]:
    """A phrase says more than a word, and speaks for its own words and its acronym too."""
    single = {terms[word][0]: value for word, value in score.items() if len(terms[word]) == 1}
    merit = dict(score)
    for phrase in (word for word in score if " " in word):
        borrowed = sum(single.get(term, 0) for term in _names(terms[phrase]))
        merit[phrase] *= _PHRASE_BONUS + min(borrowed / score[phrase], _MOST_BORROWED)
    return merit


def _choose(words: list[str], merit: dict[str, float], terms: dict[str, Terms]) -> list[str]:
    """The first word, and up to two more that add something and leave the label short."""
    chosen = words[:1]
    for word in words[1:]:
        says_enough = len(chosen) > 1 or " " in chosen[0]
        if len(chosen) == 3 or (says_enough and merit[word] < _WORTH_ADDING * merit[words[0]]):
            break
        fits = len(", ".join([*chosen, word])) <= _LONGEST_LABEL
        if fits and not any(_overlap(terms[word], terms[other]) for other in chosen):
            chosen.append(word)
    return chosen


def _names(terms: Terms) -> Terms:
    return (*terms, "".join(term[:1] for term in terms)) if len(terms) > 1 else terms


def _overlap(first: Terms, second: Terms) -> bool:
    """Whether they share a stem, as `parser` and `dependency parsing` do, or an acronym."""
    pairs = product(_names(first), _names(second))
    return any(a[:n] == b[:n] for a, b in pairs for n in [max(min(len(a), len(b), _STEM), 3)])
