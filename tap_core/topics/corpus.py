"""Documents as numbers: what every topic model is fitted to."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Ragged(NamedTuple):
    """A list of numbers for each document: document d has `items[start[d] : start[d + 1]]`."""

    start: NDArray[np.int64]
    items: NDArray[np.int32]


@dataclass(frozen=True)
class Corpus:
    """A document may have no words, no authors or no venue."""

    vocabulary: list[str]
    """Words and phrases; `words` indexes it."""
    words: Ragged
    authors: Ragged
    """Distinct within a document, and numbered from 0 to below `people`."""
    people: int
    venue: NDArray[np.int32]
    """Numbered from 0; -1 where there is none."""
