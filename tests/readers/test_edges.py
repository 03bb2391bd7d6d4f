import gzip
import random
from collections import Counter

import polars as pl
import pytest

from tap_core.errors import InputError
from tap_core.readers import read_edges, table, text
from tap_core.readers.edges import read_network


def links(edges):
    ids = edges.ids.to_list()
    pairs = [(ids[f], ids[i]) for f, i in zip(edges.follower, edges.influencer, strict=True)]
    pairs = pairs if edges.directed else [tuple(sorted(pair)) for pair in pairs]
    assert len(set(pairs)) == len(pairs)
    return dict(zip(pairs, edges.weight.tolist(), strict=True))


def skips(report):
    return [(skip["line"], skip["count"]) for skip in report.skipped]


CLEAN = "source,target,weight\n1,2,0.5\n2,3,2\n3,10,1.25\n"
SAME_AS_CLEAN = {
    "clean": CLEAN,
    "no header": "1,2,0.5\n2,3,2\n3,10,1.25",
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "runs of spaces": "  1   2 0.5 \n  2   3 2\n  3  10 1.25  \n \n",
    "tabs and spaces": "1 2\t0.5\n2\t3 2\n3\t\t10\t1.25\n",
    "a tab before the weight": "1 2\t0.5\n2 3\t2\n3 10\t1.25\n",
    "comma and space": CLEAN.replace(",", ", "),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "padded": CLEAN.replace(",", " ; "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": "1 2 0,5\n2 3 2,0\n3 10 1,25\n",
    "quoted decimal commas": '1,2,"0,5"\n2,3,2\n3,10,"1,25"\n',
    "exponents": "1 2 5E-1\n2 3 +2.\n3 10 .125e1\n",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": "\ufeff" + CLEAN,
    "upper case": CLEAN.upper(),
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "comments": '# a, "b\n% c\n' + CLEAN.replace("\n2", "\n# x,y,z,w\n2"),
    "a comment in another encoding": b"% \x8e\n" + CLEAN.encode(),
    "titles": "My network\nExported on 1 May, by hand\n\n" + CLEAN,
    "a padded title": "My network,,\n,,\n" + CLEAN,
    "a title as wide as the table": "My nice network\n" + CLEAN.replace(",", " "),
    "a title and no header": "Links that I have found\n1 2 0.5\n2 3 2\n3 10 1.25\n",
    "snap": "https://example.org\n# From To Weight\n1 2 .5\n2 3 2\n3 10 1.25",
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "trailing separators": CLEAN.replace("\n", ",,,\n"),
    "an empty first column": "," + CLEAN.replace("\n", "\n,"),
    "all quoted": '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "padded quotes": '"1" , "2" , 0.5\n"2" , "3" , 2\n"3" , "10" , 1.25\n',
    "an index": ",source,target,weight\n0,1,2,0.5\n1,2,3,2\n2,3,10,1.25\n",
    "other columns": 'Weight,Note,Target,Source\n0.5,"a\nb",2,1\n2,5" disk,3,2\n1.25,,10,3\n',
    "an unknown header": CLEAN.replace("source,target,weight", "pupil,teacher,lessons"),
    "joined files": CLEAN.replace("\n3", "\nsource,target,weight\n3"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "gzip": gzip.compress(CLEAN.encode()),
}  # fmt: skip


@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_a_file_reads_the_same_however_it_was_saved(save, content):
    edges, report = read_edges([save(content)], directed=True)
    assert links(edges) == {("1", "2"): 0.5, ("2", "3"): 2, ("3", "10"): 1.25}
    assert (report.records, report.example) == (3, ("1", "2"))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("007,7\nNA,null\n", [("007", "7"), ("NA", "null")]),
        ("Ann Lee\tBo Li\nCy\tDi Wu\n", [("Ann Lee", "Bo Li"), ("Cy", "Di Wu")]),
        ("Lee, A;Li, B\nWu, C;Li, B\n", [("Lee, A", "Li, B"), ("Wu, C", "Li, B")]),
        ('"Lee, A","say ""hi"""\n', [("Lee, A", 'say "hi"')]),
        ('"Ann Lee"  "Bo Li"\nCy "Bo Li"\n', [("Ann Lee", "Bo Li"), ("Cy", "Bo Li")]),
        ("C#,F#\n50%,C#\n", [("C#", "F#"), ("50%", "C#")]),
        ("# tags\n#ai,#ml\n#ml,db\n", [("#ai", "#ml"), ("#ml", "db")]),
        ("from,to\na|b,c\nd|e,c\n", [("a|b", "c"), ("d|e", "c")]),
        ("node1,node2\nnode3,node4\n", [("node1", "node2"), ("node3", "node4")]),
        ("author1,author2\nann,bo\n", [("ann", "bo")]),
        ("Pupil,Teacher\nAnn,Bo\nCy,Bo\n", [("Ann", "Bo"), ("Cy", "Bo")]),
        ("Zoe\u0308,a\nb,Zoë\n", [("Zoë", "a"), ("b", "Zoë")]),
        ("actor,film\nann,Up\n", [("ann", "Up")]),
        ("pupil,teacher\nteacher,boss\n", [("pupil", "teacher"), ("teacher", "boss")]),
        (
            "lehrling,meister\nA Li,B Wu\nC Ng,B Wu\nD Ho,A Li\n",
            [("A Li", "B Wu"), ("C Ng", "B Wu"), ("D Ho", "A Li")],
        ),
        (
            "ann,bo\ncy,di\ndi,ed\ned,cy\n",
            [("ann", "bo"), ("cy", "di"), ("di", "ed"), ("ed", "cy")],
        ),
        ("from,to\nuser1,user2\nann,bo\n", [("user1", "user2"), ("ann", "bo")]),
        ("ann,bo\ncy,name\ndi,ed\n", [("ann", "bo"), ("cy", "name"), ("di", "ed")]),
        ("Exported,2024\nfrom,to\nann,bo\n", [("ann", "bo")]),
        ("ann bo\n\t#remark here\n", [("ann", "bo")]),
        ("<urn:a> <urn:b>\n", [("<urn:a>", "<urn:b>")]),
        ("a,b\nfrom,to\nto,a\n", [("a", "b"), ("from", "to"), ("to", "a")]),
    ],
)
def test_ids_are_text(save, content, expected):
    assert set(links(read_edges([save(content)], directed=True)[0])) == set(expected)


