"""Papers in delimited text, workbooks and Parquet. The people are invented."""

import csv
import io

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from tap_core.errors import InputError
from tap_core.readers import read_edges
from tap_core.readers.bibliographies import tables
from tap_core.readers.reports import Remarks

HEADER = ["title", "authors", "year", "abstract"]
ROWS = [
    ['#Trees, "forests"; and more', "Heron, Amber; Wren, Zoë", "2020", "One.\n\n# Two."],
    ["Graphs", "Finch, Coral", "2021", ""],
]
CLEAN = [
    (ROWS[0][0], ["Heron, Amber", "Wren, Zoë"], "2020", ROWS[0][3]),
    ("Graphs", ["Finch, Coral"], "2021", None),
]


def text_of(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def read(path, **columns):
    assert tables.recognise(path, columns)
    records = tables.read_records(Remarks(path), columns)
    return records.with_columns(pl.col("names").list.eval(pl.element().str.strip_chars()))


def essence(path):
    return read(path).select("title", "names", "year", "abstract").rows()


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
    return path


@pytest.mark.parametrize(
    "content",
    [
        text_of([HEADER, *ROWS]),
        text_of([HEADER, *ROWS], delimiter=";", lineterminator="\r\n"),
        text_of([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
        text_of([HEADER, *ROWS], delimiter="|", quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
        text_of([[" TITLE", "Author(s)", "Publication Year", "ABSTRACT"], *ROWS]),
        'About the data: 12" of "notes, exported\n\n' + text_of([HEADER, *ROWS]),
        "sep=;\n" + text_of([HEADER, [], ROWS[0], [""] * 4, ROWS[1], []], delimiter=";"),
        text_of([HEADER, ROWS[0], HEADER, ROWS[1], ["# the end"]]),
        text_of([HEADER, *([*row, ""] for row in ROWS)]),
        text_of([HEADER, *([*row, "x"] for row in ROWS)]),
        text_of([HEADER, *([k, *row] for k, row in enumerate(ROWS, 1))]),
        text_of([["", *HEADER], *([k, *row] for k, row in enumerate(ROWS))]),
        text_of([HEADER, ROWS[0], [*ROWS[1][:3], "NA"]]),
        text_of([HEADER, ROWS[0], ROWS[1][:3]]).rstrip(),
        text_of([HEADER, *ROWS]).replace('",', '" , '),
    ],
    ids=range(15),
)
def test_a_table_reads_the_same_however_it_was_saved(save, content):
    assert essence(save(content)) == CLEAN


def test_workbooks_and_parquet_read_as_text_does(tmp_path):
    rows = [[*row[:2], int(row[2]), row[3]] for row in ROWS]
    book = workbook(tmp_path / "a", notes=[["Read me"]], papers=[["Mine"], [], HEADER, *rows])
    assert essence(book) == CLEAN
    assert read(book)["line"].to_list() == [4, 5]
    table = pl.DataFrame(CLEAN, HEADER, orient="row").cast({"year": pl.Float64})
    table.write_parquet(tmp_path / "b")
    assert essence(tmp_path / "b") == CLEAN
    person = pl.struct(id=pl.element().str.head(1), name=pl.element())
    table.with_columns(pl.col("authors").list.eval(person)).write_parquet(tmp_path / "b")
    assert essence(tmp_path / "b") == CLEAN
    assert read(tmp_path / "b")["author_ids"].to_list() == [["H", "W"], ["F"]]


def test_edge_lists_come_in_workbooks_and_parquet_too(tmp_path):
    rows = [["citing", "cited"], ["007", 7], ["NA", "#tag"]]
    pl.DataFrame({"citing": ["007", "NA"], "cited": ["7", "#tag"]}).write_parquet(tmp_path / "b")
    for path in workbook(tmp_path / "a", links=[["My links"], [], *rows]), tmp_path / "b":
        assert tables.recognise(path, {}) is None
        assert sorted(read_edges([path])[0].ids) == ["#tag", "007", "7", "NA"]


def test_lines_count_those_inside_cells(save):
    assert read(save("My papers\n" + text_of([HEADER, ROWS[0], [], ROWS[1]])))[
        "line"
    ].to_list() == [3, 7]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Gatica, G.N., Sequeira, F.A.", ["Gatica, G.N.", "Sequeira, F.A."]),
        ("Heron A.B., Wren Z., Jr., Lark D.", ["Heron A.B.", "Wren Z., Jr.", "Lark D."]),
        ("Heron AB, Wren Z", ["Heron AB", "Wren Z"]),
        ("A. Heron, Z. Wren", ["A. Heron", "Z. Wren"]),
        ("Heron, Yu.A., Wren, J.-P.", ["Heron, Yu.A.", "Wren, J.-P."]),
        ("Amber Heron, Zoë Wren, and Dusky Lark", ["Amber Heron", "Zoë Wren", "Dusky Lark"]),
        ("Heron, Amber AND Wren, Zoë", ["Heron, Amber", "Wren, Zoë"]),
        ("Heron, Amber", ["Heron, Amber"]),
        ("van der Heron, Amber", ["van der Heron, Amber"]),
        ("Amber Heron|Zoë Wren", ["Amber Heron", "Zoë Wren"]),
        ("Birds and Bees Trust; Zoë Wren;", ["Birds and Bees Trust", "Zoë Wren"]),
        ("""['Amber Heron', "Zoë O'Wren"]""", ["Amber Heron", "Zoë O'Wren"]),
        ("; ".join(f"Heron, A{k}" for k in range(3000)), [f"Heron, A{k}" for k in range(3000)]),
    ],
    ids=range(13),
)
def test_authors_in_one_cell(save, cell, names):
    assert read(save(text_of([HEADER[:2], ["Trees", cell]])))["names"].to_list() == [names]


def test_a_comma_is_judged_by_the_other_cells(save):
    def names(*cells):
        return read(save(text_of([HEADER[:2], *(["T", cell] for cell in cells)])))["names"][0]

    doubtful = "Slate Plover, Dusky Lark"
    assert len(names(doubtful, "Amber Heron, Zoë Wren, Coral Finch")) == 2
    assert len(names(doubtful, "Heron, Amber; Wren, Zoë")) == 1
    for alone in doubtful, "Heron, Amber, Wren, Zoë":
        with pytest.raises(InputError, match=r"line 2.*between people or inside a name"):
            names(alone)


def test_columns_may_be_named(save):
    path = save("Werk,Von,title\nTrees,Amber Heron,Dr\n")
    assert tables.recognise(path, {}) is None
    assert read(path, title="werk", authors="Von").select("title", "names").row(0) == (
        "Trees",
        ["Amber Heron"],
    )
    with pytest.raises(InputError, match="--column names: 'Titel'"):
        read(path, title="Titel")


def test_a_column_for_each_author(save):
    path = save("Title,Author 1,Author 2\nTrees,Amber Heron,Zoë Wren\nGraphs,Dusky Lark,\n")
    assert read(path)["names"].to_list() == [["Amber Heron", "Zoë Wren"], ["Dusky Lark"]]


@pytest.mark.parametrize(
    "header", ["source,target,title,author", "author,coauthor,year", "author1,author2,weight"]
)
def test_an_edge_list_is_not_taken_for_papers(save, header):
    assert tables.recognise(save(header + "\na,b,1,2\n"), {}) is None


def test_scopus_rows_with_a_funding_text_that_the_header_lacks(save):
    header = ["Authors", "Author(s) ID", "Title", "Funding Text 1", "References", "EID"]
    cited = "Lark D.; Finch C., Old trees, Woods, 5, (1999); Plover S., Older trees, (1989)"
    rows = [
        ["Heron A., Wren Z.", "1;2;", "Trees", "", cited, "2-s2.0-1"],
        ["Heron A.", "1;", "Graphs", "Thanks.", "More thanks.", cited, "2-s2.0-2"],
    ]
    records = read(save(text_of([header, *rows])))
    assert records["id"].to_list() == ["2-s2.0-1", "2-s2.0-2"]
    assert records["author_ids"].to_list() == [["scopus:1", "scopus:2"], ["scopus:1"]]
    assert records["references"].list.len().to_list() == [2, 2]


@pytest.mark.parametrize(
    ("vendor", "rows"),
    [
        ("Zotero", [["Key", "Item Type", "Author", "Title", "Manual Tags"], ["K", "book"]]),
        ("Dimensions", [["Publication ID", "PubYear", "Authors", "Title"], ["pub.1", "2020"]]),
        (
            "Web of Science",
            [
                ["UT (Unique WOS ID)", "Authors", "Author Full Names", "Article Title"],
                ["WOS:1", ""],
            ],
        ),
    ],
)
def test_vendors_are_known_by_their_headings(save, vendor, rows):
    path = save(text_of([rows[0], [*rows[1], "van Heron, Amber Jo", "Trees"]]))
    assert tables.recognise(path, {}) == vendor
    assert read(path).select("title", "names").row(0) == ("Trees", ["van Heron, Amber Jo"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("title,authors,year,url\nTrees, forests,A Heron,2020,x\n", "line 2: the row has 5"),
        ("title,authors\nTrees,Heron, Amber\n", "line 2: the row has 3"),
        ("title;authors;abstract\nTrees;A Heron; Z Wren;Oaks.\n", "line 2: the row has 4"),
        ('title,authors\nA,B\n"Trees,A Heron\nC,D\n', "line 3: a quote is not closed"),
        ("title,authors,author_ids\nTrees,A; B,1\n", "line 2: there are 2 authors and 1"),
        ("title,authors\n\n", "a header, but no rows"),
        ("title,authors\nTrees,Zoë\n".encode("latin-1"), "line 2: the text is not UTF-8"),
        (b"PK\x03\x04 cut short", "not a workbook"),
        (b"PAR1 cut short", "damaged"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(save, content, message):
    with pytest.raises(InputError, match=message):
        read(save(content))


def test_a_sheet_with_a_cell_in_its_far_corner_is_refused(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "far") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "title")
        sheet.write("XFD1000000", "x")
    with pytest.raises(InputError, match="spans over"):
        read(tmp_path / "far")


@settings(max_examples=150)
@given(st.text("ab1 ,;|\t\"\n[]'#.A", max_size=40))
def test_any_body_is_read_or_refused(tmp_path_factory, body):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_text("title,authors,references\n" + body)
    try:
        records = read(path)
    except InputError:
        return
    assert 0 < len(records) <= body.count("\n") + 1


@settings(max_examples=60)
@given(st.lists(st.text('a ,;\t"\n', max_size=6).map("t{}t".format), min_size=1, max_size=4))
def test_titles_come_back_as_written(tmp_path_factory, titles):
    path = tmp_path_factory.getbasetemp() / "written"
    path.write_text(text_of([HEADER[:2], *([title, "A Heron"] for title in titles)]))
    assert read(path)["title"].to_list() == titles
