import pytest

from tap_core.errors import InputError
from tap_core.identity.likely import likely_duplicates

ORCID, OTHER_ORCID = "0000-0001-0000-0001", "0000-0001-0000-000X"


def papers(*bylines, start=0):
    """A paper for each byline. An author is a name, or a name with an id and an ORCID."""
    fields = "name", "id", "orcid"
    return [
        {
            "doi": f"10.1/{k}",
            "authors": [
                dict(zip(fields, [each] if isinstance(each, str) else each, strict=False))
                for each in byline
            ],
        }
        for k, byline in enumerate(bylines, start)
    ]


def counts(resolved):
    found = resolved.bibliography
    return dict(zip(found.people["id"], found.paper_counts(), strict=True))


def test_without_an_id_the_name_decides(load):
    names = ["STAHL G", "Stahl, G.", "Doe, John", "Doe, Jack", "Doe, J.", "JOHN\n DOE"]
    names += ["Min Chen 0001", "Min Chen 0002", "CHEN JO", "Chen Jo", "Zoe Wren", "Zoé Wren"]
    found = load(papers(*([name, "others"] for name in names)))
    assert dict(found.bibliography.people.rows()) == {
        "chen jo": "Chen Jo",
        "g stahl": "G. Stahl",
        "j doe": "J. Doe",
        "jack doe": "Jack Doe",
        "john doe": "John Doe",
        "min chen 0001": "Min Chen 0001",
        "min chen 0002": "Min Chen 0002",
        "zoe wren": "Zoé Wren",
    }
    assert found.mentions == len(names)
    assert likely_duplicates(found)["alias", "person", "reason"].rows() == [
        ("j doe", "john doe", "initials"),
        ("j doe", "jack doe", "initials"),
    ]


def test_an_id_or_an_orcid_decides(load):
    found = load(
        papers(
            [("A. Heron", "h")],
            [("Amber Heron", "h", f"https://orcid.org/{ORCID}")],
            [("Amber Finch", None, ORCID)],
            ["Heron, Amber"],
            [("Teal Plover", "t1")],
            [("Teal Plover", "t2")],
            ["Teal Plover"],
            [(None, "x"), ("Anonymous", "y")],
        )
    )
    assert counts(found) == {"h": 4, "t1": 1, "t2": 1, "teal plover": 1, "x": 1}
    assert found.bibliography.people["name"][0] == "Amber Heron"
    assert likely_duplicates(found)["alias", "person"].rows() == [
        ("teal plover", "t1"),
        ("teal plover", "t2"),
    ]


def test_two_sources_share_a_person_by_a_full_name_that_neither_splits(load):
    one = [[("Amber Heron", "scopus:1")], [("T. Plover", "scopus:2")], [("Jo Wren", "scopus:3")]]
    other = [[("Amber Heron", "s2:1")], [("T. Plover", "s2:2")]]
    other += [[("Jo Wren", "s2:3")], [("Jo Wren", "s2:4")]]
    assert sorted(counts(load(papers(*one, *other))).values()) == [1, 1, 1, 1, 1, 2]
    chain = [("Jo Wren", "s2:1")], [("Jo Wren", "scopus:1")], [("Jo Finch", "scopus:1")]
    assert len(counts(load(papers(*chain, [("Jo Finch", "s2:2")])))) == 3


def test_a_corrected_id_does_not_join_two_people(load):
    first = load(papers([("Jo Wren", "a")], [("Jo Wren", "a")], [("Jo Wren", "b")]))
    assert counts(load(papers([("Jo Wren", "b")]), onto=first)) == {"a": 1, "b": 2}


def test_two_files_may_each_number_their_authors(load):
    one = papers([("Amber Heron", 1), ("Jo Wren", 2)], [("Coral Tern", 2)])
    other = papers([("Teal Plover", 1), ("Jo Finch", 2)], start=2)
    assert counts(load(other, onto=load(one))) == {"1": 1, "1~2": 1, "2": 3}


def test_one_name_twice_and_three_thousand_authors(load):
    found = load(papers(["Wang Y.", "Wang, Y", "Li X."], [f"Amber Heron {k}" for k in range(3000)]))
    assert found.bibliography.papers["authors"].list.len().to_list() == [2, 3000]
    assert (found.mentions, "listed twice" in found.notes[0]) == (3003, True)


