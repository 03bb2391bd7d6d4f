"""Text for a reader, with no database."""

import pytest

from tap_server.cli.reports import cypher, failures, influence
from tap_server.cli.reports.wording import clipped, ranks
from tap_server.errors import AmbiguousError, NotFoundError


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("tides, waves", "tides, waves"),
        ("tides, waves, currents", "tides, waves…"),
        ("a counterrevolutionary", "a counterrevol…"),
        ("潮" * 20, "潮" * 14 + "…"),
    ],
)
def test_long_text_is_cut_after_a_word(text, short):
    assert clipped(text, 15) == short


def test_ties_share_a_rank():
    assert ranks([5, 3, 3, 1], offset=10) == [11, 12, 12, 14]


def test_a_candidates_id_is_shown_only_where_it_is_needed(capsys):
    first, second = ({"id": id, "name": "G. Stahl"} for id in ("g stahl", "g stahl~2"))
    failures.failure(NotFoundError("None.", [first, {"id": 3, "name": "tides"}]))
    failures.failure(AmbiguousError("Several.", [first, second]))
    assert capsys.readouterr().err.splitlines() == [
        *("Error: None.", "Did you mean one of these?", "  G. Stahl", "  3  tides"),
        *("Error: Several.", "  g stahl  G. Stahl", "  g stahl~2  G. Stahl"),
    ]


def test_a_tie_has_no_representative_and_namesakes_are_named(capsys):
    row = {"mu": 0.5, "reverse_mu": None, "papers": 1, "kind": None, "tied": True, "sole": False}
    first, second = ({"id": name, "name": name} for name in "ab")
    influence.influencers(
        dict.fromkeys(["topic", "years", "explanation"])
        | {"method": "tap", "node": {"id": "c", "name": "c"}, "own_mu": 0.1, "total": 2}
        | {"representative": first, "influencers": [first | row, second | row]}
        | {"namesakes": [{"id": "c 0001", "name": "c 0001"}]}
    )
    assert capsys.readouterr().out.splitlines()[1:3] == [
        "Own mu 0.100. The strongest influencers are tied.",
        "Others of that name: c 0001.",
    ]


def test_nodes_and_relationships_look_as_in_a_query(capsys):
    node = {"element_id": "4:a:1", "labels": ["Person"], "properties": {"name": "Zoë"}}
    link = {"element_id": "5:a:1", "type": "KNOWS", "start": "", "end": "", "properties": {}}
    cypher.rows({"columns": ["n", "r"], "rows": [[node, link]], "truncated": False})
    header, _, row = capsys.readouterr().out.splitlines()
    assert (header[-1], row) == ("r", '(:Person {"name": "Zoë"})   [:KNOWS {}]')
