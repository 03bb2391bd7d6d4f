"""A Markov chain over one layout, on one thread or several."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from ..workers import Workers
from . import gibbs
from .gibbs import Counts, Draws, Floats, Priors
from .lanes import LANES
from .layout import VENUES, WORDS, Layout


class Start(NamedTuple):
    """A token's first topic is drawn in proportion to its paper's weight times its item's."""

    of_papers: Floats
    of_items: Floats

    @classmethod
    def of(
        cls,
        layout: Layout,
        papers: int,
        topics: int,
        of_papers: Floats | float = 1,
        of_words: Floats | float = 1,
    ) -> Self:
        start = cls(_zeros(papers, topics), _zeros(layout.first_row[VENUES], topics))
        start.of_papers[:, :topics], start.of_items[:, :topics] = of_papers, 1
        start.of_items[layout.rows(WORDS), :topics] = of_words
        return start


class Chain:
    """Each thread sweeps its own passages against its own counts, then learns what the others drew.

    On one thread the sampler is exact. On several, the others' draws are up to a sweep old (Newman
    and others' approximation), and the result does not depend on their timing.
    """

    def __init__(self, layout: Layout, priors: Priors, workers: Workers) -> None:
        self.layout, self.priors, self._workers = layout, priors, workers
        tokens, rows = len(layout.item), int(layout.first_row[-1])
        self.draws, self._previous = (
            Draws(np.zeros(tokens, np.uint16), np.zeros(tokens, np.uint32)) for _ in range(2)
        )
        self._bounds = np.searchsorted(layout.start, np.linspace(0, tokens, workers.count + 1))
        self._counts = [
            Counts(
                table, np.zeros(rows, np.int32), np.zeros((VENUES + 1, table.shape[1]), np.int32)
            )
            for table in (_zeros(rows, priors.topics) for _ in range(workers.count))
        ]

    @property
    def table(self) -> Floats:
        return self._counts[0].table

    def start(self, weights: Start, seed: int | Sequence[int]) -> None:
        """Start afresh."""
        self._random = np.random.default_rng(seed)
        given = self.priors.topics, *weights, self.draws, self._key()

        def draw(part: int, first: int, last: int) -> None:
            gibbs.scatter(self.layout, first, last, *given, _zeros(1, self.priors.topics)[0])

        def count(part: int, first: int, last: int) -> None:
            for array in self._counts[part]:
                array.fill(0)
            gibbs.recount(self.layout, 0, self._bounds[-1], self._counts[part], self.draws, 1)

        self._on_each(draw)
        self._on_each(count)

    def sweep(self) -> None:
        new, old = self.draws, self._previous = self._previous, self.draws
        key = self._key()

        def draw(part: int, first: int, last: int) -> None:
            counts, scratch = self._counts[part], _zeros(3, self.priors.topics)
            gibbs.sweep(self.layout, first, last, self.priors, counts, old, new, key, scratch)

        def catch_up(part: int, first: int, last: int) -> None:
            for begin, end in (0, first), (last, self._bounds[-1]):
                gibbs.recount(self.layout, begin, end, self._counts[part], old, -1)
                gibbs.recount(self.layout, begin, end, self._counts[part], new, 1)

        self._on_each(draw)
        if self._workers.count > 1:
            self._on_each(catch_up)

    def _key(self) -> np.uint64:
        return self._random.integers(2**64, dtype=np.uint64)

    def _on_each(self, task: Callable[[int, int, int], None]) -> None:
        parts = list(zip(range(self._workers.count), self._bounds, self._bounds[1:], strict=False))
        if len(parts) == 1:
            task(*parts[0])
        else:
            list(self._workers.map(task, parts))


def _zeros(rows: int, topics: int) -> Floats:
    """Padded to whole lanes, and with each row starting a cache line."""
    width = -(-topics // LANES) * LANES
    room = np.zeros(rows * width + LANES, np.float32)
    skip = -room.ctypes.data // room.itemsize % LANES
    return room[skip : skip + rows * width].reshape(rows, width)
