import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tap_core.bibliography import PAPERS, PEOPLE
from tap_core.errors import InputError
from tap_core.readers import is_bibliography, read_papers
from tests.conftest import SHARED

CORPORA = SHARED / "corpora"

PAPER = {
    "id": "7",
    "title": "On trees",
    "abstract": "Roots.",
    "venue": "Forest",
    "year": 2001,
    "tags": ["oak", "ash"],
    "authors": ["Amber Heron", "Teal Plover"],
    "references": ["8", "9"],
}
READ = {**PAPER, "authors": ["amber heron", "teal plover"]}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("papers") / "papers.jsonl"

    def read(*records):
        lines = (each if isinstance(each, bytes) else json.dumps(each).encode() for each in records)
        path.write_bytes(b"\n".join(lines))
        return read_papers([path])

    return read


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"id": 7, "references": [8, 9.0, None, "8"]},
        {"id": " 7 ", "title": " On\n trees", "year": "2001-05-17"},
        {"year": 2001.0, "references": "8; 9"},
        {"references": [{"id": 8}, {"ID": "9"}], "venue": {"name": "Forest"}},
        {"authors": "Amber Heron; Teal Plover;"},
        {"authors": "Amber Heron AND Teal Plover"},
        {"authors": [{"Name": "Amber Heron"}, "Teal \u200b Plover", None, ""]},
        {"author_ids": None},
        {"author_ids": [None, ""]},
        {"tags": None, "keywords": "oak;ash", "categories": ["oak"]},
    ],
)
def test_ways_to_write_a_paper(read, change):
    bibliography, report = read({**PAPER, **change})
    assert (bibliography.papers.schema, bibliography.people.schema) == (PAPERS, PEOPLE)
    assert bibliography.papers.to_dicts() == [READ]
    assert bibliography.people["name"].to_list() == PAPER["authors"]
    assert (report.records, report.author_mentions, report.notes) == (1, 2, [])


def test_ways_to_save_a_file(read):
    line = json.dumps({key.upper(): value for key, value in PAPER.items()}).encode()
    content = b"\xef\xbb\xbf\r\n# exported\r\n" + line + b"\r\n \r\n"
    for saved in (content, gzip.compress(content)):
        assert read(saved)[0].papers.to_dicts() == [READ]


def test_an_id_decides_who_a_person_is(read):
    bibliography, report = read(
        {"id": 1, "authors": ["A. Heron", "Teal Plover"], "author_ids": ["h", 1]},
        {
            "id": 2,
            "authors": [{"name": "Amber Heron", "id": "h"}, {"name": "Teal Plover", "id": 2}],
        },
        {"id": 3, "author_ids": ["x"]},
        {"id": 4, "authors": ["Teal Plover"]},
    )
    assert dict(bibliography.people.rows()) == {
        "1": "Teal Plover",
        "2": "Teal Plover",
        "h": "Amber Heron",
        "teal plover": "Teal Plover",
        "x": "x",
    }
    assert "an author has no id" in report.notes[0]


def test_otherwise_the_name_does(read):
    names = ["Zoé Wren", "ZOE\u0301\xa0 WREN", "Zoé Wren", "Zoé Wren 0001", "Zoé Wren 0002"]
    bibliography, report = read({"id": 1, "authors": names})
    assert bibliography.papers["authors"].to_list() == [
        ["zoé wren", "zoé wren 0001", "zoé wren 0002"]
    ]
    assert bibliography.people["name"][0] == "Zoé Wren"
    assert report.notes == ["papers.jsonl: an author who is listed twice counts once (line 1)."]


def test_nothing_is_lost_without_a_word(read):
    _, report = read(
        PAPER,
        {"id": 8, "year": "n.d.", "award": "best"},
        {"year": 1999},
        {"title": "No id"},
        {"title": "No id"},
    )
    assert (report.records, report.merged) == (5, 1)
    assert (report.without_text, report.without_authors) == (1, 2)
    assert (report.references, report.references_matched) == (2, 1)
    assert [(skip["line"], skip["count"]) for skip in report.skipped] == [(3, 1)]
    assert report.notes == [
        "papers.jsonl: did not use the key 'award'.",
        "papers.jsonl: left out a year that is not one, such as 'n.d.' (line 2).",
        "papers.jsonl: a paper has no `id`, and got one from its content (line 4 and 1 more).",
    ]


