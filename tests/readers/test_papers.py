import csv
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tap_core.bibliography import PAPERS, PEOPLE
from tap_core.errors import InputError
from tap_core.readers import is_bibliography, read_papers
from tap_server.pipeline import intake, requests

PAPER = {
    "id": "7",
    "title": "On trees",
    "abstract": "Roots.",
    "venue": "Forest",
    "year": 2001,
    "tags": ["oak", "ash"],
    "authors": ["Amber Heron", "Teal Plover"],
}
READ = {
    **PAPER,
    "doi": None,
    "references": [],
    "stub": False,
    "authors": ["amber heron", "teal plover"],
}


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
        {"id": " 7 ", "title": " On\n trees", "year": "2001-05-17", "doi": " "},
        {"authors": [{"Name": "Heron, Amber"}, "Teal \u200b Plover", None, "", "et al."]},
        {"author_ids": [None, " "]},
        {"tags": None, "keywords": "oak; ash ", "categories": ["oak"]},
    ],
)
def test_ways_to_write_a_paper(read, change):
    bibliography, report = read({**PAPER, **change})
    assert (bibliography.papers.schema, bibliography.people.schema) == (PAPERS, PEOPLE)
    assert bibliography.papers.to_dicts() == [READ]
    assert bibliography.people["name"].to_list() == PAPER["authors"]
    assert (report.records, report.author_mentions, report.notes) == (1, 2, [])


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
    assert [(skip["line"], skip["count"]) for skip in report.skipped] == [(3, 1)]
    assert report.notes == [
        "papers.jsonl: did not use the key 'award'.",
        "papers.jsonl: left out a year that is not one, such as 'n.d.' (line 2).",
    ]


@pytest.mark.parametrize("record", [{"id": "x" * 5000}, {"authors": ["a", "x" * 5000]}])
def test_a_fault_names_its_line(read, record):
    with pytest.raises(InputError, match=r"papers.jsonl, line 3: .*limit of 4,000 bytes"):
        read(PAPER, b"", record)


def test_a_folder_of_several_formats_with_its_aliases(save, tmp_path):
    save("@article{k, title={On trees}, year=2001, author={Heron, A. and Jo Wren}}", "a.bib")
    save("TY  - JOUR\nTI  - On elms\nAU  - Wren, J.\nPY  - 2002\nER  - \n", "b.ris")
    save(json.dumps(PAPER), "c.jsonl")
    aliases = save("J. Wren,Jo Wren\nTeal Plover,Jo Wren\n", "aliases.csv")
    given, report = intake.read(intake.Request([tmp_path], aliases=aliases))
    assert (report["records"], report["merged"], len(report["files"])) == (3, 1, 4)
    assert given.papers.people["name"].to_list() == ["Amber Heron", "Jo Wren"]
    with pytest.raises(InputError, match=r"a\.bib holds papers, but .*aliases\.csv does not"):
        intake.read(intake.Request([tmp_path]))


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
KEYS = st.sampled_from([*PAPER, "author_ids", "keywords", "references", "doi"])


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.lists(st.dictionaries(KEYS, VALUES, max_size=3), max_size=3))
def test_any_json_is_read_or_refused(read, records):
    with suppress(InputError):
        bibliography, report = read(*records)
        skipped = sum(skip["count"] for skip in report.skipped)
        assert len(bibliography.without_stubs.papers) + report.merged + skipped == report.records
        assert bibliography.papers.schema == PAPERS
        assert bibliography.wrote.nnz == bibliography.papers["authors"].list.len().sum()


def test_every_real_export_gives_its_counts(real_data):
    with (real_data / "exports/EXPECTED.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    expected = {row["path"]: (int(row["records"]), int(row["author_mentions"])) for row in rows}
    # One entry lists 16 editors, with commas, which the table counts as 2 authors.
    expected["bibtex/google_scholar.bib"] = 26, 78
    found = {}
    for path in expected:
        report = intake.read(intake.Request([real_data / "exports" / path]))[1]
        answer = json.loads(json.dumps(requests.import_answer(None, report, None)))
        found[path] = answer["records"], answer["author_mentions"]
    assert found == expected


def test_a_real_corpus(real_data):
    found, _ = read_papers([real_data / "corpora/vis.jsonl.gz"])
    # Exact spelling gives 6,902 people: three names come with another hyphen or letter case.
    assert (len(found.papers), len(found.people), found.cites.nnz) == (3753, 6899, 18_575)
