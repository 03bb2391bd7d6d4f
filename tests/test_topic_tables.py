"""A table in packed blocks says just what the same table in memory does."""

import numpy as np
import polars as pl
import pytest
from scipy.sparse import csr_array

from tap_core.network import TopicTable
from tap_core.packed_rows import PackedRows
from tap_core.propagation.relevance import TooManyMembersError, relevant
from tap_core.topic_tables import importance_of, lined_up, same_topics, update_topics


def packed(ids, weights, block=7, labels=None):
    blocks = (csr_array(weights[k : k + block]) for k in range(0, len(weights), block))
    labels = labels or [f"t{k}" for k in range(weights.shape[1])]
    return TopicTable(pl.Series(ids).cast(pl.String), labels, PackedRows.of(blocks, len(labels)))


def random_weights(seed, nodes=60, topics=5):
    random = np.random.default_rng(seed)
    return random.integers(1, 9, (nodes, topics)) / 7 * (random.random((nodes, topics)) < 0.6)


def test_packing_loses_nothing():
    weights = np.random.default_rng(0).lognormal(sigma=50, size=(3000, 200))
    weights[5] = 0
    table = packed(range(3000), weights, block=3000)
    assert len(list(table.packs())) > 1
    np.testing.assert_array_equal(table.importance.toarray(), weights)
    assert table.nodes_with_topics == 2999


@pytest.mark.parametrize("seed", range(5))
def test_rows_are_lined_up_by_id(seed):
    weights, wanted = random_weights(seed), np.random.default_rng(seed).permutation(70)[:50]
    table, ids = packed(range(60), weights), pl.Series(wanted).cast(pl.String)
    expected = np.vstack([weights, np.zeros((10, 5))])[wanted]
    np.testing.assert_array_equal(importance_of(table, ids).toarray(), expected)
    np.testing.assert_array_equal(lined_up(table, ids).whole().toarray(), expected)


@pytest.mark.parametrize(("min_share", "top_nodes"), [(0.006, None), (0.5, None), (0, 40)])
def test_members_are_found_block_by_block(min_share, top_nodes):
    """With enough cells for the top lists to be cut on the way, and with ties at the cuts."""
    random = np.random.default_rng(1)
    weights, order = random.integers(0, 5000, (12_000, 200)) / 3, random.permutation(12_000)
    table = packed(order, weights[order], block=1000)
    importance = lined_up(table, pl.Series(range(12_000)).cast(pl.String))
    shares = weights / weights.sum(axis=1, keepdims=True)
    if top_nodes:
        member = weights >= np.sort(weights, axis=0)[-top_nodes]
    else:
        member = (shares >= min_share - 1e-14) | (weights == weights.max(axis=1, keepdims=True))
    for each in relevant(importance, min_share, top_nodes):
        np.testing.assert_array_equal(each.nodes, np.flatnonzero(member[:, each.topic]))
        np.testing.assert_array_equal(each.importance, weights[each.nodes, each.topic])
        np.testing.assert_allclose(each.share, shares[each.nodes, each.topic])
    with pytest.raises(TooManyMembersError):
        relevant(importance, min_share, top_nodes, most=1000)


@pytest.mark.parametrize("seed", range(5))
def test_tables_are_the_same_in_any_order_and_differ_in_any_cell(seed):
    weights, order = random_weights(seed), np.random.default_rng(seed).permutation(60)
    weights[:2, :2] = [[1, 2], [3, 4]]
    table = packed(range(60), weights)
    assert same_topics(table, packed(order, weights[order], block=11))
    for corner in [[2, 1], [3, 4]], [[3, 2], [1, 4]], [[4, 3], [2, 1]], [[1, 2], [3, 4 + 1e-15]]:
        weights[:2, :2] = corner
        assert not same_topics(table, packed(range(60), weights))


def test_a_later_table_sets_its_own_rows():
    weights = random_weights(0)
    given = packed([3, 60], np.array([[1.0, 2], [0, 5]]), labels=["t4", "t1"])
    table = update_topics(packed(range(60), weights), given)
    expected = np.vstack([weights, [0, 5, 0, 0, 0]])
    expected[3] = [0, 2, 0, 0, 1]
    ids = pl.Series(range(61)).cast(pl.String)
    np.testing.assert_array_equal(importance_of(table, ids).toarray(), expected)
