"""The fast path against worked examples, enumeration and the plain reference."""

import itertools

import numpy as np
import pytest
from scipy import sparse

import tap_core
from tap_core.generator import generate
from tap_core.propagation.reference import propagate
from tap_core.readers import read_edges


def fast(i, j, alpha, m):
    """As `propagate`, through the public function."""
    shape = (len(m), len(m))
    result = tap_core.influence(sparse.coo_array((alpha, (i, j)), shape), m)
    assert len(result.mu) == len(i)
    mu = sparse.csr_array((result.mu, (result.follower, result.influencer)), shape)
    return mu[i, j], result.own_mu[:, 0], result.rounds[0]


def arcs_of(edges):
    i, j, alpha = edges.follower, edges.influencer, edges.weight
    return (i, j, alpha) if edges.directed else (np.r_[i, j], np.r_[j, i], np.r_[alpha, alpha])


both = pytest.mark.parametrize("solve", [fast, propagate])


@both
def test_directed_example(solve):
    i, j, alpha = np.array([1, 2, 2, 3]), np.array([0, 1, 4, 1]), np.array([1.0, 3, 2, 1])
    mu, own_mu, _ = solve(i, j, alpha, np.array([0.6, 0.3, 0.5, 0.2, 0.4]))
    assert mu == pytest.approx([1 / 3, 9 / 17, 8 / 17, 1], abs=2e-4)
    assert own_mu == pytest.approx([1, 2 / 3, 0, 0, 1], abs=2e-4)


@both
def test_undirected_example(solve):
    i, j = np.array([1, 2, 2, 3, 0, 0, 1, 2]), np.array([0, 0, 1, 2, 1, 2, 2, 3])
    mu, _, _ = solve(i, j, np.array([2.0, 1, 1, 3] * 2), np.array([0.8, 0.3, 0.5, 0.2]))
    assert mu[[0, 4, 1, 3]] == pytest.approx([0.9091, 0.2000, 0.2424, 0.9702], abs=3e-4)


def enumerated(i, j, alpha, m):
    """μ from the best joint weights of Eq. 3, over every choice of representatives."""
    n = len(m)
    g = np.zeros((n, n))
    g[i, j] = alpha * m[j]
    alone = ~g.any(axis=1)
    np.fill_diagonal(g, np.where(alone, 1, m * np.bincount(j, alpha, n)))
    best = np.zeros((n, n))
    for y in itertools.product(*(np.flatnonzero(row) for row in g)):
        if all(y[k] != k or alone[k] or y.count(k) > 1 for k in range(n)):  # Eq. 2
            best[range(n), y] = np.maximum(best[range(n), y], g[range(n), y].prod())
    rival = np.array([[np.delete(row, s).max() for s in range(n)] for row in best])
    mu = best / (best + rival)
    return mu[i, j], mu.diagonal()


@both
@pytest.mark.parametrize("seed", range(40))
def test_trees_agree_with_enumeration(solve, seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(2, 13)
    child = np.arange(1, n)
    parent, flip = rng.integers(child), rng.random(n - 1) < 0.5
    tree = np.where(flip, parent, child), np.where(flip, child, parent)
    graph = *tree, rng.uniform(0.2, 5, n - 1), rng.uniform(0.05, 1, n)
    mu, own_mu, _ = solve(*graph)
    exact, exact_own = enumerated(*graph)
    assert mu == pytest.approx(exact, abs=1e-3)
    assert own_mu == pytest.approx(exact_own, abs=1e-3)


@pytest.fixture(
    params=["directed", "undirected", "ca-GrQc.txt", "cora/graph.txt", "soinf-sample/edge.txt"]
)
def arcs(request):
    if request.param.endswith(".txt"):
        path = request.getfixturevalue("networks") / request.param
        return arcs_of(read_edges([path], directed=True)[0])
    return arcs_of(generate(3000, 12_000, 4, directed=request.param == "directed").edges)


@pytest.fixture(params=["random", "degree"])
def graph(request, arcs):
    """Importance by degree brings many exact ties, where the schedule matters most."""
    n = max(arcs[0].max(), arcs[1].max()) + 1
    if request.param == "degree":
        return *arcs, 1 + np.bincount(arcs[1], arcs[2], n)
    return *arcs, np.random.default_rng(0).uniform(0.01, 1, n)


def test_agrees_with_the_reference(graph):
    for found, expected in zip(fast(*graph)[:2], propagate(*graph)[:2], strict=True):
        assert np.mean(np.abs(found - expected) <= 0.01) >= 0.999


def test_the_order_of_arcs_and_nodes_changes_nothing(graph):
    i, j, alpha, m = graph
    rng = np.random.default_rng(1)
    rows, names = rng.permutation(len(i)), rng.permutation(len(m))
    mu, own_mu, rounds = fast(*graph)
    moved = fast(names[i[rows]], names[j[rows]], alpha[rows], m[np.argsort(names)])
    assert moved[0] == pytest.approx(mu[rows], abs=1e-6)
    assert moved[1][names] == pytest.approx(own_mu, abs=1e-6)
    assert moved[2] == rounds


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_the_units_of_weight_and_importance_change_nothing(scale):
    i, j, alpha = np.array([1, 2, 2, 3]), np.array([0, 1, 4, 1]), np.array([1.0, 3, 2, 1])
    mu, _, _ = fast(i, j, alpha * scale, np.array([0.6, 0.3, 0.5, 0.2, 0.4]) * scale)
    assert mu == pytest.approx([1 / 3, 9 / 17, 8 / 17, 1], abs=2e-4)


@both
def test_a_clique_of_equals_favours_nobody(solve):
    i, j = np.nonzero(~np.eye(5, dtype=bool))
    mu, own_mu, _ = solve(i, j, np.ones(20), np.ones(5))
    assert np.r_[mu, own_mu] == pytest.approx(0.5, abs=1e-3)
