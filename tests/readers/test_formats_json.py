"""JSON in every layout, and from each source."""

import json

import pytest

from tap_core.errors import InputError
from tap_core.readers.bibliographies import json_values, read_records, recognise
from tap_core.readers.records import RECORDS
from tap_core.readers.reports import Remarks

PAPERS = [
    {"id": "a", "title": "Graphs {", "authors": ["Ann Müller", "Bo Roe"], "year": 2001},
    {"id": "b", "title": "Topics", "authors": [], "references": ["a"]},
    {"id": "c", "title": "Ties", "authors": ["Bo Roe"], "year": 2003},
]
LINES = [json.dumps(paper, ensure_ascii=False) for paper in PAPERS]
LAYOUTS = {
    "lines": "\n".join(LINES),
    "lines with gaps": "// Mine\n" + "\n\n\ufeff".join(LINES),
    "array": json.dumps(PAPERS),
    "indented": json.dumps(PAPERS, indent=2),
    "not indented": json.dumps(PAPERS, indent=0),
    "commas after": "[\n" + ",\n".join(LINES) + ",\n]",
    "commas before": "[\n" + "\n,".join(LINES) + "\n]",
    "brackets beside": "[" + ",\n".join(LINES) + "]",
    "end to end": "".join(json.dumps(paper, indent=1) for paper in PAPERS),
    "page": json.dumps({"meta": {"count": 3}, "results": PAPERS}, indent=1),
    "page by lines": '{"title": "Mine", "papers": [\n' + ",\n".join(LINES) + "]}",
    "pages": "\n".join(json.dumps({"data": page}) for page in (PAPERS[:2], [], PAPERS[2:])),
    "arrays": "\n".join(map(json.dumps, (PAPERS[:2], PAPERS[2:]))),
    "own envelope": json.dumps({"version": 1, "reading_list": PAPERS}),
    "by id": json.dumps({paper["id"]: paper for paper in PAPERS}),
    "typed": "\n".join(line[:-1] + ", }" for line in LINES).replace('"a"]', '"a",]'),
    "mongo": json.dumps(PAPERS, indent=4).replace("2001", "NumberInt(2001)"),
    "pandas": "\n".join(LINES).replace("2001", "2001.0").replace("[],", '[], "year": NaN,'),
}


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8", **columns):
        path = tmp_path / "export"
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding)
        records = read_records(remarks := Remarks(path), columns)
        assert records.schema == RECORDS
        return records.to_dicts(), remarks

    return read


def filled(record):
    return {key: value for key, value in record.items() if value and key != "line"}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_papers(read, monkeypatch, layout):
    records, remarks = read(LAYOUTS[layout])
    assert [*map(filled, records)] == [
        {"id": "a", "title": "Graphs {", "names": ["Ann Müller", "Bo Roe"], "year": "2001"},
        {"id": "b", "title": "Topics", "references": ["a"]},
        {"id": "c", "title": "Ties", "names": ["Bo Roe"], "year": "2003"},
    ]
    assert (recognise(remarks.path), remarks.records_skipped) == ("JSON", 0)
    monkeypatch.setattr(json_values, "BLOCK_LENGTH", 5)
    assert read(LAYOUTS[layout], "utf-16")[0] == records


@pytest.mark.parametrize(
    ("layout", "line"), [("lines", 2), ("commas after", 3), ("indented", 11), ("mongo", 11)]
)
@pytest.mark.parametrize("damage", ['"Top"ics"', '"Topics', '{"a": 1}'])
def test_a_damaged_paper_is_reported_and_its_neighbours_are_kept(read, layout, line, damage):
    records, remarks = read(LAYOUTS[layout].replace('"Topics"', damage))
    assert [record["id"] for record in records] == ["a", "c"]
    assert [(skip["line"], skip["count"]) for skip in remarks.skipped] == [(line, 1)]


@pytest.mark.parametrize("layout", ["lines", "array", "indented"])
def test_a_file_that_was_cut_short_keeps_its_whole_papers(read, layout):
    records, remarks = read(LAYOUTS[layout][:-20])
    assert ([record["id"] for record in records], remarks.records_skipped) == (["a", "b"], 1)


def test_each_lost_paper_has_its_place(read):
    _, remarks = read("\n".join([LINES[0], '{"id": }', LINES[1], '{"id": }', "null", LINES[2]]))
    assert [skip["line"] for skip in remarks.skipped] == [2, 4, 5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LAYOUTS["array"].replace('"Topics"', "Topics"), "not a whole JSON object"),
        ('{"title": ' + "[" * 10**5, "nested over"),
        ('{"title": "A"}\n{"title": ' + "[" * 10**5 + "}", "nested over"),
        ('{"title": ' + "1" * 10**4 + "}", "digits"),
        ('{"results": []}', "holds no records"),
        ('{"Name": "A"}', "--column title=KEY"),
        ('{"title": "A", "Title": "B"}', "mean the same"),
        ('{"authors": ["A"], "author_ids": [1, 2]}', "1 authors and 2 author ids"),
        ('{"authors": "Ann Doe, Bo Roe"}', "between people or inside a name"),
    ],
    ids=range(9),
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_stray_bytes_are_refused_and_half_an_emoji_is_dropped(read):
    for layout in ("lines", "commas after"):
        with pytest.raises(InputError, match="not UTF-8"):
            read(LAYOUTS[layout], "cp1252")
    (record,), _ = read(r'{"title": "\ud83d\ude00 \\ud83d A\ud83d"}')
    assert record["title"] == "😀 \\ud83d A"


