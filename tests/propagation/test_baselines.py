"""The paper's two baselines, against their definitions."""

import itertools

import numpy as np
import pytest
from scipy import sparse

import tap_core
from tap_core.generator import generate


def marginals(adjacency, m):
    """The chance of each choice under Eq. 3, over every choice of representatives."""
    n = len(m)
    g = adjacency * m
    alone = ~g.any(axis=1)
    np.fill_diagonal(g, np.where(alone, 1, m * adjacency.sum(axis=0)))
    mass = np.zeros((n, n))
    for y in itertools.product(*(np.flatnonzero(row) for row in g)):
        if all(y[k] != k or alone[k] or y.count(k) > 1 for k in range(n)):  # Eq. 2
            mass[range(n), y] += g[range(n), y].prod()
    return mass / mass.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("spread", [1, 8])
def test_sum_product_is_exact_on_trees(spread):
    for seed in range(40):
        rng = np.random.default_rng(seed)
        n = rng.integers(2, 13)
        adjacency = np.zeros((n, n))
        for child in range(1, n):
            ends = rng.permutation([child, rng.integers(child)])
            adjacency[*ends] = np.exp(rng.normal(0, spread))
        m = np.exp(rng.normal(0, spread, n))
        result = tap_core.influence(adjacency, m, method="sum-product", workers=1)
        exact = marginals(adjacency, m)
        assert len(result.mu) == n - 1
        assert result.mu == pytest.approx(exact[result.follower, result.influencer], abs=2e-5)
        assert result.own_mu[:, 0] == pytest.approx(exact.diagonal(), abs=2e-5)


@pytest.fixture(scope="module")
def network():
    edges = generate(300, 1500, 3, directed=True).edges
    adjacency = sparse.csr_array((edges.weight, (edges.follower, edges.influencer)), (300, 300))
    return adjacency, np.random.default_rng(0).dirichlet([0.3] * 3, 300)


@pytest.mark.parametrize("method", ["cosine", "sum-product"])
def test_a_baseline_scores_the_same_arcs_in_any_units(network, method):
    adjacency, importance = network
    tap, baseline = (tap_core.influence(*network, method=each) for each in ("tap", method))
    for column in ("influencer", "follower", "topic"):
        assert np.array_equal(getattr(tap, column), getattr(baseline, column))
    assert np.array_equal(np.isnan(tap.own_mu), np.isnan(baseline.own_mu))
    assert not baseline.unsettled.any()
    huge = tap_core.influence(adjacency * 1e200, importance * 1e200, method=method)
    assert huge.mu == pytest.approx(baseline.mu, abs=1e-3)


def test_cosine_compares_whole_rows_of_importance(network):
    result = tap_core.influence(*network, method="cosine")
    unit = network[1] / np.linalg.norm(network[1], axis=1, keepdims=True)
    expected = (unit[result.influencer] * unit[result.follower]).sum(axis=1)
    assert result.mu == pytest.approx(expected, abs=1e-6)


def test_an_unknown_method_is_refused(network):
    with pytest.raises(ValueError, match="sum-product"):
        tap_core.influence(*network, method="magic")
