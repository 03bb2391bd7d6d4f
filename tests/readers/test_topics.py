import gzip

import numpy as np
import polars as pl
import pytest

from tap_core.errors import InputError
from tap_core.readers import check_coverage, read_edges, read_topics, text

VALUES = [[0.5, 0.25, 0], [0, 1, 0], [2, 0, 0.75], [0, 0, 1.5]]
WORDS, NUMBERS = ["ml", "db", "hci"], ["topic 0", "topic 1", "topic 2"]
MATRIX = "0.5,0.25,0\n0,1,0\n2,0,0.75\n0,0,1.5\n"
WIDE = "0,0.5,0.25,0\n1,0,1,0\n2,2,0,0.75\n3,0,0,1.5\n"
LONG = "0,ml,0.5\n0,db,0.25\n1,db,1\n2,hci,0.75\n2,ml,2\n3,hci,1.5\n"
LONG_NUMBERS = "3,2,1.5\n0,0,0.5\n0,1,0.25\n1,1,1\n2,2,0.75\n2,0,2\n"


@pytest.fixture
def read(save):
    return lambda content, linked="0123": read_topics(save(content), pl.Series(list(linked)))


def rows(table):
    return dict(zip(table.ids, table.importance.toarray().tolist(), strict=True))


LAYOUTS = {
    "wide": ("node,ml,db,hci\n" + WIDE, "wide", WORDS),
    "wide, any first heading": ("who,ml,db,hci\n" + WIDE, "wide", WORDS),
    "wide, no header": (WIDE, "wide", NUMBERS),
    "wide, numbered": ("id,0,1,2\n" + WIDE, "wide", NUMBERS),
    "wide, from pandas": (",ml,db,hci\n" + WIDE, "wide", WORDS),
    "wide, from pandas, numbered": (",0,1,2\n" + WIDE, "wide", NUMBERS),
    "wide, from R": ('"ml","db","hci"\n' + WIDE, "wide", WORDS),
    "wide, commented header": ("# node,ml,db,hci\n" + WIDE, "wide", WORDS),
    "long": ("node,topic,weight\n" + LONG, "long", WORDS),
    "long, other headings": ("who,area,amount\n" + LONG, "long", WORDS),
    "long, no header": (LONG, "long", WORDS),
    "long, mixed case": (LONG.replace("2,ml", "2,ML"), "long", WORDS),
    "long, numbers": ("Document,Topic,Gamma\n" + LONG_NUMBERS, "long", NUMBERS),
    "long, numbers, no header": (LONG_NUMBERS, "long", NUMBERS),
    "matrix": (MATRIX, "matrix", NUMBERS),
    "matrix, headed": ("ml,db,hci\n" + MATRIX, "matrix", WORDS),
    "matrix, from pandas": ("0,1,2\n" + MATRIX, "matrix", NUMBERS),
}
SAVINGS = {
    "clean": lambda clean: clean,
    "tabs and crlf": lambda clean: clean.replace(",", "\t").replace("\n", "\r\n"),
    "decimal commas": lambda clean: "\ufeff" + clean.replace(",", ";").replace(".", ","),
    "stray spaces": lambda clean: clean.replace(",", ", ").replace("\n", " \n"),
    "empty rows": lambda clean: clean.replace("\n", ",\n,,\n\n"),
    "title": lambda clean: gzip.compress(f"Topics of the survey\n\n{clean}".encode()),
}


@pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)
@pytest.mark.parametrize(("content", "layout", "labels"), LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_table(read, content, layout, labels, saved):
    table, report = read(saved(content))
    assert rows(table) == dict(zip("0123", VALUES, strict=True))
    assert (report.layout, table.labels, table.names) == (layout, labels, None)
    assert table.importance.nnz == 6


@pytest.mark.parametrize(
    "content",
    [
        "id,Label,ml,db\na,Amber Heron,1,2\nb,,0,0\n",
        ',node,ml,db,name\n0,a,1,2,"Amber\nHeron"\n1,b,0,0,\n',
        "a\tAmber Heron\t1\t2\nb\t\t0\t0\n",
        "weight,topic,name,node\n1,ml,Amber Heron,a\n2,db,,a\n0,db,,b\n",
    ],
)
def test_names_are_kept_and_so_is_a_node_without_topics(read, content):
    table, _ = read(content, "ab")
    assert rows(table) == {"a": [1, 2], "b": [0, 0]}
    assert table.names.to_list() == ["Amber Heron", None]


@pytest.mark.parametrize(
    ("content", "linked", "expected"),
    [
        ("name,ml\na,1\nb,2\n", "ab", {"a": [1], "b": [2]}),
        (",name,ml\n0,a,1\n1,b,2\n", "ab", {"a": [1], "b": [2]}),
        ("node,topic\nx,ml\na,db\n", "a", {"x": [1, 0], "a": [0, 1]}),
        ("x,1\na,0.5\n", "a", {"x": [1], "a": [0.5]}),
        ("0 .5\n1 0\n.3 1\n", "01", {"0": [0, 0.5], "1": [1, 0], "2": [0.3, 1]}),
        ("node,paper,film\na,1,2\n", "a", {"a": [1, 2]}),
        ("node,topic\na,1\nb,0\n", "ab", {"a": [0, 1], "b": [1, 0]}),
        ("007 .5\n7 .2\nNA 1\n", ["7", "NA"], {"007": [0.5], "7": [0.2], "NA": [1]}),
        ("#ai,1\n#ml,2\n", ["#ai", "#ml"], {"#ai": [1], "#ml": [2]}),
        ("1 0 0\n0 1 0\n0 0 1\n", "012", {"0": [1, 0, 0], "1": [0, 1, 0], "2": [0, 0, 1]}),
        ("5 0\n2 3\n9 1\n", "012", {"0": [5, 0], "1": [2, 3], "2": [9, 1]}),
        ("0.5\n2\n", "01", {"0": [0.5], "1": [2]}),
        ("2 7\n1 3\n", "12", {"2": [7], "1": [3]}),
        ("70 .5\n80 .2\n", "01", {"70": [0.5], "80": [0.2]}),
        ("node;a;b\nx;1,234;0,5\n", "x", {"x": [1.234, 0.5]}),
    ],
)
def test_ids_are_told_from_weights(read, content, linked, expected):
    assert rows(read(content, linked)[0]) == expected


@pytest.mark.parametrize(
    ("topics", "labels", "columns"),
    [
        ((3, 0), ["topic 0", "topic 1", "topic 2", "topic 3"], [3, 0]),
        ((10, 2), ["topic 2", "topic 10"], [1, 0]),
        ((0, -1), ["topic -1", "topic 0"], [1, 0]),
        ((2024, 0), ["topic 0", "topic 2024"], [1, 0]),
        (("z", 1), ["z", "1"], [0, 1]),
    ],
)
def test_how_a_long_table_numbers_its_topics(read, topics, labels, columns):
    table, _ = read("node,topic,weight\na,{},1\nb,{},1\n".format(*topics), "ab")
    assert (table.labels, table.importance.indices.tolist()) == (labels, columns)


def test_a_column_of_other_text_is_named_and_left_out(read):
    table, report = read("node,ml,city,db\na,1,Oslo,2\n", "a")
    assert (table.labels, rows(table)) == (["ml", "db"], {"a": [1, 2]})
    assert "did not use the column 'city'" in report.notes[0]


def test_a_row_that_only_repeats_another_is_skipped(read):
    table, report = read("node,ml\na,1\nb,2\na,1.0\n", "ab")
    assert rows(table) == {"a": [1], "b": [2]}
    assert (report.records, report.skipped[0]["line"]) == (3, 4)


@pytest.mark.parametrize(
    ("content", "linked", "message"),
    [
        ("node,ml,db\na,1,2\n\nb,1,-2\n", "ab", "line 4: the weight '-2' is negative"),
        ("node,ml,db\na,1,2\nb,1\n", "ab", "line 3: a weight is missing"),
        ("node,ml\na,1,2\nb,1,2\n", "ab", "line 2: the row has 3 fields"),
        ("a,0.5,oops\nb,0.5,1\n", "ab", "line 1: the weight 'oops' is not a number"),
        ("x,0.5,NA\nb,0.5,1\n", "b", "line 1: the weight 'NA' is not a number"),
        ("0.5 nan\n0.5 1\n", "01", "line 1: the weight 'nan' is not a number"),
        ("#DIV/0!,1\n0.5,1\n0.2,1\n", "012", "line 1: the weight '#DIV/0!' is not a number"),
        ("node,ml\na,1\nb,2\na,3\n", "ab", "line 4: node 'a' has another weight .* line 2"),
        (WIDE + "1,9,9,9\n", "0123", "line 5: node '1' has another weight .* line 2"),
        (LONG + "1,db,0\n", "0123", "line 7: node '1' has another weight .* line 3"),
        ("id,name,ml\na,Heron,1\na,Egret,1\n", "a", "line 3: node 'a' has a second name"),
        ("node,ml,db\na,NA,1\nb,NA,2\n", "ab", "line 2: the weight 'NA' is not a number"),
        ("node,ml,ml\na,1,2\n", "a", "two columns are headed 'ml'"),
        ("node,ml\na,1\nTotal,1\n", "a", "line 3: .* row of totals"),
        ("node,name\na,Heron\n", "a", "no column of weights"),
        ("node,ml\na,0\n", "a", "every weight is 0"),
        (b"node,caf\xe9\na,1\n", "a", "not UTF-8"),
        ("a,0,0.5\nb,1,0.5\n", "ab", "Say which in a header"),
        (MATRIX, "1234", "the network's ids start at 1"),
        (MATRIX.replace("0,1,0", ""), "0123", "line 2: .* later rows may belong to other nodes"),
        ("0.0 .5\n1.0 .5\n2.0 .1\n", "012", "ids written as decimals"),
        ("", "a", "empty"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_cause(read, content, linked, message):
    with pytest.raises(InputError, match=message):
        read(content, linked)


def test_a_matrix_of_another_length_than_the_network_gets_a_note(read):
    assert "has 4 rows and the network's last node is 2" in read(MATRIX, "012")[1].notes[0]


@pytest.mark.parametrize("with_ids", [True, False])
def test_a_table_of_many_blocks(read, monkeypatch, with_ids):
    monkeypatch.setattr(text, "BLOCK_LENGTH", 1000)
    counts = np.random.default_rng(0).poisson(1, (500, 5))
    ids = [str(k) for k in range(500)]
    lines = (" ".join(map(str, [k] * with_ids + list(row))) for k, row in enumerate(counts))
    table, _ = read("\n".join(lines), ids)
    assert rows(table) == dict(zip(ids, counts.tolist(), strict=True))


def test_only_a_table_that_misses_most_nodes_is_for_another_network(read):
    table, _ = read("node,ml\na,1\nb,1\nx,1\n", "ab")
    check_coverage(table, pl.Series(list("abcd")), "topics.csv")
    with pytest.raises(InputError, match=r"topics\.csv: .* other network.* 3 of the 5 .*'c'.*'x'"):
        check_coverage(table, pl.Series(list("abcde")), "topics.csv")


def test_the_real_sample(networks):
    edges, _ = read_edges([networks / "soinf-sample" / "edge.txt"], directed=True)
    table, report = read_topics(networks / "soinf-sample" / "distribution.txt", edges.ids)
    assert (len(edges.ids), len(edges.weight), report.layout) == (231, 442, "matrix")
    assert (table.importance.shape, table.importance[1, 6]) == ((234, 10), 0.4384)
    assert edges.ids.is_in(table.ids.implode()).all()
