"""Names for topics, from their words."""

import numpy as np
from numpy.typing import NDArray

from .text_tokens import terms_of

BEST_WORDS = 10

_CANDIDATES = 30
_LONGEST_LABEL = 44
_PHRASE_BONUS = 2.0
_WORTH_ADDING = 0.25
_SAME_STEM = 5


def describe(
    word_probabilities: NDArray[np.floating], vocabulary: list[str]
) -> tuple[list[str], list[list[str]]]:
    """A distinct label for each topic, such as `volume rendering, transfer function`, and its
    best words. `word_probabilities` is topics × words."""
    probability = np.asarray(word_probabilities, np.float64)
    # A word counts for a topic as far as it is likely there, and there rather than elsewhere.
    score = probability * np.sqrt(probability / np.maximum(probability.sum(axis=0), 1e-300))
    ranked = np.argsort(-score, axis=1, kind="stable")[:, :_CANDIDATES]
    stems = [{term[:_SAME_STEM] for term in terms} for terms in terms_of(vocabulary).to_list()]
    score *= [_PHRASE_BONUS if " " in word else 1 for word in vocabulary]

    labels = [""] * len(score)
    taken: set[frozenset[int]] = set()
    # The topic with the strongest claim to a word chooses first.
    for topic in np.argsort(-score.max(axis=1, initial=0), kind="stable"):
        words = sorted(ranked[topic].tolist(), key=lambda word: -score[topic, word])
        choices = (_choose(words[k:], score[topic], vocabulary, stems) for k in range(len(words)))
        chosen = next((choice for choice in choices if frozenset(choice) not in taken), [])
        taken.add(frozenset(chosen))
        labels[topic] = ", ".join(vocabulary[word] for word in chosen) or f"topic {topic}"
    return labels, [[vocabulary[word] for word in row[:BEST_WORDS]] for row in ranked]


def _choose(
    words: list[int], score: NDArray[np.float64], vocabulary: list[str], stems: list[set[str]]
) -> list[int]:
    """The first word, and up to two more that add something and leave the label short."""
    chosen = words[:1]
    for word in words[1:]:
        if len(chosen) == 3 or (len(chosen) == 2 and score[word] < _WORTH_ADDING * score[words[0]]):
            break
        length = sum(len(vocabulary[other]) + 2 for other in chosen) + len(vocabulary[word])
        if length <= _LONGEST_LABEL and not any(stems[word] & stems[other] for other in chosen):
            chosen.append(word)
    return chosen
