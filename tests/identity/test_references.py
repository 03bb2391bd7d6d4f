import pytest

from tap_core.readers import read_catalogue

CITED = {"id": "t", "doi": "10.1000/t", "year": 2001, "authors": ["Amber Héron"]}
CITED["title"] = "Roots, stems and leaves: a study"


def cites(resolved):
    papers = resolved.bibliography.papers
    return {id: cited for id, cited in papers["id", "references"].rows() if cited}


@pytest.mark.parametrize(
    ("reference", "way"),
    [
        ("t", "id"),
        ("https://doi.org/10.1000/T", "doi"),
        ("Heron A, 2001, FOREST, V3, P1, DOI [10.1000/t, DOI 10.1000/T]", "doi"),
        ("Heron, A., Roots, stems and leaves - A study (2001) Forest, 3, pp. 1-9", "title"),
        ("Heron A., ROOTS, STEMS AND LEAVES: A STUDY, Forest, 3, (2001)", "title"),
        ("Heron, A. (2001a). Roots, stems and leaves: a study. Forest, 3(1), 1999-2004.", "title"),
        ("Heron, A., Roots, stems and leaves: a study (2005) Forest", None),
        ("Heron, A., Roots, stems and leaves: a study of elms (2001) Forest", None),
        ("Heron, A., Roots, stems and leaves: a study (2001), doi:10.1000/other", None),
    ],
)
def test_ways_to_cite_a_paper(load, reference, way):
    found = load([CITED, {"id": "c", "references": [reference]}])
    assert [each for each, count in found.matches.items() if count] == [way] * bool(way)
    assert (found.references, cites(found)) == (1, {"c": ["t"]} if way else {})


def test_a_citation_with_no_title_is_matched_by_volume_and_page(save):
    def record(title, author, page, cited):
        return f"PT J\nAU {author}\nTI {title}\nCR {cited}\nPY 1990\nVL 3\nBP {page}\nER\n\n"

    text = "FN Clarivate Analytics Web of Science\nVR 1.0\n"
    text += record("Oaks", "Heron, A", 17, "PLOVER T, 1990, FOREST, V3, P41")
    text += record("Elms", "Plover, T", 40, "HERON A, 1990, FOREST, V3, P17")
    found = read_catalogue([save(f"{text}EF\n", "savedrecs.txt")])[1]
    assert (found.references, found.matches["page"]) == (2, 1)


def test_a_work_cited_twice_is_a_stub_until_it_arrives(load):
    first = load([{"id": "a", "references": ["Heron A, 2001, FOREST, V3, P1", "lone"]}])
    assert cites(first) == {}
    text = "Heron A., 2001, Forest J, V3, P1, DOI 10.1000/t"
    second = load([{"id": "b", "references": [text, "10.1000/T"]}], onto=first)
    assert cites(second) == {"a": ["10.1000/t"], "b": ["10.1000/t"]}
    assert second.bibliography.papers["year", "authors", "stub"].row(0) == (2001, [], True)
    third = load([CITED], onto=second)
    assert cites(third) == {"a": ["t"], "b": ["t"]}
    assert not third.bibliography.papers["stub"].any()


def test_what_names_no_work_makes_no_stub(load):
    vague = ["[No title captured], 2001", "Anonymous, a thesis", "-"]
    assert cites(load([{"id": id, "references": vague} for id in "ab"])) == {}


def test_a_number_means_the_paper_of_its_own_file(load):
    one = [{"id": 1, "title": "Oaks"}, {"id": 2, "title": "Elms", "references": [1, 3]}]
    other = [{"id": 1, "title": "Tides"}, {"id": 2, "title": "Piers", "references": [1]}]
    found = load([*other, {"id": 3, "title": "Buoys"}], onto=load(one))
    assert cites(found) == {"2": ["1"], "2~2": ["1~2"]}