@pytest.mark.parametrize("write", [pl.DataFrame.write_parquet, pl.DataFrame.write_excel])
def test_parquet_and_workbooks_read_as_text_does(tmp_path, write):
    rows = {
        "citing": ["007", " NA", None, "#a,b"],
        "cited": [7.0, 7, None, 8],
        "weight": [0.5, 2, None, 1],
    }
    write(pl.DataFrame(rows), tmp_path / "edges.xlsx")
    edges, report = read_edges([tmp_path / "edges.xlsx"])
    assert links(edges) == {("007", "7"): 0.5, ("NA", "7"): 2, ("#a,b", "8"): 1}
    assert (report.records, report.skipped) == (3, [])


def test_columns_may_be_named(save):
    path = save("A title\nyear,Boss,hours,Worker,from,to\n1999,a,3,b,x,y\n")
    columns = {"follower": "worker", "influencer": "Boss", "weight": "hours"}
    assert links(read_network([path], columns=columns).edges) == {("b", "a"): 3}
    with pytest.raises(InputError, match="no row has the headings 'chief'"):
        read_network([path], columns={"source": "chief", "target": "Worker"})
    with pytest.raises(InputError, match="both ends"):
        read_network([path], columns={"source": "Boss"})


def test_ids_that_look_alike_are_pointed_out(save):
    edges, report = read_edges([save("1,2.0\n2,3.0\n")], directed=True)
    assert len(edges.ids) == 4
    assert "'2', '2.0' are different nodes" in report.notes[0]


