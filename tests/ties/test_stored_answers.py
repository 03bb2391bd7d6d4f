"""What the answers work out from the stored run, rather than ask Neo4j for."""

from functools import partial

import pytest

from tap_core.progress import Progress
from tap_server.answers import lookup, neighbours, peers, topics
from tap_server.answers.paths import paths
from tap_server.pipeline import attaching, runner
from tap_server.pipeline.options import Options
from tap_server.pipeline.stages import Stages
from tap_server.store import networks, view
from tap_server.store.attachment import Attachment
from tap_server.store.read_ahead import ahead
from tests.generated_papers import json_lines


@pytest.mark.parametrize("network", ["dated", "dated_citation"], ids=["uncut", "cut"])
@pytest.mark.parametrize("side", ["influencers", "followers"])
def test_every_page_gives_the_same_total(store, dated, network, side):
    seen = view.View(store, network)
    [leader] = topics.leaders(seen, "0", 1)["leaders"]
    for topic in None, "0":
        page = partial(getattr(neighbours, side), seen, leader["id"], topic)
        count = len(page(1000)[side])
        assert {page(1, offset)["total"] for offset in range(count + 3)} == {count}


def test_reads_that_overlap_come_in_order():
    assert list(ahead(abs, range(0, -50, -1))) == list(range(50))


def test_a_name_comes_with_its_numbered_namesakes(store, analyze, save):
    names = ["Zoë Wren", "Zoë Wren 0001", "Zoë Wren 0002", "Zoë Wren 0002", "Zoë Wrenfield"]
    papers = [{"title": f"Nests {k}", "authors": [name, "Rook"]} for k, name in enumerate(names)]
    seen = view.View(store, analyze("wrens", [save(json_lines(papers), "papers.jsonl")]))
    for answer in partial(neighbours.influencers, topic=None, limit=1), peers.interests:
        found = answer(seen, "Zoë Wren")
        assert [each["name"] for each in found["namesakes"]] == ["Zoë Wren 0002", "Zoë Wren 0001"]
        assert "namesakes" not in answer(seen, found["node"]["id"])
    assert lookup.search(seen, "Zoë Wren 0002", 1)["nodes"][0]["papers"] == 2


@pytest.fixture
def square(store):
    """A graph of a user's own, in which a reaches d by way of b or of c."""
    store.rows("""
        UNWIND ['a', 'b', 'c', 'd'] AS key CREATE (node:Corner {key: key, mix: [1.0, 2.0]})
        WITH collect(node) AS nodes
        UNWIND [[0, 1], [1, 3], [0, 2], [2, 3]] AS ends
        WITH nodes[ends[0]] AS one, nodes[ends[1]] AS other CREATE (one)-[:SIDE]->(other)""")
    graph = Attachment(("Corner",), ("key",), ("SIDE",), topics="mix")
    network = attaching.plan(store, "square", graph, False)[0]
    runner.attach(store, network, Options(), Stages(Progress()))
    yield view.View(store, "square")
    runner.drop(store, networks.get(store, "square"), Stages(Progress()))
    store.rows("MATCH (node:Corner) DETACH DELETE node")


def test_a_deleted_node_leaves_the_answers_that_were_cached(store, square):
    def shown():
        routes = [paths(square, "a", "d", topic, 3)["paths"] for topic in (None, "0")]
        lists = [[node for path in found for node in path["nodes"]] for found in routes]
        lists += [
            peers.similar(square, "a")["similar"],
            topics.topics(square)["topics"][0]["leaders"],
        ]
        return [{node["id"] for node in nodes} & {"b", "c"} for nodes in lists]

    assert shown() == [{"b", "c"}] * 4
    store.rows("MATCH (node:Corner {key: 'b'}) DETACH DELETE node")
    assert shown() == [{"c"}] * 4
