"""Paths, chains, periods and the test of prediction, on arrays alone."""

import itertools
import math

import networkx
import numpy as np
import polars as pl
import pytest
from scipy import sparse, stats

import tap_core
from tap_core.bibliography import PAPERS, Bibliography
from tap_core.network import TopicTable
from tap_core.prediction import areas_under_curve
from tap_core.strong_ties import LONGEST_WITH_RIVALS, Ties


def near(value):
    return pytest.approx(value, abs=3e-4)


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize(("count", "many_arcs"), [(6, 1000), (1, 0), (2, 0), (6, 0)])
def test_paths_are_networkx_s_shortest_simple_ones(directed, count, many_arcs, monkeypatch):
    monkeypatch.setattr("tap_core.strong_ties.MANY_ARCS", many_arcs)
    for seed in range(40):
        rng = np.random.default_rng(seed)
        arcs = networkx.gnm_random_graph(25, rng.integers(15, 90), seed, directed=True)
        mu = rng.choice([1, 0.5, 0.01]) ** rng.random(len(arcs.edges))
        ties = Ties.of(*np.array(arcs.edges).T, mu, 25)
        graph = networkx.empty_graph(25, networkx.DiGraph if directed else networkx.Graph)
        for k in np.argsort(mu):  # The stronger of two ways comes last, and stays.
            graph.add_edge(*list(arcs.edges)[k], cost=-math.log(mu[k] / 2))

        def strength(nodes, graph=graph):
            return pytest.approx(2 * math.exp(-networkx.path_weight(graph, nodes, "cost")), 1e-5)

        found = ties.paths(0, 1, count, directed)
        connected = networkx.has_path(graph, 0, 1)
        best = networkx.shortest_simple_paths(graph, 0, 1, "cost") if connected else []
        assert [path.strength for path in found] == [*map(strength, itertools.islice(best, count))]
        assert len({tuple(path.nodes) for path in found}) == len(found)
        for nodes, value in found:
            assert (nodes[0], nodes[-1], len(set(nodes))) == (0, 1, len(nodes))
            assert value == strength(nodes)


