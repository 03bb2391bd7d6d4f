import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

from tap_core.errors import InputError
from tap_core.topics.categories import MOST_CATEGORIES, category_topics


def test_a_rarer_category_gets_the_larger_share():
    labels, shares = category_topics(pl.Series([["big", "small"], ["big"], ["big"], [], None]))
    assert labels == ["big", "small"]
    assert_allclose(shares.toarray(), [[1 / 4, 3 / 4], [1, 0], [1, 0], [0, 0], [0, 0]])


def test_case_and_spacing_are_ignored():
    tags = [["Data  Mining", "data mining"], [" Data Mining", ""], ["Data Mining", None]]
    labels, shares = category_topics(pl.Series(tags))
    assert (labels, shares.toarray().tolist()) == (["Data Mining"], [[1], [1], [1]])


def test_neighbours_count_at_half_weight():
    neighbours = csr_array(np.array([[0, 1, 1, 0], [0, 0, 0, 0], [3, 1, 0, 0], [0, 0, 1, 0.0]]))
    _, shares = category_topics(pl.Series([["a"], ["b"], [], []]), neighbours)
    assert_allclose(shares.toarray(), [[2 / 3, 1 / 3], [0, 1], [3 / 4, 1 / 4], [0, 0]])


def test_numbers_come_in_their_order():
    assert category_topics(pl.Series([["10"], ["x"], ["2"], ["10"]]))[0] == ["2", "10", "x"]


def test_only_the_commonest_are_kept():
    tags = pl.Series([["z", f"pair {k // 2}", f"once {k}"] for k in range(400)])
    assert len(category_topics(tags)[0]) == MOST_CATEGORIES
    assert category_topics(tags, most=2)[0] == ["pair 0", "z"]
    assert category_topics(pl.Series([["z", f"once {k}"] for k in range(400)]))[0] == ["z"]


def test_no_categories():
    with pytest.raises(InputError, match="Nothing has a category"):
        category_topics(pl.Series([[], [" "]]))
