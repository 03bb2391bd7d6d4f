"""`tap_core.influence` as a notebook user calls it."""

import doctest
import subprocess
import sys

import networkx
import numpy as np
import pytest
from scipy import sparse

import tap_core
from tap_core.propagation import influence as module

ARCS = sparse.csr_array(([1, 3, 2, 1], ([1, 2, 2, 3], [0, 1, 4, 1])), shape=(5, 5))
IMPORTANCE = np.array([[0.6, 0.3, 0.5, 0.2, 0.4], [0.01, 0, 0.5, 0.6, 0.1], [0] * 5]).T
EXPECTED = {(0, 1, 0): 1 / 3, (1, 2, 0): 9 / 17, (4, 2, 0): 8 / 17, (1, 3, 0): 1, (4, 2, 1): 1}


def scores(result):
    columns = result.influencer, result.follower, result.topic, result.mu
    found = {
        (result.nodes[s], result.nodes[t], z): mu for s, t, z, mu in zip(*columns, strict=True)
    }
    return pytest.approx(found, abs=2e-4)


def test_the_docstring_runs():
    assert doctest.testmod(module) == (0, 5)


@pytest.mark.parametrize("adjacency", [ARCS, sparse.coo_matrix(ARCS), ARCS.tolil(), ARCS.toarray()])
@pytest.mark.parametrize(
    "importance", [IMPORTANCE, IMPORTANCE.tolist(), sparse.csc_matrix(IMPORTANCE)]
)
def test_every_kind_of_matrix(adjacency, importance):
    assert scores(tap_core.influence(adjacency, importance)) == EXPECTED


def test_own_mu_is_missing_where_a_node_is_not_relevant():
    dense = tap_core.influence(ARCS, IMPORTANCE).own_mu
    assert dense[:, 1] == pytest.approx([np.nan, np.nan, 0, 1, 1], nan_ok=True)
    kept_sparse = tap_core.influence(ARCS, sparse.csr_array(IMPORTANCE)).own_mu
    assert kept_sparse.nnz == 8
    assert kept_sparse.toarray() == pytest.approx(np.nan_to_num(dense))


def test_networkx_keeps_its_names_and_adds_up_parallel_edges():
    graph = networkx.MultiDiGraph()
    graph.add_nodes_from("abcde")
    graph.add_edges_from(
        [("b", "a"), ("d", "b"), ("c", "e"), ("c", "e"), ("c", "b", {"weight": 3})]
    )
    assert scores(tap_core.influence(graph, IMPORTANCE[:, 0])) == {
        ("abcde"[s], "abcde"[t], 0): mu for (s, t, z), mu in EXPECTED.items() if z == 0
    }


def test_loops_zeros_and_repeats_in_the_matrix_and_it_is_left_alone():
    data, columns = np.array([9.0, 1, 0, 1, 2, 2, 1]), np.array([0, 0, 3, 1, 4, 1, 1])
    untidy = sparse.csr_array((data, columns, [0, 1, 3, 6, 7, 7]), shape=(5, 5))
    assert scores(tap_core.influence(untidy, IMPORTANCE)) == EXPECTED
    assert untidy.indices.tolist() == [0, 0, 3, 1, 4, 1, 1]


def test_without_topics_importance_is_one_plus_in_degree():
    assert tap_core.influence(ARCS).mu == pytest.approx(
        tap_core.influence(ARCS, [2, 5, 1, 1, 3]).mu
    )


def members(**options):
    own_mu = tap_core.influence(ARCS, IMPORTANCE, **options).own_mu
    return [np.flatnonzero(~np.isnan(column)).tolist() for column in own_mu.T]


def test_relevance():
    assert members(min_share=0) == [[0, 1, 2, 3, 4], [0, 2, 3, 4], []]
    assert members(min_share=0.2) == [[0, 1, 2, 3, 4], [2, 3, 4], []]  # 4 has exactly a fifth.
    assert members(min_share=1) == [[0, 1, 2, 4], [2, 3], []]  # 2 has two top topics.
    assert members(min_share=1, min_importance=0.1) == [[0, 1, 2, 3, 4], [2, 3, 4], []]
    assert members(top_nodes=2) == [[0, 2], [2, 3], []]


def test_no_arcs():
    result = tap_core.influence(sparse.csr_array((3, 3)), np.ones(3))
    assert len(result.mu) == 0
    assert result.own_mu.tolist() == [[1], [1], [1]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((-ARCS, IMPORTANCE), r"adjacency\[1, 0\] is -1"),
        ((ARCS, [1, 1, np.nan, 1, 1]), r"importance\[2, 0\] is nan"),
        ((ARCS, [1, np.inf, 1, 1, 1]), r"importance\[1, 0\] is inf"),
        ((ARCS, IMPORTANCE.T), "a row for each of the 5 nodes"),
        ((ARCS[:2], IMPORTANCE), "must be square"),
        ((ARCS, IMPORTANCE, 5), "between 0 and 1"),
        ((ARCS, IMPORTANCE, 0.05, 0), "at least 1 worker"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        tap_core.influence(*arguments)


def test_a_script_needs_no_main_guard(save):
    script = save(
        "import numpy, tap_core\n"
        "print(len(tap_core.influence(1 - numpy.eye(3), numpy.ones((3, 4)), workers=2).mu))\n",
        "script.py",
    )
    assert subprocess.check_output([sys.executable, script], text=True) == "24\n"
