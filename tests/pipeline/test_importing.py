import pytest

from tap_core.errors import InputError
from tap_server.store import models

EDGES = "citing,cited,weight\na,b,1\nb,c,2\n"
TOPICS = "id,art,law\na,1,0\nb,2,3\nc,0,4\n"


def topics_of(scratch):
    table = models.read_table(scratch.store, scratch.model(), "Node")
    return table.labels, dict(zip(table.ids, table.importance.toarray().tolist(), strict=True))


def test_importing_twice_changes_nothing(scratch):
    first = scratch.load(EDGES + "a,b,4\n", TOPICS)
    assert (first["new_nodes"], first["new_links"], first["new_topics"]) == (3, 2, True)
    scratch.analyze()
    before = scratch.network()
    again = scratch.load("citing,cited,weight\nb,c,2\na,b,5\n", "id,art,law\nc,0,4\nb,2,3\na,1,0\n")
    assert not any(
        again[key] for key in ("new_nodes", "new_links", "reweighed_links", "new_topics")
    )
    assert scratch.network() == before
    assert scratch.links() == [("a", "b", 5), ("b", "c", 2)]


def test_a_later_import_adds_and_sets(scratch):
    scratch.load(EDGES, TOPICS)
    scratch.analyze()
    published = scratch.influences()
    changes = scratch.load(
        "citing,cited,weight\nb,c,7\nc,b,1\nd,c,1\ne,c,1\n", "id,name,law\nb,Bee,9\nc,,4\nd,Dee,5\n"
    )
    assert (changes["nodes"], changes["links"], changes["nodes_without_topics"]) == (5, 5, 1)
    assert scratch.links() == [
        ("a", "b", 1),
        ("b", "c", 7),
        ("c", "b", 1),
        ("d", "c", 1),
        ("e", "c", 1),
    ]
    assert topics_of(scratch) == (
        ["art", "law"],
        {"a": [1, 0], "b": [0, 9], "c": [0, 4], "d": [0, 5]},
    )
    names = scratch.rows("MATCH (n:Node) RETURN n.name ORDER BY n.id")
    assert [name for [name] in names] == ["a", "Bee", "c", "Dee", "e"]
    assert (scratch.network().stale, scratch.influences()) == (True, published)
    assert scratch.count("TapModel") == 2

    scratch.analyze()
    assert (scratch.network().stale, scratch.count("TapModel")) == (False, 1)
    assert ("c", "d", 1) in scratch.influences()


def test_an_undirected_link_is_the_same_either_way_round(scratch):
    scratch.load("a b 1\nb c 2\n", directed=False)
    scratch.load("b a 1\nc b 3\n", directed=False)
    assert scratch.links() == [("a", "b", 1), ("b", "c", 3)]


def test_what_does_not_fit_the_network_changes_nothing(scratch):
    scratch.load(EDGES + "c,d,1\nd,e,1\ne,f,1\n", TOPICS + "d,1,1\ne,1,1\nf,1,1\n")
    before = scratch.network(), scratch.links(), topics_of(scratch)
    with pytest.raises(InputError, match="is directed"):
        scratch.load("x y\n", directed=False)
    with pytest.raises(InputError, match="topic table"):
        scratch.load("citing,cited\nx,y\n", "id,tea,jam\nx,1,2\ny,3,4\n")
    assert (scratch.network(), scratch.links(), topics_of(scratch)) == before


def test_replace_starts_afresh(scratch):
    scratch.load(EDGES, TOPICS)
    scratch.analyze()
    scratch.load("x y\n", directed=False, replace=True)
    network = scratch.network()
    assert (network.nodes, network.links, network.directed, network.run) == (2, 1, False, None)
    assert (scratch.links(), scratch.count("TapModel")) == ([("x", "y", 1)], 0)


def test_drop_leaves_nothing_of_its_own_and_all_else(scratch, example, home):
    everything = "RETURN COUNT { () }, COUNT { ()-->() }"
    indexes = "SHOW INDEXES YIELD name RETURN name ORDER BY name"
    before = scratch.rows(everything), scratch.rows(indexes)
    scratch.load(EDGES, TOPICS)
    scratch.analyze()
    scratch.drop()
    assert (scratch.rows(everything), scratch.rows(indexes)) == before
    assert not list(home.glob("runs/*"))


def test_a_label_that_the_user_has_is_not_taken(scratch):
    scratch.rows("CREATE (:Node {id: 'theirs'})")
    with pytest.raises(InputError, match="nodes of its own"):
        scratch.load(EDGES)
    assert scratch.rows("MATCH (n:Node) WITH n, n.id AS id DELETE n RETURN id") == [("theirs",)]
