"""The map task that streams links out of Neo4j. It stands alone so that workers import little."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tap_core.errors import InputError

from .connection import open_store


class Links(NamedTuple):
    follower: NDArray[np.int64]
    influencer: NDArray[np.int64]
    weight: NDArray[np.float64]


def read_batch(query: str, handles: NDArray[np.int64]) -> tuple[int, Links]:
    """Return how many nodes were read, and their links."""
    [(follower, influencer, weights)] = open_store().rows(query, handles=handles.tolist())
    weight = np.array(weights)
    # An import lets no such weight in, but anyone with Cypher can.
    if weight.dtype.kind not in "if" or not ((weight >= 0) & np.isfinite(weight)).all():
        raise InputError(
            "A link in the database has a weight that is negative, infinite or no number."
        )
    ends = np.array(follower, np.int64), np.array(influencer, np.int64)
    return len(handles), Links(*ends, weight.astype(np.float64))