@pytest.mark.parametrize(
    ("content", "options", "directed", "expected"),
    [
        ("citing,cited\na,b\n", {}, True, {("a", "b"): 1}),
        ("Cited_ID,Citing_ID\na,b\n", {}, True, {("b", "a"): 1}),
        ("influencer,follower\na,b\n", {}, True, {("b", "a"): 1}),
        ("influencer,follower\na,b\n", {"reverse": True}, True, {("b", "a"): 1}),
        ("follower,influencer\na,b\n", {"reverse": True}, True, {("b", "a"): 1}),
        ("a b\n", {"directed": True, "reverse": True}, True, {("b", "a"): 1}),
        ("citing,cited\na,b\nb,a\n", {}, True, {("a", "b"): 1, ("b", "a"): 1}),
        ("citing,cited\nb,a\n", {"directed": False}, False, {("a", "b"): 1}),
        ("Source,Target,Type\nb,a,Directed\n", {}, True, {("b", "a"): 1}),
        ("Source,Target,Type\nb,a,undirected\n", {}, False, {("a", "b"): 1}),
        ("Source,Target,Type\nb,a,Undirected\n", {"directed": True}, True, {("b", "a"): 1}),
        (
            "Source,Target,Type\na,b,Directed\nb,c,Undirected\n",
            {},
            True,
            {("a", "b"): 1, ("b", "c"): 1, ("c", "b"): 1},
        ),
        ("# Directed graph: x\nb a\n", {}, True, {("b", "a"): 1}),
        ("# Directed graph: x\nb a\na b\n", {}, False, {("a", "b"): 1}),
        ("# Undirected graph: x\nb a\n", {}, False, {("a", "b"): 1}),
        ("# Undirected graph: x\nb a\n", {"directed": True}, True, {("b", "a"): 1}),
        ("% asym unweighted\nb a\n", {}, True, {("b", "a"): 1}),
        ("a b 2\nc c 1\nb a 2\n", {}, False, {("a", "b"): 2}),
        ("a b 2\nb a 2\n", {"directed": False}, False, {("a", "b"): 2}),
        ("a b 2\nb a 3\n", {"directed": False}, False, {("a", "b"): 5}),
        ("a b 2\nb a 2\n", {"directed": True}, True, {("a", "b"): 2, ("b", "a"): 2}),
    ],
)
def test_direction(save, content, options, directed, expected):
    edges, report = read_edges([save(content)], **options)
    assert (edges.directed, links(edges)) == (directed, expected)
    assert report.direction.startswith("directed" if directed else "undirected")
    assert not directed or report.example in expected


@pytest.mark.parametrize(
    "content",
    ["a b\n", "source,target\na,b\n", "a b 1\nb a 2\n", "source,target,type\na,b,friend\n"],
)
def test_an_unknown_direction_is_asked_for(save, content):
    with pytest.raises(InputError, match=r"--directed .* 'b' may influence 'a' .* --undirected"):
        read_edges([save(content)])


def test_every_file_must_tell_its_direction(save):
    with pytest.raises(InputError, match=r"silent\.txt: the file does not say"):
        read_edges([save("citing,cited\na,b\n"), save("c,d\n", "silent.txt")])


def test_repeats_add_up_across_files_and_the_rest_is_counted(save):
    first = save("z z 1\na b 1\nc d 0\na b 2\ne d 0\n", "first.txt")
    edges, report = read_edges([first, save("to;from;weight\nb;a;0,5\n")], directed=True)
    assert links(edges) == {("a", "b"): 3.5}
    assert sorted(edges.ids) == list("abcdez")
    assert (report.records, report.merged, report.self_loops) == (6, 2, 1)
    assert report.example == ("a", "b")
    assert report.skipped == [
        {"file": str(first), "line": 3, "reason": "the weight is 0", "count": 2}
    ]


def test_titles_and_rows_behind_a_comment_mark_are_reported(save):
    _, report = read_edges([save("Links\n# a remark\nfrom,to\na,b\n#c,d\n#e,f\n")], directed=True)
    assert skips(report) == [(1, 1), (5, 2)]


