"""A map of the topics. Two are near when the leaders of each also work on the other."""

import numpy as np
from numpy.typing import NDArray

from ..store.view import View, remembered
from .map_shapes import MappedTopic, TopicMap

Matrix = NDArray[np.float64]

_LEADERS = 100
_VISITS = 5000  # Leaders in all, which keeps the query quick however many topics there are.
_FAMILIES = 7
_ROUNDS = 150


def topic_map(view: View) -> TopicMap:
    view.confirm()
    return _drawn(view)


@remembered(1)
def _drawn(view: View) -> TopicMap:
    count = len(view.topics)
    leaders = max(10, min(_LEADERS, _VISITS // count))
    found = view.run_checked(view.network.statement("map.overlaps"), leaders=leaders)
    shares = np.zeros((count, count))
    shares[found["own"], found["other"]] = np.round(found["share"], 9)
    similar = similarity(shares)
    places, groups = positions(similar), families(similar)
    return TopicMap(
        network=view.network.name,
        run=view.run,
        topics=[
            MappedTopic(
                id=topic,
                x=round(float(places[topic, 0]), 4),
                y=round(float(places[topic, 1]), 4),
                family=int(groups[topic]),
            )
            for topic in range(count)
        ],
    )


def similarity(shares: Matrix) -> Matrix:
    """Symmetric, and discounted for a topic that everybody shares in."""
    both = shares + shares.T
    np.fill_diagonal(both, 0)
    totals = np.sqrt(both.sum(axis=1).clip(1e-12))
    return np.asarray(both / np.outer(totals, totals))


def positions(similar: Matrix) -> Matrix:
    """Topics × 2, within ±1: stress majorisation of the distances along chains of like topics."""
    count = len(similar)
    distances = 1 / np.sqrt(similar / max(similar.max(), 1e-12) + 0.01)
    np.fill_diagonal(distances, 0)
    for via in range(count):
        distances = np.minimum(distances, distances[:, [via]] + distances[via])
    centring = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    points = np.zeros((count, 2))
    points[:, :count] = (vectors * np.sqrt(values.clip(0)))[:, ::-1][:, :2]
    points *= np.where(points[0] > 0, -1, 1)  # An eigenvector's sign is arbitrary.
    for _ in range(_ROUNDS):
        ratios = distances / np.linalg.norm(points[:, None] - points, axis=2).clip(1e-9)
        points = (ratios.sum(axis=1, keepdims=True) * points - ratios @ points) / count
    return np.asarray(points / np.abs(points).max(axis=0).clip(1e-9))


def families(similar: Matrix) -> NDArray[np.intp]:
    """Greedy modularity clustering, on to a number that colours can tell apart. 0 is largest."""
    ties = similar**2 / max((similar**2).sum(), 1e-12)
    family = np.arange(len(ties))
    while len(ties) > 1:
        gains = ties - np.outer(ties.sum(axis=1), ties.sum(axis=1))
        np.fill_diagonal(gains, -np.inf)
        kept, merged = sorted(np.unravel_index(gains.argmax(), gains.shape))
        if len(ties) <= _FAMILIES and (gains.max() <= 0 or len(similar) <= _FAMILIES):
            break
        ties[kept] += ties[merged]
        ties[:, kept] += ties[:, merged]
        ties = np.delete(np.delete(ties, merged, 0), merged, 1)
        family = np.where(family == merged, kept, family - (family > merged))
    return np.argsort(np.argsort(-np.bincount(family), kind="stable"))[family]