def test_papers_without_ids_are_told_apart_in_any_order(read):
    records = [{"title": "Preface", "abstract": text} for text in ("Oaks.", "Elms.")]
    papers = read(*records)[0].papers
    assert len(papers) == 2
    assert papers.equals(read(*records[::-1])[0].papers)


def test_records_of_one_paper_are_merged_in_any_order(read):
    first = {**PAPER, "venue": None, "references": ["8"]}
    second = {"id": 7, "title": "Trees", "venue": "Forest", "authors": ["X"], "references": ["9"]}
    for records in ((first, second), (second, first)):
        bibliography, report = read(*records)
        assert bibliography.papers.to_dicts() == [READ]
        assert (len(bibliography.people), report.merged) == (2, 1)
        assert "differ in title or authors" in report.notes[0]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (b'{"id": 1,', "not a whole JSON object"),
        (b'{"title": "caf\xe9"}', "not UTF-8"),
        (b"[1]", "must be one paper"),
        (b"[", "unpacks an array"),
        ({"title": {"en": "x"}}, "`title` holds"),
        ({"id": True}, "`id` holds true"),
        ({"id": 10**30}, "too long to be exact"),
        ({"id": "x" * 5000}, "over the limit of 4,000 bytes"),
        ({"title": "a", "Title": "b"}, "mean the same"),
        ({"authors": [{"given": "Amber"}]}, "`authors` holds"),
        ({"authors": "Amber Heron, Teal Plover"}, "one person or several"),
        ({"authors": ["a", "b"], "author_ids": ["a"]}, "2 `authors` and 1 `author_ids`"),
        ({"authors": ["a"] * 20_001}, "over 20,000 authors"),
    ],
)
def test_a_fault_names_its_line(read, record, cause):
    with pytest.raises(InputError, match=rf"papers.jsonl, line 3: .*{cause}"):
        read(PAPER, b"", record)


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "is empty"), (b"\n\n", "is empty"), (b'{"a": 1}', "no line has")]
)
def test_a_file_with_no_papers(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("content", "verdict"),
    [
        ('# mine\n\n {"id": 1}', True),
        ('# {"id": 1}\na,b', False),
        ("a,b\n", False),
        ("{a} {b}", False),
        ("", False),
    ],
)
def test_is_bibliography(tmp_path, content, verdict):
    (tmp_path / "file").write_text(content)
    assert is_bibliography(tmp_path / "file") is verdict


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("aA ;,1\n\0é", max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["id", "name"]), inner),
    max_leaves=4,
)
KEYS = st.sampled_from([*PAPER, "author_ids", "keywords"])


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(st.dictionaries(KEYS, VALUES, max_size=3), max_size=3))
def test_any_json_is_read_or_refused(read, records):
    with suppress(InputError):
        bibliography, report = read(*records)
        skipped = sum(skip["count"] for skip in report.skipped)
        assert len(bibliography.papers) + report.merged + skipped == len(records)
        assert bibliography.papers.schema == PAPERS
        assert bibliography.wrote.nnz == bibliography.papers["authors"].list.len().sum()


@pytest.mark.skipif(not CORPORA.exists(), reason="needs the corpora")
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        # Exact spelling gives 6,902 people and 23,960 pairs: one name comes in two letter cases.
        ("vis", (3753, 6901, 23_954, 18_575)),
        ("acl", (94_619, 86_656, 438_620, 0)),
    ],
)
def test_real_corpora(name, counts):
    found, report = read_papers([CORPORA / f"{name}.jsonl.gz"])
    pairs = len(found.coauthors().weight)
    assert (len(found.papers), len(found.people), pairs, report.references_matched) == counts
