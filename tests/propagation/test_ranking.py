import numpy as np
import polars as pl
import pytest

from tap_core.propagation.relevance import Members
from tap_core.propagation.scores import TopicScores
from tap_core.ranking import rank

IDS = pl.Series(["-", "b", "a", "-", "c", "d"])
MEMBERS = Members(0, np.int32([1, 2, 4, 5]), np.array([1.0, 1, 10, 2]), np.ones(4))
# c is torn between b and a; d prefers c to a and b.
SCORES = TopicScores(
    0,
    influencer=np.int32([1, 2, 4, 2, 1]),
    follower=np.int32([4, 4, 5, 5, 5]),
    mu=np.float32([0.5, 0.5, 0.8, 0.1, 0.1]),
    own_mu=np.float32([1, 1, 0.25, 0]),
    rounds=9,
    unsettled=0,
)


def test_each_follower_has_one_vote():
    members = rank(MEMBERS, SCORES).members
    assert members["score"].to_list() == pytest.approx([0.4 + 0.1, 0.4 + 0.1, 0.8, 0])
    assert members["own_mu"].to_list() == [None, None, 0.25, 0]


def test_leaders_and_backbone_break_ties_by_id():
    result = rank(MEMBERS, SCORES)
    assert result.leaders(IDS, 10).to_list() == ["c", "a", "b"]
    assert result.leaders(IDS, 2).to_list() == ["c", "a"]
    assert result.backbone(IDS, 3).rows() == [("a", "c", 0.5), ("b", "c", 0.5), ("c", "d", 0.8)]


@pytest.mark.parametrize(
    ("cut", "kept"),
    [
        ({"min_mu": 0.6}, [0.8]),
        ({"min_mu": 0.5}, [0.5, 0.5, 0.8]),
        ({"keep_top": 1}, [0.5, 0.5, 0.8]),
    ],
)
def test_a_cut_keeps_ties_and_leaves_the_scores_alone(cut, kept):
    result = rank(MEMBERS, SCORES, **cut)
    assert result.influences["mu"].to_list() == kept
    assert result.members.equals(rank(MEMBERS, SCORES).members)
