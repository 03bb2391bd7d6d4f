"""The map task that streams links out of Neo4j. It stands alone so that workers import little."""

import numpy as np
from numpy.typing import NDArray

from tap_core.errors import InputError

from .connection import open_store


def read_batch(
    query: str, handles: list[int]
) -> tuple[int, NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]:
    """Return how many nodes were read, and their links' followers, influencers and weights."""
    [(follower, influencer, weights)] = open_store().rows(query, handles=handles)
    weight = np.array(weights)
    # An import lets no such weight in, but anyone with Cypher can.
    if weight.dtype.kind not in "if" or not ((weight >= 0) & np.isfinite(weight)).all():
        raise InputError(
            "A link in the database has a weight that is negative, infinite or no number."
        )
    return (
        len(handles),
        np.array(follower, np.int64),
        np.array(influencer, np.int64),
        weight.astype(np.float64),
    )
