import networkx as nx
import numpy as np
import pytest

from tap_core.errors import InputError
from tap_core.generator import generate
from tap_core.readers import read_edges, read_topics


def links(edges):
    ends = zip(edges.ids.gather(edges.follower), edges.ids.gather(edges.influencer), strict=True)
    return dict(zip(map(tuple if edges.directed else frozenset, ends), edges.weight, strict=True))


def degrees(edges):
    return np.bincount(np.r_[edges.follower, edges.influencer], minlength=len(edges.ids))


@pytest.fixture(scope="module", params=[False, True], ids=["undirected", "directed"])
def network(request):
    return generate(5000, 15000, 12, directed=request.param)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("nodes", "edges", "topics"),
    [(2, 1, 1), (2, 1, 2), (5, 10, 5), (30, 435, 2), (100, 3, 4), (100, 100, 50), (600, 1800, 6)],
)
def test_counts_are_exact(nodes, edges, topics, directed):
    made = generate(nodes, edges, topics, directed=directed)
    assert made.edges.ids.to_list() == [str(k) for k in range(nodes)]
    assert len(links(made.edges)) == len(made.edges.weight) == edges
    assert (made.edges.follower != made.edges.influencer).all()
    assert made.topics.importance.shape == (nodes, topics) == (nodes, len({*made.topics.labels}))
    assert made.edges.weight.min() >= 1
    assert made.topics.importance.data.min() > 0
    assert edges < nodes or degrees(made.edges).min() > 0


@pytest.mark.parametrize("counts", [(1, 1, 1), (4, 7, 1), (4, 0, 1), (4, 3, 5), (4, 3, 0)])
def test_impossible_counts_are_refused(counts):
    with pytest.raises(InputError, match="nodes can have"):
        generate(*counts, directed=False)


def test_the_seed_decides_everything(tmp_path):
    def files(seed, folder):
        made = generate(200, 600, 4, directed=False, seed=seed)
        return [path.read_text() for path in made.write(tmp_path / folder)]

    assert files(1, "a") == files(1, "b") != files(2, "c")


def test_degrees_are_heavy_tailed(network):
    degree = degrees(network.edges)
    assert degree.max() > 15 * np.median(degree)
    assert np.sort(degree)[-50:].sum() > 0.08 * degree.sum()


def test_co_authors_form_cliques():
    edges = generate(2000, 6000, 6, directed=False).edges
    graph = nx.Graph(zip(edges.follower, edges.influencer, strict=True))
    assert nx.average_clustering(graph) > 0.3
    assert max(map(len, nx.find_cliques(graph))) >= 6


def test_topics_follow_communities_and_ids_do_not(network):
    importance = network.topics.importance.toarray()
    shares = importance / importance.sum(axis=1, keepdims=True)
    community = network.community
    assert (shares >= 0.05).sum(axis=1).min() >= 3
    assert (importance.argmax(axis=1) == community).all()
    inside = community[network.edges.follower] == community[network.edges.influencer]
    assert 0.5 < inside.mean() <= 0.65
    assert (community[1:] == community[:-1]).mean() < 0.12


def test_importance_grows_with_activity_and_peaks_at_the_planted(network):
    importance, degree = network.topics.importance.toarray(), degrees(network.edges)
    assert np.corrcoef(importance.sum(axis=1), degree)[0, 1] > 0.8
    for topic, planted in enumerate(network.planted):
        assert np.argsort(-importance[:, topic])[:3].tolist() == planted.tolist()
        assert degree[planted].min() > 4 * np.median(degree)


def test_a_small_network_has_names_and_subjects(network):
    topics = generate(600, 1800, 6, directed=False).topics
    assert topics.names.n_unique() == 600
    assert topics.names.str.contains("^[A-Z][a-z]+ [A-Z][a-z]+$").all()
    assert topics.labels[:2] == ["data mining", "machine learning"]
    assert network.topics.names is None


@pytest.mark.parametrize("directed", [False, True])
def test_written_files_are_read_back_with_no_options(tmp_path, directed):
    made = generate(300, 900, 20, directed=directed)
    edge_file, topic_file = made.write(tmp_path)
    edges, _ = read_edges([edge_file])
    topics, _ = read_topics(topic_file, edges.ids)
    assert (edges.directed, links(edges)) == (directed, links(made.edges))
    rows = topics.ids.cast(int).to_numpy()
    assert topics.labels == made.topics.labels
    assert topics.names.to_list() == made.topics.names.gather(rows).to_list()
    assert (topics.importance.toarray() == made.topics.importance.toarray()[rows]).all()
