"""Each query in cypher/examples, against the same question put to an export of the demo."""

from collections import Counter
from itertools import combinations
from pathlib import Path

import networkx
import polars as pl
import pytest

from tap_core.generator import generate
from tap_server import notebook
from tap_server.answers import topics
from tap_server.answers.cypher import cypher
from tap_server.store import view

EXAMPLES = Path(__file__).parents[2] / "cypher" / "examples"
PERSON = "Lunar Flamingo"


@pytest.fixture(scope="module")
def influences(tap):
    assert "generated" in tap("demo", "--no-serve").stdout
    return pl.read_csv(tap("export", "-n", "demo", "--out", "-").stdout.encode())


@pytest.fixture
def on_topic(influences):
    return influences.filter(topic=0)


@pytest.fixture
def leaders(store, influences):
    return lambda z: view.read(store, "demo", lambda at: topics.leaders(at, str(z), 10))["leaders"]


@pytest.fixture
def rows(request, store, influences):
    """The rows of the example that the test is named after."""
    [path] = EXAMPLES.glob(f"??-{request.node.name.removeprefix('test_').replace('_', '-')}.cypher")
    found = cypher(store, path.read_text(), {})["rows"]
    assert found
    return found


def test_every_example_has_a_test():
    assert all(
        f"test_{path.stem[3:].replace('-', '_')}" in globals() for path in EXAMPLES.iterdir()
    )


def test_influencers(rows, on_topic):
    expected = on_topic.filter(follower_name=PERSON).select(
        "influencer_name", pl.col("influencer").cast(str), "mu"
    )
    assert rows == [list(row) for row in expected.rows()]


def test_followers_by_topic(rows, influences):
    expected = Counter(influences.filter(influencer_name=PERSON)["topic_label"])
    assert {topic: count for topic, count, _ in rows} == expected


def test_leaders(rows, leaders):
    assert rows == [[each["name"], each["score"], each["followers"]] for each in leaders(0)]


def test_leaders_of_several_topics(rows, leaders):
    counts = Counter(each["name"] for z in range(6) for each in leaders(z))
    assert {name: len(led) for name, led in rows} == {k: n for k, n in counts.items() if n > 1}


def test_independents(rows, on_topic):
    for name, own_mu, candidates in rows:
        mu = on_topic.filter(follower_name=name)["mu"]
        assert (candidates, own_mu) == (len(mu), pytest.approx(1 - mu.max(), abs=1e-5))


def test_one_sided_ties(rows, on_topic):
    mu = {(s, t): mu for s, t, mu in on_topic["influencer_name", "follower_name", "mu"].rows()}
    candidates = Counter(on_topic["follower_name"])
    gaps = sorted(mu[s, t] - mu[t, s] for s, t in mu if candidates[t] > 1)
    assert [mu[s, t] - mu[t, s] for s, t, _, _ in rows] == gaps[:-11:-1]


def test_roles_reversed(rows, influences):
    strong = influences.filter(pl.col("mu") > 0.5)[
        "influencer_name", "follower_name", "topic"
    ].rows()
    for one, z, other, other_z in rows:
        assert {(one, other, z), (other, one, other_z)} <= set(strong)


def test_reach(rows, on_topic):
    ties = networkx.DiGraph(on_topic.filter(pl.col("mu") > 0.5)["influencer", "follower"].rows())
    reach = [len(networkx.ego_graph(ties, node, 3)) - 1 for node in ties]
    assert [row[2] for row in rows] == sorted(reach)[:-11:-1]


def test_shared_followers(rows, on_topic):
    followers = on_topic.filter(influencer_name=PERSON).select("follower")
    shared = Counter(on_topic.join(followers, on="follower")["influencer_name"])
    del shared[PERSON]
    assert [row[1] for row in rows] == [count for _, count in shared.most_common(10)]


def test_topic_overlap(rows, store):
    made = generate(600, 1800, 6, directed=False).topics
    weight = made.importance.toarray()
    relevant = weight / weight.sum(axis=1, keepdims=True) >= 0.05
    shared = [(relevant[:, y] & relevant[:, z]).sum() for y, z in combinations(range(6), 2)]
    assert [row[2] for row in rows] == sorted(shared)[:-11:-1]


def test_picture(rows, leaders, on_topic):
    first = [each["name"] for each in leaders(0)[:3]]
    expected = on_topic.filter(pl.col("influencer_name").is_in(first), pl.col("mu") > 0.5)
    drawn = [tuple(node["properties"]["name"] for node in path["nodes"]) for [path] in rows]
    assert sorted(drawn) == sorted(expected["influencer_name", "follower_name"].rows())


def test_py2neo(on_topic):
    graph = notebook.graph()
    found = graph.run((EXAMPLES / "01-influencers.cypher").read_text()).data()
    assert [row["mu"] for row in found] == on_topic.filter(follower_name=PERSON)["mu"].to_list()
    picture = graph.run((EXAMPLES / "11-picture.cypher").read_text()).to_subgraph()
    assert picture.types() == {"INFLUENCES"}
