"""Pajek, GML, GraphML and GEXF."""

import gzip
import random
import re
from contextlib import suppress

import igraph
import networkx as nx
import pytest

from tap_core.errors import InputError
from tap_core.readers import text
from tap_core.readers.edges import read_network
from tap_server.pipeline import intake

PAJEK = """% Who works with whom
*Network team
*Vertices 4
 1 "Ann Lee" 0.1 0.2 0.5 ic Red
 2 "Zo&#235; "Z" Wren"
 3 NA
*Arcs :1 "reports to"
1 2 2.5 c Blue
3 2
"""
GML = """Creator "me"
# graph [ not this one ]
graph [ node [ id 0 label "Ann Lee" graphics [ x 1.0 type "box" ] ]
  node
  [
    id 1 label "Zo&#235; &quot;Z&quot; Wren"
  ]
  node [ id 2 LabelGraphics [ text "NA" ] ] node [ id 3 label "4" ]
  edge [ source 0 target 1 value 2.5 ]
  edge [ source 2 target 1 ]
  directed 1
]
"""
GRAPHML = """<?xml version="1.0"?>
<!-- As yEd writes it, with a group. -->
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
<key id="d0" for="node" yfiles.type="nodegraphics"/>
<key id="d1" for="edge" attr.name="Weight"><default>1</default></key>
<key id="d1" for="node" attr.name="name"/>
<graph edgedefault="directed">
<edge source="n0" target="n1"><data key="d1">2.5</data></edge>
<node id="n0"><data key="d1">Ann Lee</data><graph>
  <node id="n0::n0"><data key="d0"><y:ShapeNode><y:NodeLabel>NA<y:LabelModel/></y:NodeLabel>
  </y:ShapeNode></data></node><node id="4"/>
  <edge source="n0::n0" target="n1"/>
</graph></node>
<node id="n1"><data key="d1">Zoë "Z"
  Wren</data></node>
</graph></graphml>
"""
GEXF = """<gexf xmlns="http://gexf.net/1.3"><graph defaultedgetype="directed" mode="dynamic">
<attributes class="edge"><attribute id="weight" title="Weight" type="float"/></attributes>
<nodes><node id="a" label="Ann Lee"><nodes><node id="c" label="NA"/></nodes></node>
<node id="b" label='Zoë "Z" Wren'/><node id="4"/></nodes>
<edges><edge source="a" target="b"><attvalues>
<attvalue for="weight" value="2" start="2001"/><attvalue for="weight" value="0.5" start="2002"/>
</attvalues></edge>
<edge source="c" target="b"/></edges></graph></gexf>
"""
SAMPLES = {"pajek": PAJEK, "gml": GML, "graphml": GRAPHML, "gexf": GEXF}
ZOE = 'Zoë "Z" Wren'
SAVED = {
    "plain": str.encode,
    "crlf and a bom": lambda content: ("\ufeff" + content.replace("\n", "\r\n")).encode(),
    "decomposed": lambda content: content.replace("ë", "e\u0308").encode(),
    "utf-16": lambda content: content.encode("utf-16"),
    "gzip": lambda content: gzip.compress(content.strip().encode()),
}


def names(network):
    table = network.nodes.attributes
    known = dict(table["id", "name"].drop_nulls().rows()) if "name" in table else {}
    return [known.get(id, id) for id in network.edges.ids]


def links(network):
    edges, name = network.edges, names(network)
    pairs = [(name[f], name[i]) for f, i in zip(edges.follower, edges.influencer, strict=True)]
    pairs = pairs if edges.directed else [tuple(sorted(pair)) for pair in pairs]
    return dict(zip(pairs, edges.weight.tolist(), strict=True))


def graphml(body, default="directed"):
    return f'<graphml><graph edgedefault="{default}">\n{body}</graph></graphml>'


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("format", SAMPLES)
def test_every_format_gives_the_same_network(save, format, saved):
    network = read_network([save(SAVED[saved](SAMPLES[format]))])
    assert links(network) == {("Ann Lee", ZOE): 2.5, ("NA", ZOE): 1}
    assert sorted(names(network)) == ["4", "Ann Lee", "NA", ZOE]
    assert (network.report.skipped, network.report.notes) == ([], [])


@pytest.mark.parametrize("format", SAMPLES)
def test_options_overrule_the_file(save, format):
    path = save(SAMPLES[format])
    assert (ZOE, "NA") in links(read_network([path], reverse=True))
    assert not read_network([path], directed=False).edges.directed


def by_igraph(method):
    def write(graph, path):
        copy = igraph.Graph.from_networkx(graph, vertex_attr_hashable="name")
        getattr(copy, method)(str(path))

    return write


