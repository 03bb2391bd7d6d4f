"""How many topics, which priors and how much sampling a corpus gets."""

from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from .corpus import Corpus
from .gibbs import Priors
from .layout import Layout

MOST_TOPICS = 1000


@dataclass(frozen=True)
class Plan:
    priors: Priors
    chains: int
    sweeps: int
    """Of each chain."""
    burn_in: int
    spacing: int

    def keeps(self, sweep: int) -> bool:
        """Whether the state after this many sweeps is one of the samples."""
        return sweep > self.burn_in and (self.sweeps - sweep) % self.spacing == 0


def make_plan(corpus: Corpus, layout: Layout, topics: int | None) -> Plan:
    papers = np.count_nonzero(np.diff(corpus.words.start))
    words = np.count_nonzero(np.bincount(corpus.words.items))
    if topics is None:
        topics = min(max(round(2 * papers ** (1 / 3)), 1), papers, words, 150)
    elif not 1 <= topics <= MOST_TOPICS:
        raise InputError(f"The number of topics must be from 1 to {MOST_TOPICS:,}, not {topics:,}.")
    elif topics > min(papers, words):
        raise InputError(
            f"The corpus is too small for {topics:,} topics: it has {papers:,} papers with text and "
            f"{words:,} distinct words. Ask for {min(papers, words):,} at most."
        )
    sweeps = int(np.clip(1.5e8 / len(layout.item), 60, 400))
    return Plan(Priors(int(topics), np.float32(0.05), np.float32(0.01)), 1, sweeps, sweeps // 2, 2)
