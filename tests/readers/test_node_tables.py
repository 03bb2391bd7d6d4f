"""Nodes' attributes, from a table beside the links or from a graph file."""

import networkx as nx
import polars as pl
import pytest

from tap_core.errors import InputError
from tap_server.pipeline import intake

EDGES = "follower,influencer\n007,7\nNA,7\n"
TABLE = """id,name,kind,text,category,age
007,Amber Heron,actor,,,31
7,Wings,film,A heron flies south,drama;travel,NA
NA,NA,Actor,,NA,40
"""
EXPECTED = {
    "007": {"name": "Amber Heron", "kind": "Actor"},
    "7": {
        "name": "Wings",
        "kind": "film",
        "text": "A heron flies south",
        "tags": ["drama", "travel"],
    },
    "NA": {"name": "NA", "kind": "Actor"},
}
PAJEK = '*Vertices 3 1\n1 "Wings"\n2 "Ann"\n3 "Bo"\n*Edges\n1 2\n1 3\n'


def attributes(given):
    rows = given.attributes.to_dicts()
    return {row.pop("id"): {key: value for key, value in row.items() if value} for row in rows}


def weights(given):
    return dict(zip(given.topics.ids, given.topics.importance.toarray().tolist(), strict=True))


@pytest.fixture
def read(save):
    def read(table, edges=EDGES, **options):
        path = save(table, "nodes.txt")
        return intake.read(intake.Request([save(edges)], node_table=path, **options))

    return read


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        "The cast\n\n" + TABLE.replace(",", "\t"),
        TABLE.replace("id,name,kind,text,category", "Node ID,Label,Type,Plot,Genres"),
        TABLE.replace("drama;travel", "travel|drama"),
        TABLE.replace("drama;travel", "\"['drama', 'travel']\""),
        TABLE.replace("drama;travel", "drama") + "7,Wings,film,,travel\n",
    ],
)
def test_a_node_table(read, content):
    given, report = read(content)
    assert attributes(given) == EXPECTED
    assert report["example"] == "Wings may influence Amber Heron"
    assert "did not use the nodes' attribute 'age'" in report["notes"][0]


def test_a_node_table_is_recognised_beside_an_edge_list(save):
    given, _ = intake.read(intake.Request([save(TABLE, "nodes.csv"), save(EDGES)]))
    assert attributes(given) == EXPECTED


def test_columns_may_be_named(read):
    table = "code,called,label,sort\n007,Ann,x,actor\n7,Up,y,film\nNA,Bo,z,actor\n"
    given, _ = read(table, columns={"id": "code", "name": "Called", "kind": "sort"})
    assert attributes(given)["7"] == {"name": "Up", "kind": "film"}
    with pytest.raises(InputError, match="no field 'authors'"):
        read(table, columns={"authors": "called"})


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        ("id,x,topic_10,topic_2\n007,5,0,3\n7,6,0.5,0.25\n", ["topic 2", "topic 10"]),
        ("id,topic: oaks,Topic elms\n007,3,\n7,0.25,0.5\n", ["oaks", "elms"]),
        ("id;0;1\n007;3;0\n7;0,25;0,5\n", ["topic 0", "topic 1"]),
        ('id,topics\n007,"[3, 0]"\n7,"[0.25, 0.5]"\n', ["topic 0", "topic 1"]),
        ("node,topic,weight\n007,oaks,3\n7,oaks,0.25\n7,elms,0.5\n", ["oaks", "elms"]),
    ],
)
def test_topic_weights(read, content, labels):
    given, _ = read(content)
    assert (given.topics.labels, weights(given)) == (labels, {"007": [3, 0], "7": [0.25, 0.5]})


def test_shares_are_topics_and_measures_are_not(read):
    rows = "007,Ann,0.1,0.2,0.9,0\n7,Up,0.3,0.4,0.5,0.5\n"
    assert read("id,name,pagerank,x,oaks,elms\n" + rows)[0].topics.labels == ["oaks", "elms"]
    assert read("id,name,pagerank,x,y,closeness\n" + rows)[0].topics is None


def test_a_parquet_table_may_hold_lists(save, tmp_path):
    table = {"id": ["007", "7"], "tags": [["a", "b"], []], "topics": [[3, 0.0], [0.25, 0.5]]}
    pl.DataFrame(table, strict=False).write_parquet(tmp_path / "nodes")
    given, _ = intake.read(intake.Request([save(EDGES)], node_table=tmp_path / "nodes"))
    assert attributes(given)["007"] == {"tags": ["a", "b"]}
    assert weights(given) == {"007": [3, 0], "7": [0.25, 0.5]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("007,Ann\n7,Up\n", "needs a header"),
        ("id,name\n007,Ann\n7,Up\n007,Bo\n", "line 4: node '007' has a second name"),
        ("id,name\n1,Ann\n2,Up\n", "for some other network"),
        ("id,topic_0,topic_1\n007,1,0\n7,-1,1\n", "line 3: .* negative"),
        ("id,topic_0,topic_1\n007,1,0\n7,1,1\n7,2,1\n", "line 4: .* second weight"),
    ],
)
def test_bad_tables_are_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("keys", [("1", "2", "3"), ("Wings", "Ann", "Bo")])
def test_a_table_may_go_by_a_graph_files_numbers_or_names(save, keys):
    table = save("node,oaks,elms\n{},1,0\n{},0,1\n{},2,2\n".format(*keys), "topics.csv")
    given, _ = intake.read(intake.Request([save(PAJEK)], topic_weights=table))
    assert weights(given) == {"Wings": [1, 0], "Ann": [0, 1], "Bo": [2, 2]}
    assert [node["kind"] for node in attributes(given).values()] == ["mode 1", "mode 2", "mode 2"]


@pytest.mark.parametrize("write", [nx.write_gml, nx.write_graphml, nx.write_gexf])
def test_a_graph_files_own_attributes(save, tmp_path, write):
    graph = nx.star_graph(["Wings", "Ann", "Bo", "Cy"])
    graph.add_nodes_from(["Ann", "Bo", "Cy"], kind="actor", topic_0=1.0, topic_1=0.0)
    graph.add_node("Wings", kind="film", genre="drama", topic_0=0.5, topic_1=2.0)
    graph.add_node("Ann", description="Ask about her fee")
    write(graph, tmp_path / "films")
    given, report = intake.read(intake.Request([tmp_path / "films"]))
    assert given.attributes["kind"].to_list() == ["film", "actor", "actor", "actor"]
    assert attributes(given)["Wings"]["tags"] == ["drama"]
    assert weights(given)["Wings"] == [0.5, 2]
    assert "text" not in given.attributes
    assert "did not use the nodes' texts, since only 1" in report["notes"][0]

    own = save("id,category\nAnn,x\nBo,y\nCy,y\n")
    given, _ = intake.read(intake.Request([tmp_path / "films"], node_categories=own))
    assert (given.topics, attributes(given)["Wings"].get("tags")) == (None, None)
