"""Weights as parts of a whole."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array


def shares_of(weights: "csr_array[np.float64]") -> "csr_array[np.float64]":
    """Each row over its sum. A row of zeros stays so."""
    totals: NDArray[np.float64] = weights.sum(axis=1)
    return csr_array(diags_array(1 / np.where(totals > 0, totals, 1)) @ weights)
