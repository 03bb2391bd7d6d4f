"""What `tap_core.influence` returns, and the questions that it answers."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .chains import Role, around
from .errors import InputError
from .propagation.relevance import Members
from .propagation.scores import TopicScores
from .strong_ties import Path, Ties

Ranked = list[tuple[Hashable, float]]


@dataclass(frozen=True)
class Influence:
    """`nodes[influencer[k]]` influences `nodes[follower[k]]` on `topic[k]` with `mu[k]`."""

    influencer: NDArray[np.int32]
    follower: NDArray[np.int32]
    topic: NDArray[np.int32]
    mu: NDArray[np.float32]
    own_mu: "NDArray[np.float32] | sparse.csr_array[np.float32]"
    """Nodes × topics: how far a node is its own representative. NaN where it is not relevant;
    for sparse importance the matrix is sparse, and has no entry there."""
    nodes: Sequence[Hashable]
    """The node of each row."""
    rounds: NDArray[np.int64]
    """The rounds that each topic took."""
    unsettled: NDArray[np.int64]
    """For each topic, the messages still moving when the rounds ran out; 0 if it converged."""

    def leaders(self, topic: int = 0, limit: int = 10, by: str = "votes") -> Ranked:
        """Nodes and scores, by their followers' "votes" or the paper's "representative" score."""
        from .ranking import rank  # Only this needs polars.

        if by not in ("votes", "representative"):
            raise InputError(f"Rank by 'votes' or 'representative', not {by!r}.")
        arcs, column = self._arcs(topic), self.own_mu[:, [topic]]
        if isinstance(column, np.ndarray):
            rows = np.flatnonzero(~np.isnan(column)).astype(np.int32)
            own_mu = column[rows, 0]
        else:
            rows, own_mu = column.tocoo().row.astype(np.int32), column.data
        members = Members(topic, rows, np.ones(len(rows)), np.ones(len(rows)))
        result = rank(members, TopicScores(topic, *arcs, own_mu, 0, 0))
        scores = result.members["score"] if by == "votes" else result.representative_scores()
        return [each for each in self._ranked(rows, scores.to_numpy(), limit) if each[1] > 0]

    def compare(
        self,
        node: Hashable,
        topics: Iterable[int] | None = None,
        limit: int = 5,
        *,
        influencers: bool = False,
    ) -> dict[int, Ranked]:
        """On each topic, the node's strongest followers, or else its `influencers`, with μ."""
        row, found = self._row(node), {}
        for topic in range(len(self.rounds)) if topics is None else topics:
            influencer, follower, mu = self._arcs(topic)
            near, far = (follower, influencer) if influencers else (influencer, follower)
            found[topic] = self._ranked(far[near == row], mu[near == row], limit)
        return found

    def paths(
        self, start: Hashable, end: Hashable, topic: int = 0, limit: int = 3, directed: bool = False
    ) -> list[Path]:
        """The best loopless paths through strong ties; none if the two are not connected."""
        ties = Ties.of(*self._arcs(topic), len(self.nodes))
        found = ties.paths(self._row(start), self._row(end), limit, directed)
        return [Path([self.nodes[row] for row in rows], strength) for rows, strength in found]

    def subgraph(
        self, node: Hashable, topic: int = 0, depth: int = 2, limit: int = 50
    ) -> list[tuple[Hashable, Hashable, float]]:
        """The strongest chains into the node and out of it, as (influencer, follower, μ)."""
        influencer, follower, mu = self._arcs(topic)

        def arcs(role: Role, near: Mapping[int, float], _: int) -> Iterable[tuple[int, int, float]]:
            own = np.isin(follower if role == "follower" else influencer, list(near))
            return zip(*(each[own].tolist() for each in (influencer, follower, mu)), strict=True)

        found = around(self._row(node), depth, limit, arcs)
        return [(self.nodes[s], self.nodes[t], value) for s, t, value in found]

    def _arcs(self, topic: int) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]:
        if not 0 <= topic < len(self.rounds):
            raise InputError(f"The topics are numbered 0 to {len(self.rounds) - 1}, not {topic}.")
        own = slice(*self.topic.searchsorted(np.array([topic, topic + 1], self.topic.dtype)))
        return self.influencer[own], self.follower[own], self.mu[own]

    def _row(self, node: Hashable) -> int:
        try:
            return self.nodes.index(node)
        except ValueError:
            raise InputError(f"There is no node {node!r}.") from None

    def _ranked(self, rows: NDArray[np.int32], values: NDArray[np.floating], limit: int) -> Ranked:
        best = np.lexsort((rows, -values))[:limit]
        return [(self.nodes[rows[k]], float(values[k])) for k in best]