@pytest.mark.parametrize("header", ["from to year", "From To Timestamp", "# from to time"])
def test_a_column_that_is_not_a_weight_is_named_and_left_out(save, header):
    edges, report = read_edges([save(f"{header}\na b 1999\n")], directed=True)
    assert links(edges) == {("a", "b"): 1}
    assert f"did not use the column '{header.split()[-1]}'" in report.notes[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a b 1\n\n# c\nc d -1\n", "line 4: the weight '-1' is negative"),
        ("a,b,1\r\nc,d,inf\r\n", "line 2: the weight 'inf' is infinite"),
        ("a,b,1e999\n", "line 1: the weight '1e999' is infinite"),
        ("a,b,NaN\nc,d,1\n", "line 1: the weight 'NaN' is not a number"),
        ("a,b,n/a\nc,d,1\n", "line 1: the weight 'n/a' is not a number"),
        ("a,b,1\nc,d,heavy\ne,f,1\n", "line 2: the weight 'heavy' is not a number"),
        ("from,to,weight\na,b,heavy\nc,d,1\n", "line 2: the weight 'heavy' is not a number"),
        ("a,b,1\nc,d,\n", "line 2: a weight is missing"),
        ("a b\nc d 1\ne f 1\n", "line 1: a weight is missing"),
        ("a,b\nc\nd,e\n", "line 2: the node is missing"),
        ("a,b\nc,d\ne,f,1\n", "line 3: the row has 3 fields where the table has 2"),
        ("a,b,1\nc,d,1\ne,f,1,,x\n", "line 3: the row has 5 fields"),
        ("from,to\na,b,1\n", "line 2: the row has 3 fields"),
        ('from,to,weight,note\na,b,1,"x\ny"\nc,d,-2,z\n', "line 4: .* negative"),
        ('a,b\n"c,d\ne,f\n', "line 2: a quote is not closed"),
        ('a,b\n"c,d\ne",f\n', "line 2: the node holds a line break"),
        ("a;b;1\nc;d;1,234\n", "line 2: the weight '1,234' could be 1234 or a fraction"),
        ("a;b;0,5\nc;d;1.234\n", "line 2: the weight '1.234' could be 1234"),
        ("a;b;1.234,5\n", "without thousands separators"),
        ("a b 1e308\na b 1e308\n", "line 1: .* too large to add up"),
        ("a b 1999\nb c 2004\n", "line 1: .* years or times"),
        ("a b 1082040961\n", "line 1: .* years or times"),
        ("a b 1 1082040961\n", "line 1: .* has 4 fields"),
        ("a\nb\n", "line 1: .* has 1 field:"),
        ("node,weight\na,1\n", "two columns of nodes"),
        ("node,topic,weight\na,ml,1\n", "two columns of nodes"),
        ("from,to,type\na,b,Directed\nb,c,Both\n", "line 3: the type is neither"),
        ("a a\n", "no links"),
        ("", "empty"),
        ("# only this\n\n", "empty"),
        ("source,target\n", "no rows"),
        (b"a,b\nc,\xe9\n", "line 2: the text is not UTF-8"),
        ("a,b\n".encode("utf-16-le"), "UTF-16"),
        (b"PK\x03\x04\x14\x00", "not a workbook"),
        (b"PAR1\x03\x04", "Parquet file is damaged"),
        ("north,south\n" + "".join(f"{a},hub\n" for a in "abcdef"), "line 1: .* header or a link"),
        (gzip.compress(b"a,b\n" * 99, mtime=0)[:-9], "gzip file is damaged"),
        ('<?xml version="1.0"?>\n<svg/>', "XML"),
        ("<graphml>\n<graph>\n", "XML"),
        ('{"a": 1, "b": 2}\n{"a": 2, "b": 3}\n', "JSON"),
        ("[[1, 2],\n[2, 3]]", "JSON"),
        ("[1, 2]\n[2, 3]\n", "JSON"),
        ("@article{key,\n title={A}}\n", "BibTeX"),
        ("TY  - JOUR\nER  - \n", "RIS"),
        ("digraph G {\na -> b\n}\n", "Graphviz"),
        ("Title,Authors,Year\nOn birds,Amber Heron,1999\n", "two columns of nodes"),
        ("no,pupil,teacher,hours\n1,2,3,4\n5,6,7,8\n", "two columns of nodes"),
        ("a," + "b" * 4001, "line 1: the node is over the limit of 4,000 bytes"),
        ("a,b\n" + "c" * 2**20, "line 2: the line is over the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_refused_with_its_place_and_cause(save, content, message):
    with pytest.raises(InputError, match=message):
        read_edges([save(content)], directed=None if "type" in str(content) else True)


def test_a_path_that_is_not_a_file_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"nothing\.csv: there is no such file"):
        read_edges([tmp_path / "nothing.csv"])
    with pytest.raises(InputError, match="this is a folder"):
        read_edges([tmp_path])


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [
        (text, "MAX_FILE_BYTES", "file is over the limit"),
        (text, "MAX_UNPACKED_BYTES", "unpacks to over"),
        (table, "MAX_COLUMNS", "over 0 columns"),
    ],
)
def test_limits(save, monkeypatch, module, limit, message):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(InputError, match=message):
        read_edges([save(gzip.compress(CLEAN.encode()))], directed=True)


