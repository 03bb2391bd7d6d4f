"""Tables of papers as people type them and programs dump them. The people are invented."""

import csv
import io
import json

import pytest

from tap_core.errors import InputError
from tap_core.readers import read_papers

TWO = ["amber heron", "zoe wren"]


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(save):
    def read(content, *fields):
        return read_papers([save(content)])[0].papers.sort("title").select(fields).rows()

    return read


@pytest.mark.parametrize(
    ("cell", "people"),
    [
        ("Amber Heron\nZoë Wren", TWO),
        ("Heron, Amber\nWren, Zoë", TWO),
        ("Amber\nHeron; Zoë Wren", TWO),
        ("Amber Heron and Zoë\nWren", TWO),
        ("Amber Jo\nHeron", ["amber jo heron"]),
        ("Amber van\nder Heron", ["amber van der heron"]),
        ("Amber Heron / Zoë Wren", TWO),
        ("Amber Heron (Bay Lab, Hull) and Zoë Wren (Birds and Bees)", TWO),
        ("Heron, A. (MIT), Wren, Z. (Bay Lab; Hull)", ["a heron", "z wren"]),
        ("Amber Heron [MIT]; [Zoë Wren]", TWO),
        ("Amber Heron; (Zoë Wren)", TWO),
        ("Amber Heron (1,2); Zoë Wren*", TWO),
        ("Prof. Dr. Amber Heron; Zo&euml; Wren; n.a.", TWO),
        ('["Amber Heron", "Zo\\u00eb Wren"]', TWO),
        ("[{'name': 'Amber Heron'}, {'name': 'Zoë Wren'}]", TWO),
        ('[{"name": "Amber Heron", "id": "h"}, {"name": "Zoë Wren", "id": null}]', ["h", TWO[1]]),
        ('c("Heron, Amber", "Wren, Zoë")', TWO),
        ('{"Amber Heron","Zoë Wren"}', TWO),
        ("Dusky Lark; Amber Heron and Zoë Wren", ["dusky lark", *TWO]),
        ("Zoë Wren; Wild Birds and Bees Trust", [TWO[1], "wild birds and bees trust"]),
        ("{Birds and Bees} and Zoë Wren", ["birds and bees", TWO[1]]),
        ('M{\\"u}ller and {van der Berg}, J.', ["muller", "j van der berg"]),
        ("A Heron, ZK Wren", ["a heron", "z k wren"]),
        ("张伟\uff0c李娜、王芳", ["张伟", "李娜", "王芳"]),
        ("王, 伟", ["王伟"]),
    ],
)
def test_authors_in_one_cell(read, cell, people):
    assert read(table(["title", "authors"], ["Trees", cell]), "authors") == [(people,)]


def test_pairs_of_full_names_in_several_cells_are_two_people(read):
    rows = ["Elms", "Amber Heron, Zoë Wren"], ["Oaks", "Amber Heron, Dusky Lark"]
    assert read(table(["title", "authors"], *rows), "authors")[0] == (TWO,)


@pytest.mark.parametrize(
    "content",
    [
        "id,title,authors,year\n1,Elms,Amber Heron; Zoë Wren,2001,\n2,Oaks,Zoë Wren,2002,\n",
        "id,title,authors,year\n1,Elms,Amber Heron; Zoë Wren,2001,x\n2,Oaks,Zoë Wren,2002,y\n",
        "id,title,authors,year\n5,1,Elms,Amber Heron; Zoë Wren,2001\n9,2,Oaks,Zoë Wren,2002\n",
        "id,title,authors,year\n1.0,Elms,Amber Heron; Zoë Wren,2.001\n2.0,Oaks,Zoë Wren,20020304\n",
        "id,title,authors,year\n1,Elms,Amber Heron; Zoë Wren,2001\n2,Oaks,Zoë Wren,2002\nTotal: 2",
        "id,title,first author,co-authors,year\n1,Elms,Amber Heron,Zoë Wren,2001\n"
        "2,Oaks,Zoë Wren,,2002\n",
        "id,title,author,year\n1,Elms,Amber Heron,2001\n2,Oaks,Zoë Wren,2002\n1,Elms,Zoë Wren,2001",
        'My papers\n\n{"id": 1, "title": "Elms", "authors": ["Amber Heron", "Zoë Wren"], '
        '"year": 2001}\n{"id": 2, "title": "Oaks", "authors": ["Zoë Wren"], "year": 2002}\n',
    ],
    ids=range(8),
)
def test_the_same_papers_in_any_layout(read, content):
    assert read(content, "id", "title", "authors", "year") == [
        ("1", "Elms", TWO, 2001),
        ("2", "Oaks", TWO[1:], 2002),
    ]


def test_a_venue_never_becomes_the_title(read):
    rows = ["Elms", "A Heron", "Forêt  et bois"], ["", "Z Wren", "Woods"]
    assert read(table(["title", "authors", "venue"], *rows), "title", "venue") == [
        (None, "Woods"),
        ("Elms", "Forêt et bois"),
    ]


def test_a_repeated_record_is_not_a_further_author(read):
    rows = [1, "Elms", "Heron, A."], [1, "Elms", "Amber Heron"]
    assert read(table(["id", "title", "author"], *rows), "authors") == [(TWO[:1],)]


@pytest.mark.parametrize("cell", ["[7, 8]", "7 8", "7\n8", "7, 8", 'c("7", "8")'])
def test_references_and_tags_in_one_cell(read, cell):
    header = ["id", "title", "references", "keywords"]
    rows = [9, "Ash", cell, "bark, roots"], [7, "Elm", "8.0", ""], [8, "Oak", "", ""]
    assert read(table(header, *rows), "references", "tags")[:2] == [
        (["7", "8"], ["bark", "roots"]),
        (["8"], []),
    ]


@pytest.mark.parametrize("header", ["authors,author ids,title", "Authors,Author(s) ID,Title,EID"])
@pytest.mark.parametrize("id", ["5.72E+10", "unknown", "-1"])
def test_what_is_no_id_joins_nobody(read, header, id):
    content = f"{header}\nAmber Heron,{id},Elms\nZoë Wren,{id},Oaks\n"
    assert read(content, "authors") == [(TWO[:1],), (TWO[1:],)]


def test_the_last_author_may_have_no_id(read):
    content = "title,authors,author_ids\nElms,Amber Heron; Zoë Wren,h;\nOaks,A. Heron,h;\n"
    assert read(content, "authors") == [(["h", TWO[1]],), (["h"],)]


def test_a_count_of_citations_is_no_reference(read):
    content = "Cites,Authors,Title\n12,A Heron,Elms\n12,Z Wren,Oaks\n"
    assert read(content, "references") == [([],), ([],)]


def test_latex_in_a_name_of_any_format(read):
    paper = {"title": "Elms", "authors": ["Amber Heron", 'Zo{\\"e} Wren']}
    assert read(json.dumps(paper), "authors") == [(TWO,)]


def test_a_broken_list_of_objects_is_refused(read):
    with pytest.raises(InputError, match=r"line 2.*not a list of authors"):
        read(table(["title", "authors"], ["Elms", "[{'name': 'Amber"]), "authors")
