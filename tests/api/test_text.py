"""Whatever a name, a label or a topic's word holds, it stays text."""

import csv
import io
import json

import polars as pl
import pytest
from lxml import etree

from tests.serving import eventually

TEXTS = [
    "O'Neil \"the\" \\' back\\",
    "a`}) DETACH DELETE node //`",
    r"b\u0060) RETURN \u0027",
    "$run `$label` ${x} %s {0}",
    "<script>alert(1)</script> &amp; ]]> [bold]",
    "first\nX-Injected: 1",
]
FOLLOWER = "reader"


def table(rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue()


@pytest.fixture(scope="module")
def odd(command, store, tmp_path_factory):
    """Each text is a node's id and name, which influences one follower, and a topic's label."""
    folder = tmp_path_factory.mktemp("odd")
    texts = [*TEXTS[:-1], "unbroken"]
    edges = [["follower", "influencer"], *([FOLLOWER, text] for text in texts)]
    shares = [[node, node, *[1] * len(texts)] for node in [FOLLOWER, *texts]]
    (folder / "edges.csv").write_text(table(edges))
    (folder / "topics.csv").write_text(table([["id", "name", *texts], *shares]))
    command("analyze", folder / "edges.csv", "--topic-weights", folder / "topics.csv", "-n", "odd")
    # In a file, a line break in an id is refused as an open quote. An attached graph can have one.
    store.rows(
        """MATCH (node:odd_Node {id: 'unbroken'}), (topic:TapTopic {label: 'unbroken'})
           SET node.id = $text, node.name = $text, topic.label = $text""",
        text=TEXTS[-1],
    )
    yield "networks/odd"
    command("drop", "odd", "--yes")


@pytest.mark.parametrize("text", TEXTS)
def test_in_questions_and_answers(server, odd, text):
    answer = server.get(f"{odd}/followers", node=text, topic=text).json()
    assert (answer["node"]["id"], answer["node"]["name"]) == (text, text)
    assert answer["topic"] == {"id": TEXTS.index(text), "label": text}
    assert [row["id"] for row in answer["followers"]] == [FOLLOWER]
    assert server.get(f"{odd}/nodes", q=text).json()["nodes"][0]["id"] == text
    query = "MATCH (node:odd_Node {id: $text}) RETURN node.name"
    assert server.post("cypher", query=query, parameters={"text": text}).json()["rows"] == [[text]]


def test_in_a_topics_words(server, store, odd):
    query = """MATCH (net:TapNetwork {name: 'odd'})
               MATCH (:TapRun {id: net.run})-[:SOLVED]->(topic {id: 0})
               SET topic.words = $words"""
    store.rows(query, words=TEXTS)
    assert server.get(f"{odd}/topics").json()["topics"][0]["words"] == TEXTS


@pytest.mark.parametrize("text", TEXTS)
def test_in_headers_and_the_log(server, odd, text):
    quoted = "".join(f"%{byte:02X}" for byte in text.encode())
    redirect = server.get("/", token="wrong", node=text)
    export = server.get(f"{odd}/export", topic=text)
    missing = server.get(f"/nowhere{quoted}")
    assert [each.status_code for each in (redirect, export, missing)] == [303, 200, 404]
    for response in redirect, export, missing:
        assert "X-Injected" not in response.headers
    assert "<script>" not in redirect.text + redirect.headers["Location"]
    wanted = missing.headers["X-Request-Id"]
    [line] = eventually(lambda: [line for line in server.log if wanted in line])
    assert json.loads(line)["path"] == f"/nowhere{text}"


def strings(value):
    if isinstance(value, dict | list):
        return {
            s
            for each in (value.values() if isinstance(value, dict) else value)
            for s in strings(each)
        }
    return {value}


def of_xml(content):
    elements = list(etree.fromstring(content).iter())
    assert not any(each.tag.endswith("script") for each in elements)
    return {text for each in elements for text in (each.text, *each.attrib.values())}


@pytest.mark.parametrize(
    ("format", "read"),
    [
        ("csv", lambda content: set(pl.read_csv(content)["influencer"])),
        ("parquet", lambda content: set(pl.read_parquet(content)["influencer"])),
        ("graphml", of_xml),
        ("gexf", of_xml),
        ("vosviewer", lambda content: strings(json.loads(content))),
    ],
)
def test_in_exports(server, odd, format, read):
    response = server.get(f"{odd}/export", format=format)
    assert response.ok, response.text
    assert set(TEXTS) <= read(response.content)
