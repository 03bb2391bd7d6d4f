"""How many topics, which priors and how much sampling a corpus gets. See docs/topics.md."""

from typing import NamedTuple

import numpy as np

from ..errors import InputError
from .corpus import Corpus
from .gibbs import Priors

MOST_TOPICS = 1000

_BETA = 0.02
_DRAWS = 1e8


class Plan(NamedTuple):
    """Several short chains from one start keep to the same topics, so their samples can be pooled.

    One long chain drifts, and its answers hang on the seed.
    """

    priors: Priors
    chains: int
    sweeps: int
    """Of each chain."""

    def samples(self) -> range:
        """The sweeps, counted from 1, after which a chain is sampled."""
        return range(self.sweeps, self.sweeps // 4, -2)


def make_plan(corpus: Corpus, model: str, topics: int | None) -> Plan:
    tokens = len(corpus.words.items)
    if not tokens:
        raise InputError("The papers have no usable words, so there are no topics to learn.")
    papers = int(np.count_nonzero(np.diff(corpus.words.start)))
    words = int(np.count_nonzero(np.bincount(corpus.words.items)))
    most = min(papers, words)
    if topics is None:
        topics = min(round(2 * papers ** (1 / 3)), most, 150)
    elif not 1 <= topics <= MOST_TOPICS:
        raise InputError(f"The number of topics must be from 1 to {MOST_TOPICS:,}, not {topics:,}.")
    elif topics > most:
        raise InputError(
            f"The corpus is too small for {topics:,} topics: it has {papers:,} papers with text "
            f"and {words:,} distinct words. Ask for {most:,} at most."
        )

    # A prior that suits an abstract would drown a title.
    alpha = 0.03 * np.sqrt(tokens / papers / topics) if model in ("lda", "ciat") else 0.1
    sweeps = min(max(topics, 40), 80)
    pairs = max(round(_DRAWS / tokens / sweeps / 2), 1)
    if model != "lda" and pairs > 1:
        pairs *= 2  # Who wrote which word is further noise, worth averaging out where it is cheap.
    chains = 2 * min(pairs, 12)  # Even, as cores are.
    return Plan(Priors(int(topics), np.float32(alpha), np.float32(_BETA)), chains, sweeps)
