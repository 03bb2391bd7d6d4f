"""TAP for one topic in plain NumPy, to be read beside the paper. Tests hold the fast path to it.

Equation numbers are those of Tang, Sun, Wang and Yang, "Social Influence Analysis in Large-scale
Networks" (KDD 2009). docs/model.md lists where the printed equations are corrected.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from .constants import MAX_ROUNDS, TOLERANCE

Indices = NDArray[np.integer]
Values = NDArray[np.float64]

FLOOR = -1e4  # A maximum over nothing: as good as −∞ among logarithms, but never gives NaN.


def propagate(i: Indices, j: Indices, alpha: Values, m: Values) -> tuple[Values, Values, int]:
    """Return μ(j→i) for each arc i→j of weight `alpha`, μ(j→j) for each node, and the rounds used.

    Arcs are distinct and join distinct nodes; every importance `m` is positive.
    """
    n = len(m)
    alone = np.bincount(i, minlength=n) == 0  # No candidate but itself: exempt from Eq. 2.

    g = alpha * m[j]  # Eq. 1
    g_own = m * np.bincount(j, alpha, n)
    g_own[alone] = 1
    total = g_own + np.bincount(i, g, n)
    b = np.log(g / total[i])  # Eq. 8
    b_own = np.log(g_own / total, out=np.full(n, FLOOR), where=g_own > 0)

    a, a_own = np.zeros(len(i)), np.zeros(n)
    rounds, settled = 0, False
    while True:
        best, others = _maxima(b + a, i, n)
        r = b - np.maximum(others, (b_own + a_own)[i])  # Eq. 5
        r_own = np.where(alone, 0, b_own - best)
        if settled or rounds == MAX_ROUNDS:
            return expit(r + a), np.where(alone, 1, expit(r_own + a_own)), rounds  # Eq. 9

        target_own, others = _maxima(np.minimum(r, 0), j, n)  # Eq. 6
        target = np.minimum(np.maximum(r_own, 0)[j], -others)  # Eq. 7

        gap, gap_own = target - a, target_own - a_own
        a += gap / 2
        a_own += gap_own / 2
        settled = max(np.abs(gap).max(initial=0), np.abs(gap_own).max(initial=0)) <= TOLERANCE
        rounds += 1


def _maxima(values: Values, group: Indices, n: int) -> tuple[Values, Values]:
    """Return each group's maximum, and for each value the maximum of the others in its group."""
    best, second = np.full(n, FLOOR), np.full(n, FLOOR)
    np.maximum.at(best, group, values)
    others = best[group]

    winner = np.full(n, -1)
    ties = np.flatnonzero(values == others)
    winner[group[ties]] = ties
    winners = winner[winner >= 0]

    rest = values.copy()
    rest[winners] = FLOOR
    np.maximum.at(second, group, rest)
    others[winners] = second[group[winners]]
    return best, others
