"""What a topic's scores say: who leads it, and which influences are its backbone."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

if TYPE_CHECKING:
    from .propagation.relevance import Members
    from .propagation.scores import TopicScores


@dataclass(frozen=True)
class TopicResult:
    """A solved topic as tables. Nodes are rows of the network."""

    topic: int
    members: pl.DataFrame
    """node, importance, share, own_mu (null without candidates), score, candidates, followers"""
    influences: pl.DataFrame
    """influencer, follower, mu"""
    rounds: int
    unsettled: int

    def leaders(self, ids: pl.Series, count: int, by: str = "score") -> pl.Series:
        """The ids of the nodes with the highest positive scores, ties by id."""
        best = _highest(self.members.filter(pl.col(by) > 0), by, count)
        best = best.select(by, id=ids.gather(best["node"]))
        return best.sort(by, "id", descending=[True, False])["id"].head(count)

    def representative_scores(self) -> pl.Series:
        """The paper's (section 4.3): a member's outgoing μ, its own included, over the total."""
        influencer = _places(self.members["node"].to_numpy())[self.influences["influencer"]]
        given = np.bincount(influencer, self.influences["mu"].to_numpy(), len(self.members))
        sums = given + self.members["own_mu"].fill_null(1).to_numpy()
        return _rounded(sums / (sums.sum() or 1))

    def backbone(self, ids: pl.Series, count: int) -> pl.DataFrame:
        """The highest μ × follower's importance × influencer's score, by id.

        By μ alone they would be the only-candidate ones.
        """
        place = _places(self.members["node"].to_numpy())
        influencer, follower, mu = (column.to_numpy() for column in self.influences)
        importance, score = (self.members[name].to_numpy() for name in ("importance", "score"))
        strength = mu * importance[place[follower]] * score[place[influencer]]
        best = _highest(self.influences.with_columns(strength=strength), "strength", count)
        best = best.with_columns(
            influencer=ids.gather(best["influencer"]), follower=ids.gather(best["follower"])
        )
        best = best.sort("strength", "influencer", "follower", descending=[True, False, False])
        return best.head(count).drop("strength")


def rank(
    members: "Members", scores: "TopicScores", min_mu: float = 0, keep_top: int | None = None
) -> TopicResult:
    """Score a topic's nodes from all of its influences, and then apply the cuts.

    Each follower has one vote, shared among its candidates and itself in proportion to μ. A
    node's score is the votes that it gets from others.
    """
    count = len(members.nodes)
    place = _places(members.nodes)
    influencer, follower = place[scores.influencer], place[scores.follower]

    whole_vote = scores.own_mu + np.bincount(follower, scores.mu, count)
    score = np.bincount(influencer, scores.mu / whole_vote[follower], count)
    nodes = pl.DataFrame(
        {
            "node": members.nodes,
            "importance": members.importance,
            "share": members.share,
            "own_mu": _rounded(scores.own_mu),
            "score": _rounded(score),
            "candidates": np.bincount(follower, minlength=count),
            "followers": np.bincount(influencer, minlength=count),
        }
    ).with_columns(pl.when(pl.col("candidates") > 0).then("own_mu"))

    influences = pl.DataFrame(
        {"influencer": scores.influencer, "follower": scores.follower, "mu": _rounded(scores.mu)}
    ).filter(pl.col("mu") >= min_mu)
    if keep_top is not None:
        # Ties at the cut all stay, so that what is kept does not depend on the nodes' order.
        place_in_row = pl.col("mu").rank("min", descending=True).over("follower")
        influences = influences.filter(place_in_row <= keep_top)
    return TopicResult(scores.topic, nodes, influences, scores.rounds, scores.unsettled)


def _places(nodes: NDArray[np.integer]) -> NDArray[np.int32]:
    """For each row of the network, its place among `nodes`, which ascend."""
    place = np.zeros(nodes[-1] + 1 if len(nodes) else 0, np.int32)
    place[nodes] = np.arange(len(nodes))
    return place


def _rounded(values: NDArray[Any]) -> pl.Series:
    """Digits past the sixth are the noise of single precision, and would hide ties."""
    return pl.Series(values, dtype=pl.Float64).round_sig_figs(6)


def _highest(table: pl.DataFrame, column: str, count: int) -> pl.DataFrame:
    """The top rows and any that tie with them."""
    return table.filter(pl.col(column) >= pl.col(column).top_k(count).min())
