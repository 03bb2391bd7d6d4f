"""From everybody's scores to one page of a ranking."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray


class Scores(NamedTuple):
    """How well people, and the papers behind them, fit a text."""

    people: NDArray[np.float64]
    """0 for those who are not to be listed."""
    papers: NDArray[np.float64]
    matching: NDArray[np.bool_]
    """The papers that can be said to be about the text."""
    unknown: list[str]
    """Its words that no paper has."""


class Place(NamedTuple):
    row: int
    score: float
    tied: bool


def rounded(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Further digits depend on the order of a sum, and would hide ties."""
    return pl.Series(scores, dtype=pl.Float64).round_sig_figs(6).to_numpy()


def page(
    scores: NDArray[np.float64],
    limit: int,
    offset: int = 0,
    preference: NDArray[np.integer] | None = None,
) -> list[Place]:
    """The positive scores, highest first. Ties go by higher `preference`, and then by row."""
    rows = np.flatnonzero(scores > 0)
    if (wanted := offset + limit + 1) < len(rows):  # One more shows a tie across the page's end.
        rows = rows[scores[rows] >= np.partition(scores[rows], -wanted)[-wanted] * (1 - 1e-5)]
    shown = rounded(scores[rows])
    order = np.lexsort((-shown,) if preference is None else (-preference[rows], -shown))
    rows, shown = rows[order], shown[order]
    level = np.concatenate([[False], shown[1:] == shown[:-1], [False]])
    return [
        Place(int(rows[k]), float(shown[k]), bool(level[k] or level[k + 1]))
        for k in range(offset, min(offset + limit, len(rows)))
    ]