def test_a_gzip_bomb_is_refused_early(save, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_LENGTH", 2**16)
    with pytest.raises(InputError, match="500 times its size"):
        read_edges([save(gzip.compress(b"a b\n" * 10**6))], directed=True)


def test_rows_and_line_numbers_carry_across_blocks(save, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_LENGTH", 150)
    rows = "".join(f'{k},{k + 1},1,"two\nlines"\n\n' for k in range(60))
    content = "# a long preamble\n" * 20 + "from,to,weight,note\n" + rows
    edges, _ = read_edges([save(content)], directed=True)
    assert links(edges) == {(str(k), str(k + 1)): 1 for k in range(60)}
    with pytest.raises(InputError, match=r"line 202: .* negative"):
        read_edges([save(content + "a,b,-1\n")], directed=True)


@pytest.mark.parametrize("directed", [True, False])
def test_the_order_of_rows_changes_nothing(save, directed):
    draw = random.Random(1)
    rows = [(str(draw.randrange(40)), str(draw.randrange(40)), draw.random()) for _ in range(4000)]
    expected = Counter()
    for a, b, weight in rows:
        if a != b:
            expected[(a, b) if directed else tuple(sorted((a, b)))] += weight
    results = []
    for _ in range(2):
        draw.shuffle(rows)
        path = save("".join(f"{a} {b} {weight}\n" for a, b, weight in rows))
        results.append(links(read_edges([path], directed=directed)[0]))
    assert results[0] == results[1] == pytest.approx(dict(expected))


def test_real_edge_lists(networks):
    edges, report = read_edges([networks / "ca-GrQc.txt"])
    assert (len(edges.ids), len(edges.weight) + report.self_loops) == (5242, 14496)
    assert (edges.directed, edges.weight.max()) == (False, 1)
    edges, report = read_edges([networks / "cora" / "graph.txt"], directed=True)
    assert (report.records, report.self_loops, len(edges.weight)) == (5214, 230, 4984)


def test_real_files_of_other_formats_are_refused(networks):
    for path in (networks.parent / "exports").glob("*.*"):
        if path.name != "EXPECTED.tsv":
            with pytest.raises(InputError):
                read_edges([path], directed=True)


@pytest.mark.parametrize(
    "content",
    [
        "film,actor\n1,2\n2,3\n",
        "source,source_type,target,target_type\n1,film,2,actor\n2,Film,3,actor\n",
    ],
)
def test_kinds_that_share_their_numbers_are_refused(save, content):
    with pytest.raises(InputError, match=r"'2' is that of two kinds.*actor2 and film2"):
        read_edges([save(content)], directed=False)
    assert len(read_edges([save(content.replace("\n2,", "\n4,"))], directed=False)[0].ids) == 4