def test_a_very_long_path_is_found_and_comes_alone():
    n = 4 * LONGEST_WITH_RIVALS + 1
    ring = Ties.of(np.arange(n), (np.arange(n) + 1) % n, np.ones(n), n)
    assert [path.nodes for path in ring.paths(0, n // 2, 3)] == [[*range(n // 2 + 1)]]


@pytest.fixture(scope="module", params=[np.array, sparse.csr_array])
def result(request):
    """The directed example of docs/model.md: a → b → c ← e, and b → d."""
    graph = networkx.empty_graph("abcdef", networkx.DiGraph)
    graph.add_weighted_edges_from([("b", "a", 1), ("c", "b", 3), ("c", "e", 2), ("d", "b", 1)])
    importance = [[0.6, 0], [0.3, 0], [0.5, 0.5], [0.2, 0.6], [0.4, 0.1], [1, 0]]
    return tap_core.influence(graph, request.param(importance))


def test_a_result_answers_by_node(result):
    assert result.paths("a", "e") == [([*"abce"], near(1 / 3 * 9 / 17 * 8 / 17 / 4))]
    assert result.paths("a", "e", directed=True) == result.paths("a", "f") == []
    assert result.leaders(limit=2) == [("b", near(1 + 9 / 17)), ("e", near(8 / 17))]
    assert result.leaders(by="representative")[0] == ("b", near((2 / 3 + 1 + 9 / 17) / 6))
    assert result.compare("e") == {0: [("c", near(8 / 17))], 1: [("c", 1)]}
    assert [node for node, _ in result.compare("c", [0], influencers=True)[0]] == ["b", "e"]
    with pytest.raises(ValueError, match="no node 'z'"):
        result.paths("a", "z")
    with pytest.raises(ValueError, match="0 to 1"):
        result.leaders(2)


def test_a_subgraph_keeps_its_strongest_chains_whole(result):
    def arcs(*arguments, **options):
        return [s + t for s, t, _ in result.subgraph(*arguments, **options)]

    assert arcs("a", depth=1) == ["ab"]
    assert arcs("a") == ["ab", "bd", "bc"]
    assert arcs("a", limit=2) == ["ab", "bd"]
    assert arcs("b", limit=2) == ["bd", "ab"]


@pytest.fixture(scope="module")
def bibliography():
    """ann writes on topic 0 and later on topic 1, and cy cites her."""
    papers = [
        {"id": "p0", "year": 2000, "authors": ["ann", "bo"], "references": []},
        {"id": "p1", "year": 2001, "authors": ["ann"], "references": ["p0"]},
        {"id": "p2", "year": 2010, "authors": ["ann", "cy"], "references": ["p0"]},
        {"id": "p3", "year": 2011, "authors": ["cy"], "references": ["p0", "p2"]},
        {"id": "p4", "year": None, "authors": ["bo", "cy"], "references": []},
    ]
    people = pl.DataFrame({"id": ["ann", "bo", "cy"], "name": ["Ann", "Bo", "Cy"]})
    return Bibliography(pl.DataFrame([p | {"stub": False} for p in papers], PAPERS), people)


def during(bibliography, graph, first, last):
    def table(nodes, rows):
        return TopicTable(nodes["id"], ["x", "y"], sparse.csr_array(np.array(rows, float)))

    papers = table(bibliography.papers, [[1, 0], [1, 0], [0, 1], [0, 1], [1, 0]])
    people = table(bibliography.people, [[2 / 3, 1 / 3], [1, 0], [1 / 3, 2 / 3]])
    nodes = papers if graph == "citation" else people
    return tap_core.History(bibliography, graph, nodes, papers).during(first, last)


def test_a_person_s_importance_follows_the_papers_of_the_period(bibliography):
    early, late, whole = (
        during(bibliography, "coauthor", *years)
        for years in [(2000, 2005), (2006, 2011), (2000, 2011)]
    )
    assert early.nodes.rows() == [("ann", "Ann", 2), ("bo", "Bo", 1)]
    assert early.importance.toarray() == pytest.approx(np.array([[2, 0], [1, 0]]), abs=0.01)
    assert late.importance.toarray() == pytest.approx(np.array([[0, 1], [0, 2]]), abs=0.01)
    assert late.arcs.toarray().tolist() == [[0, 0.1], [1, 0]]  # ann stays the senior.
    assert whole.nodes["papers"].to_list() == [3, 2, 3]  # With the paper that has no year.


def test_a_period_takes_in_the_older_papers_that_it_cites(bibliography):
    papers = during(bibliography, "citation", 2011, 2011)
    assert papers.nodes["id"].to_list() == ["p0", "p2", "p3"]
    assert papers.links.toarray().tolist() == [[0, 0, 0], [0, 0, 0], [1, 1, 0]]
    people = during(bibliography, "author-citation", 2011, 2011)
    assert people.links.toarray()[2].tolist() == [0.5, 0.5, 0]


def test_the_papers_behind_a_link(bibliography):
    joint, citing = (tap_core.PaperTrail(bibliography, g) for g in ("coauthor", "author-citation"))
    assert joint.between("ann", "cy") == {2: []}
    assert citing.between("ann", "cy") == {3: [0]}  # Not p2, which they wrote together.
    assert citing.between("cy", "ann") == citing.between("ann", "nobody") == {}
    assert (joint.is_junior("cy", "ann"), joint.is_junior("ann", "cy")) == (True, False)


def test_areas_are_mann_and_whitney_s():
    rng = np.random.default_rng(0)
    arcs = pl.DataFrame(
        list(itertools.product(range(2), range(20), range(5))),
        ["topic", "follower", "influencer"],
        orient="row",
    )
    score, cited = rng.integers(0, 4, (40, 5)), rng.random((40, 5)) < 0.3
    expected = [
        stats.mannwhitneyu(row[hit], row[~hit]).statistic / (hit.sum() * (~hit).sum())
        for row, hit in zip(score, cited, strict=True)
        if 0 < hit.sum() < 5
    ]
    found = areas_under_curve(arcs.with_columns(score=score.ravel()), arcs.filter(cited.ravel()))
    assert found["score"].to_list() == pytest.approx(expected)
