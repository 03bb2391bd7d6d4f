"""What is written is read back by other programs' readers."""

import csv
import io
import json
from xml.etree import ElementTree

import igraph
import networkx as nx
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tap_core.writers.gexf import write_gexf
from tap_core.writers.graph import Graph
from tap_core.writers.graphml import write_graphml
from tap_core.writers.tables import write_csv, write_parquet
from tap_core.writers.vosviewer import write_vosviewer

NAMES = ["007", "7", "NA", 'a "b" <c> &amp; ]]>', "two\r\nlines\tand a tab", "Zoë 李 🦩", "{} $1"]


def written(write, content, **options):
    file = io.BytesIO()
    write(content, file, **options)
    return file.getvalue()


def star(names):
    """Arcs from the first node to each other on topics 0 and 1, in batches, the first empty."""
    nodes = pl.DataFrame({"id": names, "label": names}).with_columns(
        topic=pl.lit(1, pl.Int64),
        topic_label=pl.lit("<b>"),
        kind=pl.lit(None, pl.String),
        score=0.5,
    )
    arcs = pl.DataFrame({"source": names[0], "target": names[1:]}).with_columns(weight=1e-7)
    batches = [arcs.with_columns(topic=pl.lit(topic, pl.Int64)) for topic in (0, 1)]
    return Graph(nodes, [batches[0].clear(), *batches])


@pytest.mark.parametrize(
    ("write", "read"), [(write_graphml, nx.read_graphml), (write_gexf, nx.read_gexf)]
)
def test_networkx_reads_the_graph_back(write, read):
    graph = read(io.BytesIO(written(write, star(NAMES))))
    assert graph.is_directed()
    assert dict(graph.nodes(data=True)) == {
        name: {"label": name, "topic": 1, "topic_label": "<b>", "score": 0.5} for name in NAMES
    }
    arcs = [(a, b, data["topic"], data["weight"]) for a, b, data in graph.edges(data=True)]
    assert arcs == [("007", name, topic, 1e-7) for name in NAMES[1:] for topic in (0, 1)]


def test_igraph_reads_graphml_back(save):
    graph = igraph.Graph.Read_GraphML(str(save(written(write_graphml, star(NAMES)))))
    assert (graph.vs["label"], graph.ecount()) == (NAMES, 12)


@settings(max_examples=30)
@given(st.lists(st.text(min_size=1) | st.just("\0\x1b\ufffe"), min_size=2, max_size=4, unique=True))
def test_any_names_give_valid_files(names):
    for write in write_graphml, write_gexf:
        root = ElementTree.fromstring(written(write, star(names)))
        ids = [node.get("id") for node in root.iterfind(".//{*}node")]
        assert list(map(len, ids)) == list(map(len, names))
        assert {edge.get("target") for edge in root.iterfind(".//{*}edge")} == {*ids[1:]}
    items = json.loads(written(write_vosviewer, star(names)))["network"]["items"]
    assert [item["label"] for item in items] == names
    table = pl.DataFrame({"name": names})
    assert pl.read_parquet(written(write_parquet, [table.clear(), table])).equals(table)
    text = written(write_csv, [table[:1], table[1:]], verbatim=True).decode()
    assert list(csv.reader(io.StringIO(text, newline=""))) == [["name"], *([n] for n in names)]


def test_vosviewer_numbers_from_one_and_gets_no_markup():
    network = json.loads(written(write_vosviewer, star(["<i>", "b", "c"])))["network"]
    assert network["items"][0] == {
        "id": 1,
        "label": "<i>",
        "description": "&lt;i&gt;",
        "cluster": 2,
        "weights": {"Score": 0.5},
    }
    assert network["links"][:2] == [
        {"source_id": 1, "target_id": target, "strength": 1e-7} for target in (2, 3)
    ]
    assert network["clusters"] == [{"cluster": 2, "label": "<b>"}]


def test_a_formula_stays_text_in_a_spreadsheet():
    table = pl.DataFrame({"name": ["=1+1", " @a", "+A1", "-2+3", "\tx", "-5", "a=b"]})
    rows = pl.read_csv(written(write_csv, [table]))["name"]
    assert rows.to_list() == ["'=1+1", "' @a", "'+A1", "'-2+3", "'\tx", "-5", "a=b"]