WRITERS = {
    "networkx pajek": nx.write_pajek,
    "networkx gml": nx.write_gml,
    "networkx graphml": nx.write_graphml,
    "networkx gexf": nx.write_gexf,
    "igraph pajek": by_igraph("write_pajek"),
    "igraph gml": by_igraph("write_gml"),
    "igraph graphml": by_igraph("write_graphml"),
}


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("writer", WRITERS)
def test_what_other_programs_write(tmp_path, writer, directed):
    odd = ["007", "7", "NA", "R&D <x>", "Zoë Wren", "O'Neil, P.", "a#b", "Class 3", "李"]
    graph = nx.relabel_nodes(nx.gnm_random_graph(9, 14, 1, directed), dict(enumerate(odd)))
    draw = random.Random(0)
    nx.set_edge_attributes(graph, {edge: draw.randint(1, 40) / 8 for edge in graph.edges}, "weight")
    WRITERS[writer](graph, tmp_path / "graph")
    network = read_network([tmp_path / "graph"])
    key = tuple if directed else lambda pair: tuple(sorted(pair))
    assert links(network) == {key((a, b)): w for a, b, w in graph.edges(data="weight")}
    assert (network.edges.directed, sorted(names(network))) == (directed, sorted(odd))


ABC = '*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n'
AB, BA, BC, CB, AC = ("a", "b"), ("b", "a"), ("b", "c"), ("c", "b"), ("a", "c")


@pytest.mark.parametrize(
    ("content", "directed", "expected"),
    [
        (ABC + "*Arcs\n*EDGES\n2 1\n2 3 0,5\n", False, {AB: 1, BC: 0.5}),
        (ABC + "*Arcs\n1 2\n*Edges\n2 3 4\n", True, {AB: 1, BC: 4, CB: 4}),
        (ABC + "*Edgeslist\n1 2 3\n2\n", False, {AB: 1, AC: 1}),
        (ABC + "*Arcslist\n2 1 -3\n", True, {BA: 1, BC: 1}),
        (ABC + '*Arcs\n2: 1 2 3 [1-4]\n1 3 l "x y"\n', True, {AB: 3, AC: 1}),
        (ABC + "*Matrix\n0 2 0\n0 0\n1\n0 0 0\n", True, {AB: 2, BC: 1}),
        (ABC + "*Matrix\n0 2 0\n2 0 1\n0 1 0\n", False, {AB: 2, BC: 1}),
        (ABC.replace("3\n1", "3 2\n1") + "*Matrix\n5\n1\n", False, {AC: 5, BC: 1}),
        ("*Vertices 3\n*Arcs\n3 1\n", True, {("3", "1"): 1}),
        ('*Vertices 2\n1 "b" 9\n0 "a" 4\n*Edges 1\n1 0 2\n', False, {AB: 2}),
        (
            '*Vertices 2\n1 "On the care of oaks" 9\n0 "A word for the elm" 4\n*Edges 1\n1 0 1\n',
            True,
            {("On the care of oaks", "A word for the elm"): 1},
        ),
        ("graph [ edge [ source b target a ] node [ id a ] node [ id b ] ]", False, {AB: 1}),
        ('graph [ edge [ source "b" target "a" directed 1 value "x" ] ]', True, {BA: 1}),
        (graphml('<edge source="a" target="b"/>' * 2, "undirected"), False, {AB: 2}),
        (
            graphml('<edge source="a" target="b"/><edge source="b" target="c" directed="false"/>'),
            True,
            {AB: 1, BC: 1, CB: 1},
        ),
        ('<gexf><graph><edge source="b" target="a" weight="3"/></graph></gexf>', False, {AB: 3}),
        (
            '<gexf><graph><edge source="a" target="b" type="directed"/>'
            '<edge source="b" target="c" type="mutual"/></graph></gexf>',
            True,
            {AB: 1, BC: 1, CB: 1},
        ),
    ],
)
def test_edges_of_every_kind(save, content, directed, expected):
    network = read_network([save(content)])
    assert (network.edges.directed, links(network)) == (directed, expected)


def test_labels_take_the_place_of_serial_numbers(save):
    content = '*Vertices 6\n1 "Ann"\n2 "Bo"\n3 "Ann"\n4 "Cy"\n5 "Di"\n*Arcs\n1 3\n'
    assert list(read_network([save(content)]).edges.ids) == [
        "Ann #1",
        "Bo",
        "Ann #3",
        "Cy",
        "Di",
        "6",
    ]
    content = (
        'graph [ node [ id 70 label "Ann" ] node [ id 9 label "Bo" ] edge [ source 70 target 9 ] ]'
    )
    assert list(read_network([save(content)]).edges.ids) == ["70", "9"]


def test_files_that_number_their_nodes_differently_are_joined_by_name(save):
    def numbered(first, second):
        nodes = f'<node id="n0" label="{first}"/><node id="n1" label="{second}"/>'
        return f'<gexf><graph>{nodes}<edge source="n0" target="n1"/></graph></gexf>'

    files = [
        numbered("a", "b"),
        numbered("b", "c"),
        ABC + "*Edges\n1 2\n",
        "# Undirected graph\na c",
    ]
    network = read_network([save(content, str(k)) for k, content in enumerate(files)])
    assert links(network) == {AB: 2, BC: 1, AC: 1}


