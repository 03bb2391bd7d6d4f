"""The three walks, held to igraph."""

import doctest
from types import SimpleNamespace

import igraph
import numpy as np
import pytest
from scipy import sparse

import tap_core.pagerank
from tap_core.errors import InputError
from tap_core.pagerank import pagerank, pri, tpri


def by_igraph(nodes, follower, influencer, weight, restart=None):
    graph = igraph.Graph(nodes, np.stack([follower, influencer], axis=1).tolist(), directed=True)
    reset = None if restart is None else restart.tolist()
    return graph.personalized_pagerank(damping=0.85, reset=reset, weights=weight.tolist())


def random_influences(seed, nodes, topics):
    """With dead ends, loops, repeated arcs and nodes that have none."""
    rng = np.random.default_rng(seed)
    arcs = rng.integers(1, 4 * nodes * topics)
    return SimpleNamespace(
        influencer=rng.zipf(1.5, arcs) % nodes,
        follower=rng.integers(nodes, size=arcs),
        topic=rng.integers(topics, size=arcs),
        mu=rng.random(arcs).astype(np.float32),
    )


@pytest.mark.parametrize(("seed", "nodes"), list(enumerate([1, 2, 5, 40, 40, 700])))
def test_walks_agree_with_igraph(seed, nodes):
    arcs = random_influences(seed, nodes, 3)
    expected = by_igraph(nodes, arcs.follower, arcs.influencer, arcs.mu)
    matrix = sparse.coo_array((arcs.mu, (arcs.follower, arcs.influencer)), (nodes, nodes))
    assert pagerank(matrix) == pytest.approx(expected, abs=1e-6)
    assert pri(arcs, nodes) == pytest.approx(expected, abs=1e-6)

    importance = np.random.default_rng(seed).integers(0, 3, (nodes, 3))
    importance[0] = 1
    for topic, ranks in enumerate(tpri(arcs, importance).toarray()):
        on = arcs.topic == topic
        walk = arcs.follower[on], arcs.influencer[on], arcs.mu[on], importance[:, topic]
        assert ranks == pytest.approx(by_igraph(nodes, *walk), abs=1e-6)


def test_rank_flows_to_the_influencer_and_an_empty_topic_has_none():
    star = SimpleNamespace(
        influencer=np.array([0, 0]), follower=np.array([1, 2]), topic=np.zeros(2), mu=np.ones(2)
    )
    led, empty = tpri(star, [[1, 0]] * 3).toarray()
    assert led == pytest.approx(np.array([2.7, 1, 1]) / 4.7)
    assert not empty.any()


@pytest.mark.parametrize("matrix", [[[0, 1]], [[0, np.nan], [1, 0]], [[0, -1], [1, 0]]])
def test_a_bad_matrix_is_refused(matrix):
    with pytest.raises(InputError):
        pagerank(matrix)


def test_influences_beyond_the_nodes_or_topics_are_refused():
    arcs = random_influences(0, 40, 3)
    with pytest.raises(InputError, match="two of the 5 nodes"):
        pri(arcs, 5)
    with pytest.raises(InputError, match="other topics"):
        tpri(arcs, np.ones((40, 2)))


def test_the_examples_run():
    assert doctest.testmod(tap_core.pagerank) == (0, 1)
