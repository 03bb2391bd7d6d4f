"""What the server works out for the page: the Cypher that it offers, and the topic map."""

import json
from typing import get_args

import numpy as np
import pytest

from tap_server.answers import neighbours, queries, topic_map, topics
from tap_server.answers.cypher import cypher
from tap_server.store import view


@pytest.fixture
def at(store, example):
    return view.read(store, example, lambda found: found)


@pytest.fixture
def rows(store, at):
    """The rows of a view's query, with an id in the place of each node."""
    offered = {each["view"]: each["query"] for each in queries.queries(at)["views"]}

    def rows(name, *columns, **parameters):
        found = cypher(store, offered[name], {"network": at.network.name, **parameters})
        assert found["rows"]
        return [
            tuple(_plain(row[found["columns"].index(column)]) for column in columns)
            for row in found["rows"]
        ]

    return rows


def _plain(value):
    if isinstance(value, dict):
        return value["properties"]["id"] if "labels" in value else [*map(_plain, value["nodes"])]
    return round(value, 9) if isinstance(value, float) else value


def picked(entries, *keys):
    return [tuple(_plain(entry[key]) for key in keys) for entry in entries]


def ties(at, node, topic):
    up = neighbours.influencers(at, node, topic, 10)["influencers"]
    down = neighbours.followers(at, node, topic, 10)["followers"]
    return {(other, node, mu) for other, mu in picked(up, "id", "mu")} | {
        (node, other, mu) for other, mu in picked(down, "id", "mu")
    }


ARC = "influencer", "follower", "mu"


def test_every_query_has_a_test():
    assert all(f"test_{name}" in globals() for name in get_args(queries.ViewName))


def test_topics(rows, at):
    keys = "id", "label", "words", "nodes", "influences"
    assert rows("topics", *keys) == picked(topics.topics(at)["topics"], *keys)


def test_leaders(rows, at):
    keys = "id", "name", "score", "followers"
    leaders = topics.leaders(at, "0", 2)["leaders"]
    assert rows("leaders", *keys, topic=0, limit=2) == picked(leaders, *keys)


@pytest.mark.parametrize(("limit", "least"), [(2, 0), (200, 0), (3, 0.5)])
def test_graph(rows, at, limit, least):
    arcs = [arc for arc in topics.graph(at, "0", limit)["arcs"] if arc["mu"] >= least]
    assert rows("graph", *ARC, topic=0, limit=limit, least=least) == picked(arcs, *ARC)


def test_neighbours(rows, at):
    assert {*rows("neighbours", *ARC, node="1", topic=0)} == ties(at, "1", "0")


def test_neighbours_over_topics(rows, at):
    assert {*rows("neighbours_over_topics", *ARC, node="2")} == ties(at, "2", None)


def test_comparison(rows, at):
    expected = {(z, *tie) for z in (0, 1) for tie in ties(at, "2", str(z))}
    assert {*rows("comparison", "topic", *ARC, node="2", topics=[0, 1])} == expected


def test_interests(rows):
    assert rows("interests", "label", "share", node="3") == [
        ("databases", pytest.approx(0.75)),
        ("graph mining", pytest.approx(0.25)),
    ]


def test_evidence(rows, at):
    [tie] = [t for t in neighbours.influencers(at, "2", None, 9)["influencers"] if t["id"] == "4"]
    keys = "id", "mu", "share"
    assert rows("evidence", *keys, influencer="4", follower="2") == picked(tie["topics"], *keys)


@pytest.mark.parametrize("topic", [0, None])
def test_paths(rows, topic):
    assert rows("paths", "path", start="0", end="4", topic=topic) == [(["0", "1", "2", "4"],)]


def test_links(rows):
    assert sorted(rows("links", "other", nodes=["2"])) == [("1",), ("4",)]


def test_the_examples_are_reworded_for_the_network(store, at):
    examples = queries.queries(at)["examples"]
    answers = [cypher(store, example["query"], {})["rows"] for example in examples]
    assert examples[0]["title"] == "Who influences Zoë Wren on topic 0?"
    assert [row[0] for row in answers[0]] == ["Amber Heron"]
    assert not any("demo" in example["query"] for example in examples)


def test_json_is_a_safe_cypher_literal(store):
    """The page and the examples both rely on it."""
    texts = ["a\"b'c`", "\\", r"\u0022", r"\\u005C", "\n\x01 // é😀"]
    query = f"RETURN {json.dumps(texts, ensure_ascii=False)}"
    assert cypher(store, query, {})["rows"] == [[texts]]


def test_the_map_has_every_topic(at):
    first, second = topic_map.topic_map(at)["topics"]
    assert (first["id"], first["x"], second["id"], second["x"]) == (0, -1, 1, 1)


@pytest.mark.parametrize("seed", range(3))
def test_like_topics_are_near_and_of_one_family(seed):
    rng = np.random.default_rng(seed)
    group = rng.permutation(np.repeat([0, 1, 2], [12, 8, 5]))
    together = group[:, None] == group
    similar = topic_map.similarity(rng.random(together.shape) * np.where(together, 1, 0.05))
    assert topic_map.families(similar).tolist() == group.tolist()
    places = topic_map.positions(similar)
    distances = np.linalg.norm(places[:, None] - places, axis=2) + np.diag([np.inf] * len(group))
    assert group[distances.argmin(axis=1)].tolist() == group.tolist()


@pytest.mark.parametrize("count", [1, 2, 3, 20])
def test_unrelated_topics_still_get_places(count):
    similar = topic_map.similarity(np.eye(count))
    places = topic_map.positions(similar)
    assert np.abs(places).max() <= 1
    assert len(np.unique(places.round(3), axis=0)) == count
    assert topic_map.families(similar).max() < 7
