"""Graphs of the user's own. The people are invented."""

import pytest

from tap_core.errors import InputError
from tap_core.progress import Progress
from tap_server.answers import lookup, neighbours, topics
from tap_server.errors import ConflictError
from tap_server.pipeline import attaching, runner
from tap_server.pipeline.options import Options
from tap_server.pipeline.stages import Stages
from tap_server.store import view
from tap_server.store.attachment import Attachment, quote

# The directed example of docs/model.md, on two labels with a key each.
GRAPH = """
CREATE (n0:Own:Writer {email: 'a@example.org', name: 'Amber Heron', mix: [0.6, 0], id: 9}),
       (n1:Own:Writer {email: '007', name: 'Zoë Wren', mix: [0.3, 0], field: 'trees'}),
       (n2:Own:Film {number: 7, title: 'Coral Finch', mix: [0.5, 0.5], field: ['trees', 'seas']}),
       (n3:Own:Film {number: 3, title: 'Dusky Lark', mix: [0.2, 0.6], papers: ['many']}),
       (n4:Own:Writer {email: 'e@example.org', mix: [0.4, 0.1], field: 'trees'}),
       (keyless:Own:Writer {name: 'No Key'}), (outside:Own:Shop {email: 'shop'}),
       (n1)-[:KNOWS]->(n0), (n2)-[:KNOWS {w: 1}]->(n1), (n2)-[:LIKES {w: 2}]->(n1),
       (n2)-[:LIKES {w: 2.0}]->(n4), (n3)-[:KNOWS {w: 1}]->(n1), (n2)-[:KNOWS {w: 5}]->(n2),
       (n2)-[:KNOWS {w: 9}]->(keyless), (n2)-[:KNOWS {w: 9}]->(outside), (n4)-[:LIKES {w: 0}]->(n0),
       (n0)-[:INFLUENCES {topic: 0, mu: 0.1, run: 1}]->(n3), (n0)-[:HAS_TOPIC]->(outside)
"""
USUAL = {
    "labels": ("Writer", "Film"),
    "keys": ("email", "number"),
    "relationships": ("KNOWS", "LIKES"),
    "weight": "w",
    "topics": "mix",
}


def contents(store):
    query = """
        MATCH (node:Own) RETURN elementId(node), labels(node), properties(node),
          COLLECT { MATCH (node)-[r]-() RETURN [elementId(r), properties(r)] ORDER BY elementId(r) }
        ORDER BY elementId(node)"""
    indexes = store.rows("SHOW INDEXES YIELD name WHERE name =~ 'own.*|tap_[0-9a-f]{12}'")
    return store.rows(query), sorted(indexes)


@pytest.fixture
def own(store, scratch):
    def attach(progress=None, directed=True, **asked):
        network, survey = attaching.plan(store, scratch.name, Attachment(**USUAL | asked), directed)
        runner.attach(store, network, Options(), Stages(progress or Progress()))
        return survey

    def influencers(node, topic="0"):
        found = scratch.ask(lambda seen: neighbours.influencers(seen, node, topic, 10))
        return {each["name"]: round(each["mu"], 2) for each in found["influencers"]}

    store.rows(GRAPH)
    scratch.attach, scratch.influencers = attach, influencers
    scratch.ask = lambda question: view.read(store, scratch.name, question)
    yield scratch
    if scratch.network():
        scratch.drop()
    store.rows("MATCH (node:Own) DETACH DELETE node")


def test_a_graph_is_analysed_in_place_and_left_as_it_was(store, own, tap, save):
    store.rows("CREATE CONSTRAINT own_email FOR (node:Writer) REQUIRE node.email IS UNIQUE")
    before = contents(store)
    command = ["attach", own.name, "--label", "Writer", "--key", "email", "--label", "Film"]
    command += ["--key", "number", "--relationship", "KNOWS", "--relationship", "LIKES"]
    command += ["--directed", "--weight", "w", "--topics-property", "mix"]
    assert "full-text index" in tap(*command, "--dry-run").stdout
    assert contents(store) == before
    survey = tap.json(*command)["attached"]
    assert (survey["nodes"], survey["links"]) == (5, 6)
    assert "1 :Writer nodes have no email" in survey["notes"][0]

    expected = {"Zoë Wren": round(9 / 17, 2), "e@example.org": round(8 / 17, 2)}
    assert own.influencers("7") == own.influencers("coral finch") == expected
    assert own.influencers("007") == {"Amber Heron": 0.33}
    assert own.ask(lambda seen: topics.leaders(seen, "0", 1))["leaders"][0]["id"] == "007"
    assert own.ask(lambda seen: lookup.search(seen, "zoe", 1))["nodes"][0]["id"] == "007"
    assert "\n007,7,0,0.529" in tap("export", "-n", own.name, "--out", "-").stdout
    assert "Zoë Wren" in tap("path", "a@example.org", "7", "-t", "0", "-n", own.name).stdout
    with pytest.raises(InputError, match="a graph of your own"):
        own.load("a b\n", directed=True, replace=True)

    own.analyze()
    own.drop()
    assert contents(store) == before
    store.rows("DROP CONSTRAINT own_email")


