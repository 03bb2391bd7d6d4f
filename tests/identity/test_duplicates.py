import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

PAPER = {"title": "On the roots of trees", "year": 2001, "authors": ["Amber Heron"]}
EDITORIAL = {**PAPER, "title": "Guest Editorial"}
OTHERS = {"authors": ["Teal Plover"]}


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ({"doi": "https://doi.org/10.1/A%2Fb"}, {"doi": "DOI: 10.1/a/B.", "title": "Elms"}, 1),
        ({"id": "10.1/a"}, {"doi": "10.1/A", "year": 2002}, 1),
        ({"doi": "10.1/a", "id": 1}, {"doi": "10.1/b", "id": 1}, 2),
        ({"doi": ""}, {"doi": " ", "title": "Elms"}, 2),
        ({"doi": "n/a"}, {"doi": "n/a", "title": "Elms"}, 2),
        ({"doi": "10.1/a"}, {"title": "ON THE <i>RÓOTS</i> OF TREES.", "authors": ["HERON A"]}, 1),
        ({"id": 1}, {"id": 2, "authors": []}, 1),
        ({}, {"year": 2002}, 2),
        ({}, OTHERS, 2),
        ({}, {"year": None, "authors": ["Heron, A."]}, 1),
        ({}, {"year": None, **OTHERS}, 2),
        (EDITORIAL, EDITORIAL | {"year": None}, 2),
        ({"title": "C++ for trees"}, {"title": "C# for trees"}, 2),
        (EDITORIAL, EDITORIAL, 1),
        (EDITORIAL, EDITORIAL | OTHERS, 2),
        (EDITORIAL | {"id": 1}, EDITORIAL | {"id": 2}, 2),
        (EDITORIAL | {"abstract": "Oaks."}, EDITORIAL | {"abstract": "Elms."}, 2),
        ({"id": 1}, {"id": 1, "title": "On the roots of trees, corrected"}, 1),
        ({"id": 1}, {"id": 1, "title": None, "year": None, "authors": []}, 1),
        ({"id": 1}, {"id": 1, "title": "Tides and ferries"}, 2),
        ({"id": 1}, {"id": 1, "title": "On the roots of trees II"}, 2),
        ({"id": 1}, {"id": 1, "title": "On the roots of trees, again", "year": 2002}, 2),
        ({"id": 1, "title": "Trees"}, {"id": 1}, 2),
        ({"id": 1, "title": "Tree study no. 1"}, {"id": 1, "title": "Tree study no. 2"}, 2),
        ({"id": 1}, {"id": 1, "title": None, **OTHERS}, 2),
        ({"id": "pmid:1"}, {"id": "pmid:1", "title": "Tides and ferries"}, 1),
    ],
)
def test_one_rule_within_an_import_and_between_two(load, one, other, count):
    one, other = [PAPER | one], [PAPER | other]
    first = load(one)
    later = load(other, onto=first)
    assert len(load(other + one).bibliography.papers) == len(later.bibliography.papers) == count
    assert first.bibliography.papers["id"][0] in later.bibliography.papers["id"]


def test_a_record_without_a_doi_does_not_join_two_that_have_one(load):
    found = load([PAPER | {"doi": "10.1/a"}, PAPER, PAPER | {"doi": "10.1/b"}])
    assert found.bibliography.papers["id"].to_list() == ["10.1/a", "10.1/b"]


def test_a_record_without_a_year_joins_neither_of_two_editions(load):
    found = load([PAPER, PAPER | {"year": None}, PAPER | {"year": 2002}])
    assert found.bibliography.papers["year"].sort().to_list() == [None, 2001, 2002]


def test_the_volumes_of_a_proceedings_stay_apart(load):
    volumes = [PAPER | {"id": f"2-s2.0-{k}", "authors": []} for k in range(3)]
    assert len(load(volumes).bibliography.papers) == 3


def test_the_fuller_record_wins_and_the_other_adds_what_it_lacks(load):
    fuller = PAPER | {"id": "f", "abstract": "Long roots.", "tags": ["oak"], "doi": "10.1/a"}
    fuller["authors"] = ["Heron, A.", "Plover, T."]
    poorer = PAPER | {"id": "p", "title": PAPER["title"].upper(), "abstract": "Long…", "venue": "V"}
    citer = {"id": "z", "references": ["p", "f"]}
    for found in load([poorer, fuller, citer]), load([poorer, citer], onto=load([fuller])):
        papers = found.bibliography.papers
        assert papers["id", "title", "abstract", "venue", "tags", "references"].rows() == [
            ("f", PAPER["title"], "Long roots.", "V", ["oak"], []),
            ("z", None, None, None, [], ["f"]),
        ]
        assert found.bibliography.people["name"].to_list() == ["Amber Heron", "T. Plover"]


def test_a_later_record_that_is_as_full_corrects(load):
    first = [PAPER | {"id": 1, "abstract": "Roots grow deeep.", "authors": ["Doe, John"]}]
    second = [PAPER | {"id": 1, "abstract": "Roots grow deep.", "authors": ["Doe, Jack"]}]
    found = load(second, onto=load(first)).bibliography
    assert (found.papers["abstract"][0], found.people["id"].to_list()) == (
        "Roots grow deep.",
        ["jack doe"],
    )


AUTHORS = st.fixed_dictionaries(
    {"name": st.sampled_from(["Doe, J.", "John Doe", "DOE J", "Jo Wren", "others", ""])},
    optional={
        "id": st.sampled_from(["1", "s2:1", "s2:2"]),
        "orcid": st.just("0000-0001-0000-0001"),
    },
)
RECORDS = st.fixed_dictionaries(
    {"title": st.sampled_from(["Oaks", "OAKS", "Elms", "Preface"])},
    optional={
        "id": st.sampled_from("123"),
        "doi": st.sampled_from(["10.1/a", "10.1/b", ""]),
        "year": st.integers(2000, 2001),
        "abstract": st.sampled_from(["Roots.", "Seeds."]),
        "authors": st.lists(AUTHORS, max_size=3),
        "references": st.lists(st.sampled_from(["1", "2", "9", "10.1/a", "J. Doe, Oaks, 2000"])),
    },
)
FILES = st.lists(RECORDS, min_size=1, max_size=6)


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(FILES, FILES)
def test_neither_order_nor_repetition_changes_anything(load, one, other):
    def rows(resolved):
        return resolved.bibliography.papers.rows(), resolved.bibliography.people.rows()

    both = load(one, other)
    assert rows(load(other[::-1], one[::-1])) == rows(both)
    later = load(other, onto=load(one))
    assert rows(load(other[::-1], onto=later)) == rows(later)
    for found in (both.bibliography, later.bibliography):
        assert found.papers["id"].is_unique().all()
        assert found.wrote.nnz == found.papers["authors"].list.len().sum()
        assert found.paper_counts().all()
        assert found.cites.nnz == found.papers["references"].list.len().sum()