def test_people_keep_their_ids(load):
    first = load(papers(["Amber Heron", "Plover, T."]))
    fuller = papers([("Amber Heron", None, ORCID), ("Teal Plover", "scopus:9")])
    second = load(fuller, onto=first)
    assert second.bibliography.people.rows() == [
        ("amber heron", "Amber Heron"),
        ("t plover", "Teal Plover"),
    ]
    third = load(papers([("Amber Heron", None, OTHER_ORCID)], start=1), onto=second)
    assert counts(third) == {"amber heron": 1, f"orcid:{OTHER_ORCID}": 1, "t plover": 1}
    assert counts(load(papers(["Amber Heron", "Plover, T."]), onto=third)) == counts(third)


def test_likely_duplicates(load):
    pairs = {
        ("Amber Heron", "Amber B. Heron"): "a middle name",
        ("Jo Müller", "Jo Mueller"): "another spelling",
        ("Ren Liu", "Liu Ren"): "another order",
        ("Nan Cao", "Nan Cao 0001"): "the same name",
    }
    apart = ["Coral A. Tern"], ["Coral B. Tern"], ["T. Plover", "Teal Plover"]
    apart += ["Al Wren Jr."], ["Al Wren Sr."]
    found = load(papers(*([name] for pair in pairs for name in pair), *apart))
    listed = likely_duplicates(found)["alias_name", "person_name", "reason"].rows()
    assert {frozenset(row[:2]): row[2] for row in listed} == {
        frozenset(pair): reason for pair, reason in pairs.items()
    }


BYLINES = ["J. Doe", "Jo Wren"], ["John Doe"], ["Johnny Doe"], ["Jack Doe"]


@pytest.mark.parametrize(
    "text",
    [
        '"Doe, J.",John Doe\nJohnny Doe,J. Doe\n',
        "Person;Alias\r\njohn doe;DOE J\r\n\r\njohn doe;johnny doe\r\n",
        "label\treplace by\nDoe, J.\tDoe, John\nDoe, Johnny\tDoe, John\n",
        "merge,alias,person\nYes,j doe,john doe\n,jack doe,john doe\nx,johnny doe,john doe\n",
    ],
)
def test_ways_to_write_aliases(load, text):
    assert counts(load(papers(*BYLINES), aliases=text)) == {
        "jack doe": 1,
        "jo wren": 1,
        "john doe": 3,
    }


def test_aliases_outlast_imports_until_they_are_taken_back(load):
    found = load(aliases="J. Doe,John Doe\nJ. Wren,Jo Wren\n", onto=load(papers(*BYLINES)))
    assert (found.aliased, found.unmatched_aliases) == (1, ["J. Wren"])
    later = papers(["DOE J", "Wren J."], [("John Doe", "a")], [("John Doe", "b")], start=9)
    found = load(later, onto=found)
    assert (counts(found)["john doe"], counts(found)["jo wren"]) == (3, 2)
    found = load(aliases="alias,person,merge\njohn doe,J. Doe,no\n", onto=found)
    assert (counts(found)["john doe"], counts(found)["j doe"]) == (1, 2)
    assert ("j doe", "john doe") not in likely_duplicates(found)["alias", "person"].rows()


def test_aliases_may_form_a_circle_or_give_a_new_name(load):
    text = "J. Doe,John Doe\nJohn Doe,Johnny Doe\nJohnny Doe,J. Doe\nJo Wren,Joanna Wren\n"
    people = load(papers(*BYLINES), aliases=text).bibliography.people
    assert (len(people), people.row(-1)) == (3, ("jo wren", "Joanna Wren"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Doe, J.,John Doe\n", "two columns"),
        ("merge,alias,person\n,a,b\n", "no row says"),
        ("merge,alias,person\nmaybe,a,b\n", "line 2.*'maybe'"),
        ("J. Doe,John Doe\n", "several people.*a, b"),
    ],
)
def test_an_unclear_alias_file_is_refused(load, text, cause):
    with pytest.raises(InputError, match=cause):
        load(papers(["J. Doe"], [("John Doe", "a")], [("John Doe", "b")]), aliases=text)


def test_the_name_of_the_person_wins_over_a_commoner_alias(load):
    papers = [
        {"id": k, "authors": [name]} for k, name in enumerate(["Li Wei", *["Bob Dunlin"] * 2])
    ]
    found = load(papers, aliases="alias,person\nBob Dunlin,Li Wei\n")
    assert found.bibliography.people.rows() == [("li wei", "Li Wei")]