def test_changes_to_the_graph_show_and_are_read_by_the_next_run(store, own):
    own.attach()
    assert not own.network().stale
    store.rows("MATCH (node:Own {email: 'e@example.org'}) REMOVE node:Writer")
    assert own.network().stale
    assert own.ask(lambda seen: topics.graph(seen, "0", 10))["arcs"]
    own.analyze()
    assert own.influencers("7") == {"Zoë Wren": 1}
    assert not own.network().stale
    assert not store.value("RETURN EXISTS { (:Own {email: 'e@example.org'})-[:INFLUENCES]-() }")


def test_weights_that_were_taken_away_are_not_used_again(store, own):
    own.attach()
    store.rows("MATCH (node:Own) SET node.mix = node.field")
    own.analyze()
    assert sorted(own.model().labels) == ["seas", "trees"]


def test_a_node_deleted_during_a_run_fails_it(store, own):
    class Meddling(Progress):
        def start(self, stage, total=None):
            if stage == "Solving":
                store.rows("MATCH (node:Own {number: 3}) SET node.number = 4")

    own.attach()
    run = own.network().run
    with pytest.raises(ConflictError, match="during the run, such as '3'"):
        own.attach(Meddling())
    assert store.value("MATCH (:Own)-[r:INFLUENCES]->() RETURN max(r.run)") == run


def test_the_users_own_influences_may_be_the_links(own):
    for _ in range(2):
        survey = own.attach(relationships=("INFLUENCES",), reverse=True, weight=None, topics=None)
        assert (survey["links"], survey["example"]) == (1, "Amber Heron may influence Dusky Lark")
    assert own.influencers("3") == {"Amber Heron": 1}


def test_topics_come_from_categories_or_text(store, own):
    own.attach(topics="field", directed=False)
    assert {topic["label"] for topic in own.model().topics} == {"trees", "seas"}
    store.rows("MATCH (node:Own {number: 7}) SET node.field = 'skies; trees'")
    own.analyze()
    assert {topic["label"] for topic in own.model().topics} == {"trees", "skies"}
    store.rows("MATCH (node:Own) SET node.about = 'forest canopy timber'")
    store.rows("MATCH (node:Own:Film) SET node.about = ['ocean tides', 'coral reefs']")
    own.attach(topics=None, texts=("about",))
    assert "ocean" in " ".join(word for topic in own.model().topics for word in topic["words"])


def test_any_text_may_name_a_label_a_type_or_a_property(store, own):
    odd = "a` \\u0060) '\"$ties `$label` node.id\n"
    rename = """MATCH (a:Own:Writer)-[:KNOWS]->(b:Writer) CREATE (a)-[:$($odd)]->(b)
        WITH a, b UNWIND [a, b] AS node SET node:$($odd), node[$odd] = node.name"""
    store.rows(rename, odd=odd)
    assert store.value(f"MATCH (node:{quote(odd)}) RETURN count(node)") == 2
    own.attach(labels=(odd, "Film"), keys=(odd, "number"), relationships=(odd,), weight=None)
    assert own.influencers("Zoë Wren") == {"Amber Heron": 1}
    assert own.ask(lambda seen: topics.leaders(seen, "0", 1))["leaders"][0]["kind"] == odd


@pytest.mark.parametrize(
    ("change", "asked", "message"),
    [
        ("SET node.number = '007'", {}, "several share '007'"),
        ("", {"labels": ("writer", "Film")}, "no label called 'writer'. Did you mean 'Writer'"),
        ("", {"keys": ("mail", "number")}, "Did you mean 'email'"),
        ("", {"relationships": ("HAS_TOPIC",)}, "No HAS_TOPIC relationship joins"),
        ("", {"weight": "strength"}, "None of these relationships has the property"),
        ("MATCH (node)-[r:KNOWS]->() SET r.w = '2'", {}, "w is negative, infinite or no number"),
        ("SET node.mix = [1]", {}, "Every list needs one for each topic"),
        ("SET node.mix = [1, -1]", {}, "negative or not finite"),
        ("SET node.mix = 'trees'", {}, "those of '3' are not"),
    ],
    ids=range(9),
)
def test_what_cannot_be_attached_is_refused_untouched(store, own, change, asked, message):
    store.rows(f"MATCH (node:Own {{number: 3}}) {change} RETURN 1")
    before = contents(store)
    with pytest.raises(InputError, match=message):
        own.attach(**asked)
    assert (contents(store), own.network()) == (before, None)
