"""A fitted topic model, and what can be asked of it."""

import io
import json
import zipfile
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..errors import InputError
from .corpus import Ragged
from .layout import tally

Table = NDArray[np.float32]
Shares = NDArray[np.float64]

_FORMAT = 1
_PLACING_ROUNDS = 20
_CELLS_AT_ONCE = 1 << 20


@dataclass(frozen=True, eq=False)
class TopicModel:
    """Topics are numbered largest first. Counts are means over the chain's samples."""

    model: str
    vocabulary: list[str]
    alpha: float
    beta: float
    word_counts: Table
    """Words × topics."""
    person_counts: Table
    """People × topics, with the prior included: a row in proportion is p(topic | person)."""
    person_topics: "sparse.csr_array[np.float64]"
    """People × topics: shares without the negligible ones. A row sums to 1, or is empty."""
    paper_topics: "sparse.csr_array[np.float64]"
    """Documents × topics, likewise."""
    paper_counts: NDArray[np.int64]
    """How many papers with words each person wrote."""

    @property
    def topics(self) -> int:
        return int(self.word_counts.shape[1])

    def word_probabilities(self) -> Shares:
        """Topics × words: Eq. 7."""
        return self._word_given_topic.T

    def top_words(self, topic: int, n: int = 10) -> list[str]:
        return [self.vocabulary[word] for word in _highest(self.word_counts[:, topic], n)]

    def top_people(self, topic: int, n: int = 10) -> NDArray[np.intp]:
        """Rows of the people with the most papers' worth of the topic: share × papers."""
        return _highest(self.person_topics[:, [topic]].toarray().ravel() * self.paper_counts, n)

    def text_topics(self, words: Ragged) -> Shares:
        """Documents × topics: the shares of new texts, by EM. A text with no words gets zeros."""
        shares = np.zeros((len(words.start) - 1, self.topics))
        for document in np.flatnonzero(np.diff(words.start)):
            text = words.items[words.start[document] : words.start[document + 1]]
            likelihood, counts = self._word_given_topic[text], np.ones(self.topics)
            for _ in range(_PLACING_ROUNDS):
                mixture = counts + self.alpha
                counts = mixture * (1 / (likelihood @ mixture) @ likelihood)
            shares[document] = counts / len(text)
        return shares

    def words_given_authors(self, words: Ragged, authors: Ragged) -> Shares:
        """p(word | its document's authors), for each of `words.items`.

        It is the mean over the authors of Σ_z p(word | z) p(z | author), so it sums to 1 over the
        vocabulary. A document with no authors has the corpus's mixture of topics.
        """
        mixtures = tally(authors, len(self.person_counts)) @ proportions(self.person_counts)
        return self._expected(np.asarray(mixtures), self._word_given_topic, words)

    def authors_given_words(self, authors: Ragged, words: Ragged) -> Shares:
        """p(author | their document's words), for each of `authors.items`.

        It is Σ_z p(author | z) p(z | words), so it sums to 1 over all people. p(z | words) is
        `text_topics`, or the corpus's mixture for a document with no words.
        """
        return self._expected(self.text_topics(words), proportions(self.person_counts.T).T, authors)

    def to_bytes(self) -> bytes:
        """All that concerns words. People and papers are left out."""
        about = [_FORMAT, self.model, self.vocabulary, self.alpha, self.beta]
        file = io.BytesIO()
        np.savez_compressed(file, about=json.dumps(about).encode(), counts=self.word_counts)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """A model with no people and no papers."""
        try:
            with np.load(io.BytesIO(data)) as stored:
                version, *about = json.loads(stored["about"].item())
                counts = stored["counts"]
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile):
            version = None
        if version != _FORMAT:
            raise InputError("The stored topic model cannot be read. Learn the topics again.")
        model, vocabulary, alpha, beta = about
        nobody = sparse.csr_array((0, counts.shape[1]))
        return cls(
            model,
            vocabulary,
            alpha,
            beta,
            counts,
            counts[:0],
            nobody,
            nobody,
            np.zeros(0, np.int64),
        )

    @cached_property
    def _word_given_topic(self) -> Shares:
        return proportions(self.word_counts.T + self.beta).T

    def _expected(self, mixtures: Shares, item_given_topic: Shares, lists: Ragged) -> Shares:
        mixtures[~mixtures.any(axis=1)] = self.word_counts.sum(axis=0)
        mixtures = proportions(mixtures)
        document = np.repeat(np.arange(len(mixtures)), np.diff(lists.start))
        pieces = len(document) * self.topics // _CELLS_AT_ONCE + 1
        return np.concatenate(
            [
                np.vecdot(mixtures[document[piece]], item_given_topic[lists.items[piece]])
                for piece in np.array_split(np.arange(len(document)), pieces)
            ]
        )


def proportions(counts: NDArray[np.floating]) -> Shares:
    """Each row over its sum. A row of zeros stays so."""
    total = counts.sum(axis=1, keepdims=True, dtype=np.float64)
    return np.asarray(counts / np.where(total > 0, total, 1))


def _highest(values: NDArray[np.floating], n: int) -> NDArray[np.intp]:
    return np.argsort(-values, kind="stable")[: min(n, np.count_nonzero(values))]