@pytest.mark.parametrize(
    ("content", "skips"),
    [
        (ABC + "*Arcs\n1 2\n2 3 0\n*Triangles 1\n1 2 3\n", [(7, 1), (9, 1)]),
        (ABC + "*Matrix\n0 1 0\n0 0 -1\n-2 0 0\n", [(7, 2)]),
        ("My network\n" + ABC + "*Arcs\n1 2\n", [(1, 1)]),
        (ABC + "*Arcs\n1 2\n*Partition p\n*Vertices 3\n1\n1\n2\n*Network 2\n*Arcs\n2 3", [(9, 4)]),
        ("*Vector v\n*Vertices 1\n0.5\n*Network n\n" + ABC + "*Arcs\n1 2\n", [(3, 1)]),
        ("graph [ edge [ source a target b ] ]\ngraph [\nedge [ source b target c ] ]", [(3, 1)]),
        (
            graphml('<node id="a"/>\n<node id="a"/>\n<hyperedge/><edge source="a" target="b"/>'),
            [(3, 1), (4, 1)],
        ),
    ],
)
def test_what_is_left_out_is_reported(save, content, skips):
    network = read_network([save(content)])
    assert links(network) == {AB: 1}
    assert [(skip["line"], skip["count"]) for skip in network.report.skipped] == skips


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ABC + "*Arcs\n1 4\n", "line 6: there is no vertex 4"),
        (ABC + "*Arcs\n1 2\n\nb c\n", "line 8: a link is two vertices' numbers"),
        (ABC + "*Arcs\n1 2 -1\n", "no positive weight"),
        (ABC + "*Arcs\n1 2 heavy\n", "line 6: the weight 'heavy' is not a number"),
        (ABC + '3 "d"\n*Arcs\n1 2\n', "line 5: vertex 3 has a second label"),
        (ABC + "*Matrix\n0 1 0\n", "line 5: the matrix has 3 values, not 3 rows of 3"),
        (ABC, "no links"),
        ("*Vertices 999999999999\n*Arcs\n1 2\n", "that no line mentions, the limit"),
        (GML[:-3], "cut short"),
        ('graph [\nnode [ id 1 label "a ]\n]', "line 2: .* quote not closed"),
        ("graph [\nedge [ source 1 ] ]", "line 2: the node is missing"),
        ("graph [" + "a [" * 10**5, "cut short"),
        (GRAPHML[:-30], "damaged or cut short"),
        (graphml('<edge source="a" target="b"/>', ""), "--directed"),
        (graphml(f'<edge source="a" target="{"b" * 4001}"/>'), "line 2: .* over the limit"),
        ('<gexf><edge source="a" target="b" type="odd"/></gexf>', "line 1: the edge's type"),
        ('<!DOCTYPE g [<!ENTITY e SYSTEM "other.txt">]><gexf><node>&e;</node></gexf>', "outside"),
    ],
    ids=lambda value: value[-30:],
)
def test_bad_files_are_refused_with_their_place_and_cause(save, content, message):
    with pytest.raises(InputError, match=message):
        read_network([save(content)])


def test_a_label_in_another_encoding_spoils_only_itself(save):
    network = read_network([save((ABC + "*Arcs\n1 2\n").replace("b", "é").encode("latin-1"))])
    assert links(network) == {("a", "\ufffd"): 1}
    assert "line 3. Save the file as UTF-8" in network.report.notes[0]


@pytest.mark.parametrize("format", ["pajek", "gml"])
def test_sections_and_lists_carry_across_blocks(save, monkeypatch, format):
    whole = links(read_network([save(SAMPLES[format])]))
    monkeypatch.setattr(text, "BLOCK_LENGTH", 9)
    assert links(read_network([save(SAMPLES[format])])) == whole


def mutated(content, draw):
    pieces = re.findall(r"\w+|\W", content)
    extra = [*pieces, "0", "-1", "9" * 30, "*Matrix", "*Edgeslist", "\x00", "é", "nan", "topic_1"]
    for _ in range(draw.randint(1, 3)):
        k = draw.randrange(len(pieces))
        pieces[k : k + draw.randrange(3)] = draw.choices(extra, k=draw.randrange(3))
    return "".join(pieces)


@pytest.mark.parametrize("format", SAMPLES)
def test_a_damaged_file_is_read_soundly_or_refused(save, format):
    draw, read = random.Random(0), 0
    for _ in range(60):
        with suppress(InputError):
            edges = read_network([save(mutated(SAMPLES[format], draw))]).edges
            assert edges.ids.is_unique().all()
            assert (edges.weight > 0).all()
            read += 1
    assert 0 < read < 60


@pytest.mark.parametrize(
    ("name", "nodes", "edges", "directed"),
    [
        ("soinf-citation-75.txt", 93, 112, True),
        ("geom.net", 7343, 11898, False),
        ("ERDOS971.NET", 472, 1314, False),
        ("netscience.gml", 1589, 2742, False),
        ("LesMiserables.gexf", 77, 254, True),
        ("quakers.graphml", 96, 162, False),
    ],
)
def test_real_files(networks, name, nodes, edges, directed):
    given, report = intake.read(intake.Request([networks / name]))
    assert (report["nodes"], report["links"], report["skipped"]) == (nodes, edges, [])
    assert given.edges.directed == directed