def test_keys_are_known_by_name_or_named_by_the_user(read):
    paper = {"Name": "A", "Wer": "Doe, A; Roe, B", "in": {"blatt": "J"}, "Publication Year": 2001}
    (record,), _ = read(paper, title="name", authors="Wer", venue="in.blatt")
    assert filled(record) == {
        "title": "A",
        "names": ["Doe, A", "Roe, B"],
        "venue": "J",
        "year": "2001",
    }
    with pytest.raises(InputError, match="no paper has the key 'Titel'"):
        read(paper, title="Titel")
    with pytest.raises(InputError, match="no field 'colour'"):
        read(paper, colour="Name")


def test_openalex(read):
    site = "https://openalex.org/"
    work = {
        "id": f"{site}W1",
        "display_name": "Graphs",
        "publication_year": 2001,
        "primary_location": {"source": None},
        "host_venue": {"display_name": "J"},
        "abstract_inverted_index": {"be": [1, 3], "to": [0], "or": [2]},
        "authorships": [
            {"author": {"id": f"{site}A1", "display_name": "Ann Doe", "orcid": "o"}},
            {"author": {"id": f"{site}A9999999999"}, "raw_author_name": "Bo Roe"},
        ],
        "referenced_works": [f"{site}W2"],
        "concepts": [{"display_name": "Ties", "score": 0.5}, {"display_name": "Law", "score": 0}],
        "type": "article",
    }
    (record,), remarks = read({"meta": {}, "results": [work, {"authorships": 3}]})
    assert filled(record) == {
        **{"id": "W1", "title": "Graphs", "year": "2001", "venue": "J", "tags": ["Ties"]},
        **{"abstract": "to be or be", "names": ["Ann Doe", "Bo Roe"], "references": ["W2"]},
        **{"author_ids": ["openalex:A1", None], "orcids": ["o", None]},
    }
    assert (recognise(remarks.path), remarks.skipped[0]["line"]) == ("OpenAlex JSON", 2)
    assert read(work, tags="type")[0][0]["tags"] == ["article"]


def test_semantic_scholar(read):
    paper = {
        "paperId": "a" * 40,
        "externalIds": {"DOI": "10.1/a"},
        "title": "Graphs",
        "authors": [{"authorId": "7", "name": "A. Doe"}, {"authorId": None, "name": "B. Roe"}],
        "references": [{"paperId": "b" * 40, "title": "B"}, {"paperId": None, "title": "On ties"}],
        "citations": [{"paperId": "c" * 40}],
    }
    citing = {"data": [{"contexts": [], "citingPaper": paper}]}
    for content in (paper, [None, paper], citing, {"authorId": "7", "papers": [paper]}):
        (record,), remarks = read(content)
        assert recognise(remarks.path) == "Semantic Scholar JSON"
        assert (record["doi"], record["author_ids"]) == ("10.1/a", ["s2:7", None])
        assert record["references"] == ["b" * 40, "On ties"]


def test_csl_and_crossref(read):
    item = {
        "id": "doe2001",
        "type": "chapter",
        "title": "Graphs",
        "author": [
            {"family": "Berg", "given": "Jan", "non-dropping-particle": "van der", "suffix": "Jr."},
            {"literal": "Barnes and Noble"},
        ],
        "editor": [{"family": "Poe"}],
        "issued": {"date-parts": [["2001", 3]]},
        "keyword": "a, b",
    }
    (record,), _ = read([item])
    names = ["van der Berg, Jan, Jr.", "{Barnes and Noble}"]
    assert filled(record) == {"title": "Graphs", "names": names, "year": "2001", "tags": ["a", "b"]}
    cited = [{"DOI": "10.1/b"}, {"unstructured": "Roe B. (1999) On ties and topics"}]
    work = item | {"title": ["Graphs"], "DOI": "10.1/a", "reference": cited}
    (record,), _ = read({"status": "ok", "message": {"items": [work]}})
    assert (record["title"], record["references"]) == (
        "Graphs",
        ["10.1/b", cited[1]["unstructured"]],
    )


@pytest.mark.parametrize(
    "version",
    [
        {
            "id": 1,
            "authors": [{"name": "Ann Doe", "org": "U", "id": 7}, {"name": "Bo Roe"}],
            "venue": {"raw": "J", "id": 3},
            "indexed_abstract": {"IndexLength": 2, "InvertedIndex": {"ties": [1], "On": [0]}},
            "fos": [{"name": "Graphs", "w": 0.4}],
            "references": [2],
        },
        {
            "_id": "1",
            "authors": [
                {"_id": "7", "name": "Ann Doe"},
                {"name": "Bo Roe", "id": ""},
                {"org": "U"},
            ],
            "venue": {"_id": "3", "name_d": "J", "type": 0},
            "abstract": "On ties",
            "keywords": ["Graphs"],
            "references": ["2"],
        },
    ],
)
def test_aminer(read, version):
    (record,), _ = read([version | {"n_citation": 0, "year": 0}])
    assert filled(record) == {
        **{"id": "1", "abstract": "On ties", "venue": "J", "tags": ["Graphs"], "references": ["2"]},
        **{"names": ["Ann Doe", "Bo Roe"], "author_ids": ["aminer:7", None]},
    }


def test_editors_among_the_creators_are_not_authors(read):
    creators = [
        {"creatorType": role, "firstName": "Al", "lastName": role} for role in ("editor", "author")
    ]
    (record,), _ = read([{"key": "K", "data": {"title": "A", "creators": creators}}])
    assert record["names"] == ["author, Al"]
