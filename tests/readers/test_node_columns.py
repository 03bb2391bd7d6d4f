from contextlib import suppress

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tap_core.errors import InputError
from tap_core.readers import read_edges, read_node_categories, read_node_texts
from tests.conftest import SHARED

CORA = SHARED / "networks/cora"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("nodes") / "nodes.txt"

    def read(reader, content, ids="012"):
        path.write_bytes(content.encode())
        return dict(reader(path, pl.Series([*ids])).rows())

    return read


@pytest.mark.parametrize(
    "content",
    [
        "Oaks, elms\n\n#1 ash\n",
        "\ufeffOaks, elms \r\n\r\n#1 ash\r\n\r\n",
        'id,text\n2,#1 ash\n0,"Oaks, elms"\n1,\n',
        'My trees\n\nText;Year;Node ID\nOaks, elms;1990;0\n;1991;1\n"#1 ash";1992;2',
        "# id\ttext\n0\tOaks, elms\n1\n2\t#1 ash\n",
    ],
)
def test_texts(read, content):
    assert read(read_node_texts, content) == {"0": "Oaks, elms", "1": "", "2": "#1 ash"}


def test_a_title_and_an_abstract_are_joined(read):
    assert read(read_node_texts, "id,title,abstract\na,Elms,Oaks\n", "a") == {"a": "Elms .\nOaks"}


def test_prose_is_not_a_header(read):
    assert len(read(read_node_texts, "This paper reads text\nb\nc\n")) == 3


@pytest.mark.parametrize(
    "content",
    [
        "oak; ash\n\nelm\n",
        "id,category\n0,oak\n1,\n2,elm\n0,ash\n0,oak\n",
        "id,category\n0,oak;ash\n1,\n2,elm;\n",
        'id,category\n0,"oak;ash"\n1,NA\n2,"elm"\n',
        "```csv\nid,category\n0,oak;ash\n1,\n2,elm\n```\n",
        'Node;Tags\n0;"oak;ash"\n1;\n2;elm\n',
    ],
)
def test_categories(read, content):
    assert read(read_node_categories, content) == {"0": ["ash", "oak"], "1": [], "2": ["elm"]}


@pytest.mark.parametrize("write", ["write_parquet", "write_excel"])
def test_parquet_and_workbooks(tmp_path, write):
    table = pl.DataFrame({"id": [0, 1], "text": ["Oaks", None], "category": ["tree", "bird"]})
    getattr(table, write)(path := tmp_path / "nodes.xlsx")
    assert read_node_texts(path, pl.Series(["0", "1"]))["text"].to_list() == ["Oaks", ""]
    assert read_node_categories(path, pl.Series(["0", "1"]))["tags"].to_list() == [
        ["tree"],
        ["bird"],
    ]


def test_an_empty_last_line_may_be_missing(read):
    assert read(read_node_categories, "1\n0\n") == {"0": ["1"], "1": ["0"]}


@pytest.mark.parametrize(
    ("content", "ids", "cause"),
    [
        ("", "012", "is empty"),
        ("a\nb\nc\nd\n", "012", "has 4 lines and the network's nodes run from 0 to 2"),
        ("text\na\nb\n", "012", "names no column of ids"),
        ("a\n", "012", "some other network"),
        ("a\nb\nc\n", "123", "first line is node 0"),
        ("a\nb\n", "xy", "ids such as 'x'"),
        ("0,a\n1,b\n2,c\n", "012", "Add the header `id,text`"),
        ("id,text\nx,a\ny,b\n", "012", "a text file for some other network"),
        ("id,text\n0,\n1,\n", "012", "no node has a text"),
        ("id,text\n0,a\n1,b\n2,c,d\n", "012", "line 4: the row has 3 fields"),
    ],
)
def test_faults(read, content, ids, cause):
    with pytest.raises(InputError, match=cause):
        read(read_node_texts, content, ids)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(["", "id,text\n", "text\tid\n", "#id text\n"]), st.text('01a ,;\t"#\n'))
def test_any_text_is_read_or_refused(read, header, body):
    with suppress(InputError):
        assert {"0", "1"} & {*read(read_node_texts, header + body, "01")}


@pytest.mark.skipif(not CORA.exists(), reason="needs cora")
def test_cora():
    ids = read_edges([CORA / "graph.txt"], directed=True)[0].ids
    assert len(read_node_texts(CORA / "data.txt", ids)) == 2277
    tags = read_node_categories(CORA / "group.txt", ids)["tags"].explode().drop_nulls()
    assert (len(tags), tags.n_unique()) == (2211, 7)
