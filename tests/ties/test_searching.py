"""The order in which a search gives people."""

import pytest

from tap_server.answers import lookup
from tap_server.store import view
from tests.generated_papers import json_lines

PAPERS = {"Amber Plover": 1, "Slate Grey Plover": 3, "Dusky Plover": 2, "Teal Clover": 4}


@pytest.fixture(scope="module")
def plovers(analyze, tmp_path_factory):
    papers = [
        {"id": f"{name} {k}", "title": f"Nests of {name} {k}", "authors": [name, "Zoë Wren"]}
        for name, count in PAPERS.items()
        for k in range(count)
    ]
    path = tmp_path_factory.mktemp("plovers") / "papers.jsonl"
    path.write_text(json_lines(papers))
    return analyze("plovers", [path])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("plover", ["Slate Grey Plover", "Dusky Plover", "Amber Plover", "Teal Clover"]),
        ("plovre", ["Slate Grey Plover"]),
        ("plov", ["Slate Grey Plover"]),
        ("amber plover", ["Amber Plover"]),
    ],
)
def test_of_names_that_fit_alike_that_with_most_papers_is_first(store, plovers, text, names):
    found = view.read(store, plovers, lambda at: lookup.search(at, text, len(names)))["nodes"]
    assert [node["name"] for node in found] == names
