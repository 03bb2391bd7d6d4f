import pytest

from tap_core.errors import InputError
from tap_server.answers import lookup, neighbours, topics
from tap_server.answers.cypher import cypher
from tap_server.errors import AmbiguousError, NotFoundError
from tap_server.store import view


def near(value):
    return pytest.approx(value, abs=3e-4)


@pytest.fixture
def ask(store, example):
    def ask(answer, *arguments, network=example):
        return view.read(store, network, lambda at: answer(at, *arguments))

    return ask


def test_influencers_on_a_topic(ask):
    answer = ask(neighbours.influencers, "2", "0", 10)
    row = {"papers": None, "kind": None, "reverse_mu": None, "tied": False, "sole": False}
    assert answer["influencers"] == [
        {"id": "1", "name": "Zoë Wren", "mu": near(9 / 17), **row},
        {"id": "4", "name": "Slate Plover", "mu": near(8 / 17), **row},
    ]
    assert (answer["own_mu"], answer["representative"]["id"], answer["total"]) == (0, "1", 2)
    later = ask(neighbours.influencers, "2", "0", 1, 1)
    assert ([each["id"] for each in later["influencers"]], later["representative"]["id"]) == (
        ["4"],
        "1",
    )
    own = ask(neighbours.influencers, "1", "0", 10)
    assert (own["own_mu"], own["representative"]["id"]) == (near(2 / 3), "1")


def test_over_all_topics_mu_is_weighted_by_the_followers_shares(ask):
    first, second = ask(neighbours.influencers, "2", None, 10)["influencers"]
    assert (first["id"], first["mu"], second["mu"]) == ("4", near(1 / 2 + 4 / 17), near(4.5 / 17))
    assert [(part["id"], part["share"], part["mu"]) for part in first["topics"]] == [
        (1, 0.5, 1),
        (0, 0.5, near(8 / 17)),
    ]
    followers = ask(neighbours.followers, "1", None, 10)["followers"]
    assert [(each["id"], each["mu"]) for each in followers] == [
        ("2", near(4.5 / 17)),
        ("3", near(1 / 4)),
    ]


@pytest.mark.parametrize(
    ("answer", "node", "topic", "reason"),
    [
        (neighbours.influencers, "1", "1", "not_in_topic"),
        (neighbours.influencers, "0", "0", "no_links"),
        (neighbours.influencers, "5", None, "no_links"),
        (neighbours.influencers, "3", "1", "links_outside_topic"),
        (neighbours.followers, "3", "0", "no_links"),
    ],
)
def test_an_empty_answer_has_a_reason(ask, answer, node, topic, reason):
    found = ask(answer, node, topic, 10)
    assert (found["total"], found["own_mu"] is None, found["reason"]) == (
        0,
        answer is neighbours.influencers,
        reason,
    )
    assert "graph mining" in [each["label"] for each in found["node_topics"]]


def test_reverse_mu_ties_and_cuts(ask, scratch):
    edges = "0 1 2\n0 2 1\n1 2 1\n2 3 3\nx y 1\nx z 1\n"
    scratch.load(edges, "id,m\n0,.8\n1,.3\n2,.5\n3,.2\nx,1\ny,1\nz,1\n", directed=False)
    scratch.analyze()

    def influencers(*arguments):
        return ask(neighbours.influencers, *arguments, network=scratch.name)

    for topic in ("0", None):
        first = influencers("1", topic, 1)["influencers"][0]
        assert (first["id"], first["mu"], first["reverse_mu"]) == ("0", near(0.9091), near(0.2))
    pages = [influencers("x", "0", 1, offset)["influencers"][0] for offset in (0, 1)]
    assert [(each["id"], each["tied"]) for each in pages] == [("y", True), ("z", True)]

    scratch.analyze(min_mu=0.95)
    cut = influencers("1", "0", 5)
    assert (cut["reason"], cut["representative"]) == ("below_cut", None)


def test_leaders_and_graph(ask):
    leaders = ask(topics.leaders, "0", 2, 1)
    assert leaders["total"] == 3
    assert [(each["id"], each["score"]) for each in leaders["leaders"]] == [
        ("4", near(8 / 17)),
        ("0", near(1 / 3)),
    ]
    graph = ask(topics.graph, "0", 3)
    assert (graph["total_nodes"], graph["total_arcs"]) == (6, 4)
    assert [(arc["influencer"], arc["follower"], arc["sole"]) for arc in graph["arcs"]] == [
        ("1", "2", False),
        ("1", "3", True),
        ("4", "2", False),
    ]
    assert [node["id"] for node in graph["nodes"]] == ["1", "2", "3", "4"]


def test_leaders_go_on_past_the_stored_list(ask, scratch):
    scratch.load("citing,cited\n" + "".join(f"f{k},{k:04}\n" for k in range(1100)))
    scratch.analyze()
    found = ask(topics.leaders, "all", 4, view.STORED_LEADERS - 2, network=scratch.name)
    assert [each["id"] for each in found["leaders"]] == ["0998", "0999", "1000", "1001"]


@pytest.mark.parametrize("text", ["1", "Zoë Wren", "zoe wren", " ZOË  WREN "])
def test_a_node_by_id_or_name(ask, text):
    assert ask(neighbours.followers, text, "0", 1)["node"] == {"id": "1", "name": "Zoë Wren"}


def test_unclear_nodes_come_with_candidates(ask):
    with pytest.raises(AmbiguousError) as ambiguous:
        ask(lookup.find_node, "Dusky Lark")
    assert [each["id"] for each in ambiguous.value.candidates] == ["3", "5"]
    many = ask(neighbours.many_influencers, ["Amber Herron", "2"], "0", 1)
    assert [each and each["node"]["id"] for each in many["answers"]] == [None, "2"]
    assert many["unresolved"][0]["candidates"] == [{"id": "0", "name": "Amber Heron"}]


@pytest.mark.parametrize("text", ["", " ", "*", "name:(", '"', "\\", "AND OR", "/x/", "~" * 999])
def test_search_syntax_is_only_text(ask, text):
    assert ask(lookup.search, text, 5)["nodes"] == []


@pytest.mark.parametrize(
    ("text", "topic"), [("1", 1), ("Graph Mining", 0), ("mining", 0), ("data", 1)]
)
def test_a_topic_by_number_or_words(ask, text, topic):
    assert ask(lookup.find_topic, text)["id"] == topic


@pytest.mark.parametrize("text", ["2", "-1", "", "graph databases"])
def test_an_unknown_topic(ask, text):
    with pytest.raises(NotFoundError):
        ask(lookup.find_topic, text)


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Sneaked)",
        "MATCH (n:TapNetwork) CALL (n) { SET n.run = 0 }",
        "CREATE INDEX FOR (n:Sneaked) ON (n.id)",
        "SHOW USERS",
        "SHOW SETTINGS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "LOAD CSV FROM 'file:///absent.csv' AS row RETURN row",
        "CALL dbms.listConfig()",
        "RETURN EXISTS { CALL db.stats.retrieve('TOKENS') YIELD data RETURN data }",
        "RETURN 1; CREATE (:Sneaked)",
        "RETURN 1 / 0",
    ],
)
def test_cypher_that_does_more_than_read_is_refused(store, query):
    with pytest.raises(InputError):
        cypher(store, query, {})
