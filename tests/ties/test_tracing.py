"""Evidence, paths, subgraphs and periods, from a stored network."""

import json

import pytest
from click.testing import CliRunner

from tap_core.errors import InputError
from tap_core.progress import Progress
from tap_server import run_cache
from tap_server.answers import (
    lookup,
    neighbours,
    period_jobs,
    standings,
    topics,
    whole_topics,
)
from tap_server.answers.evidence import evidence
from tap_server.answers.paths import paths
from tap_server.api.app import create_app
from tap_server.api.secret import token
from tap_server.cli import tap as command
from tap_server.pipeline import submitting
from tap_server.store import view


def near(value):
    return pytest.approx(value, abs=3e-4)


def alike(one, other):
    """Equal, but for the last digits."""
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(alike(one[key], other[key]) for key in one)
    if isinstance(one, list):
        return len(one) == len(other) and all(map(alike, one, other))
    return one == (pytest.approx(other, 1e-4, 1e-6) if isinstance(other, float) else other)


@pytest.fixture
def ask(store):
    def ask(network, answer, *arguments, **options):
        return view.read(store, network, lambda at: answer(at, *arguments, **options))

    return ask


@pytest.fixture
def on(ask, dated):
    """Each subject's topic."""
    found = ask(dated, topics.topics)["topics"]
    return {each["leaders"][0]["name"].split()[0]: str(each["id"]) for each in found}


def test_evidence_on_a_plain_network(ask, example):
    found = ask(example, evidence, "Zoë Wren", "2", "0", 5)
    figures = "mu weight influencer_importance follower_importance own_mu reverse_mu papers"
    assert [found[key] for key in figures.split()] == [near(9 / 17), 3, 0.3, 0.5, 0, None, []]
    assert (found["cautions"], found["explanation"]) == ([], None)
    assert ask(example, evidence, "1", "3", "0", 5)["cautions"] == ["sole_candidate"]
    assert ask(example, evidence, "4", "2", None, 5)["mu"] == near(1 / 2 + 4 / 17)
    for *asked, why in [("2", "1", "0", "has no link"), ("1", "2", "1", "Zoë Wren takes no part")]:
        absent = ask(example, evidence, *asked, 5)
        assert absent["mu"] is None
        assert why in absent["explanation"]


def test_evidence_from_papers(ask, dated, on):
    thin = ask(dated, evidence, "harbour head", "visitor", on["harbour"], 5)
    assert (thin["weight"], thin["follower"]["papers"]) == (1, 1)
    assert thin["cautions"] == ["one_paper", "sole_candidate"]
    assert [(paper["year"], paper["share"] > 0.9) for paper in thin["papers"]] == [(2014, True)]
    assert ask(dated, evidence, "visitor", "harbour head", None, 5)["junior"]
    assert (
        "off_topic"
        in ask(dated, evidence, "garden head", "harbour head", on["garden"], 5)["cautions"]
    )

    rows = ask(dated, neighbours.followers, "garden head", on["garden"], 3, evidence=True)[
        "followers"
    ]
    for row in rows:
        whole = ask(dated, evidence, "garden head", row["id"], on["garden"], 3)
        assert row["evidence"].items() <= whole.items()
        assert whole["mu"] == row["mu"]
        assert whole["weight"] == whole["total_papers"] / 2  # Each has three authors.
    citing = ask(f"{dated}_citation", evidence, "p000", "p003", None, 5)["papers"]
    assert [(paper["id"], paper["cites"][0]["id"]) for paper in citing] == [("p003", "p000")]


def test_paths(ask, example):
    [path] = ask(example, paths, "0", "4", "0", 3)["paths"]
    assert [node["id"] for node in path["nodes"]] == ["0", "1", "2", "4"]
    assert path["steps"][2] == {"influencer": "4", "follower": "2", "mu": near(8 / 17)}
    [path] = ask(example, paths, "4", "2", None, 3)["paths"]
    assert path["strength"] == near(1 / 2 + 4 / 17)
    for asked in [("0", "5", None, 3), ("0", "4", "0", 3, True), ("0", "4", "1", 3)]:
        found = ask(example, paths, *asked)
        assert (found["connected"], found["paths"]) == (False, [])
        assert "not connected" in found["explanation"]


def test_subgraph_and_comparison(ask, example):
    found = ask(example, standings.subgraph, "0", None, 2, 2)
    assert [(arc["follower"], arc["sole"]) for arc in found["arcs"]] == [("1", True), ("3", True)]
    assert ([node["id"] for node in found["nodes"]], found["truncated"]) == (["0", "1", "3"], True)
    assert "Nobody links" in ask(example, standings.subgraph, "5", "0", 2, 9)["explanation"]
    for listed in (["1,0"], ["databases, mining"], ["1", "graph mining"]):
        compared = ask(example, standings.compare, "4", listed, 5)["topics"]
        assert [each["followers"][0]["mu"] for each in compared] == [1, near(8 / 17)]


def test_an_id_wins_over_a_name_and_rows_have_their_kind(ask, analyze, save):
    nodes = save("id,name,kind\na,b,film\nb,Bo,director\n", "nodes.csv")
    name = analyze(
        "kinds", [save("citing,cited\na,b\n", "edges.csv")], request={"node_table": nodes}
    )
    assert ask(name, evidence, "b", "a", None, 1)["influencer"]["kind"] == "director"
    assert ask(name, neighbours.followers, "b", None, 1)["followers"][0]["kind"] == "film"
    assert ask(name, lookup.search, "Bo", 1)["nodes"] == [
        {"id": "b", "name": "Bo", "kind": "director"}
    ]


def test_the_paper_s_representative_score(ask, example):
    first, *rest = ask(example, topics.leaders, "0", 9, by="representative")["leaders"]
    assert (first["id"], first["representative_score"]) == ("1", near((2 / 3 + 1 + 9 / 17) / 6))
    assert sum(each["representative_score"] for each in [first, *rest]) == near(1)


def test_leaders_show_ties_and_too_little_to_rank(ask, analyze, dated, on, save):
    papers = [{"title": f"tulip compost {k}", "authors": [f"a{k}", f"b{k}"]} for k in "xyz"]
    name = analyze("few", [save("\n".join(map(json.dumps, papers)), "few.jsonl")])
    topic = max(ask(name, topics.topics)["topics"], key=lambda each: each["nodes"])["id"]
    found = ask(name, topics.leaders, str(topic), 1)
    assert found["leaders"][0]["tied"]
    assert "too little to rank" in found["caution"]
    assert ask(dated, topics.leaders, on["garden"], 1)["caution"] is None
    with pytest.raises(InputError, match="has no years"):
        ask(name, topics.leaders, "0", 1, years="2000")


def test_a_graph_goes_on_past_the_stored_arcs(ask, analyze, save):
    edges = "".join(f"{k},{k // n},{n}\n" for k in range(30, 750) for n in (3, 5, 9))
    name = analyze("many_arcs", [save(f"citing,cited,weight\n{edges}", "edges.csv")])
    stored, whole = (ask(name, topics.graph, "0", limit) for limit in (view.STORED_ARCS, 20_000))
    assert (len(whole["arcs"]), len(whole["nodes"])) == (2160, 747)
    assert whole["arcs"][: view.STORED_ARCS] == stored["arcs"]


@pytest.mark.parametrize(
    ("graph", "node", "other"),
    [
        ("", "garden member 1", "garden member 2"),
        ("_author_citation", "garden member 1", "garden head"),
        ("_citation", "p009", "p030"),
    ],
)
def test_all_the_years_give_the_stored_answers(ask, dated, on, graph, node, other):
    aside = dict.fromkeys(["years", "node_topics", "explanation"])
    for answer, *arguments in [
        (topics.graph, on["garden"], 2000),
        (topics.leaders, on["garden"], 4, 1),
        (neighbours.influencers, node, on["garden"], 4),
        (neighbours.followers, node, on["garden"], 3, 1),
        (standings.subgraph, node, on["garden"], 2, 12),
        (paths, node, other, on["garden"], 3),
        (evidence, other, node, on["garden"], 3),
    ]:
        stored, solved = (ask(dated + graph, answer, *arguments, years=y) for y in (None, "1990-"))
        assert solved["years"] == {"first": 2000, "last": 2014}
        assert solved["method"] == ("sum-product" if graph == "_author_citation" else "tap")
        assert alike(solved | aside, stored | aside)


def test_a_period_has_only_its_own_papers_and_writes_nothing(ask, store, dated, on):
    def stored():
        return store.value("MATCH (:dated_Person)-[r:INFLUENCES|HAS_TOPIC]->() RETURN count(r)")

    before = stored()
    early, late = (
        ask(dated, neighbours.influencers, "visitor", on["harbour"], 5, years=years)
        for years in ("-2013", "2014")
    )
    assert (early["reason"], late["representative"]["name"]) == ("not_in_topic", "harbour head")
    found = ask(
        dated, evidence, "garden head", "garden member 1", on["garden"], 99, years="2005-09"
    )
    assert {paper["year"] for paper in found["papers"]} <= set(range(2005, 2010))
    assert found["weight"] == found["total_papers"] / 2

    timeline = ask(dated, standings.timeline, "garden member 1", None, 5, 20)["periods"]
    assert [each["years"]["first"] for each in timeline] == [2000, 2005, 2010]
    assert {row["name"]: row["mu"] for row in timeline[1]["influencers"]}["garden head"] == found[
        "mu"
    ]
    assert stored() == before


def test_old_periods_make_room(ask, dated, monkeypatch):
    monkeypatch.setattr(whole_topics, "PERIODS_KEPT", 1)
    for year in ("2001", "2002", "2003"):
        ask(dated, topics.leaders, "0", 1, years=year)
    kept = ask(dated, run_cache.place, "any").parent.glob("period.*")
    assert sum(path.is_dir() for path in kept) == 1


@pytest.mark.parametrize(
    ("years", "topic", "message"),
    [
        ("soon", "0", "not a period"),
        ("", "0", "not a period"),
        ("20052010", "0", "not a period"),
        ("2010-2005", "0", "ends before"),
        ("2010-05", "0", "ends before"),
        ("1980\u20141990", "0", "Its years are"),
        ("1895-02", "0", "Its years are"),
        ("1980-1990", "0", "Its years are 2000–2014"),
        ("2005", None, "choose a topic"),
    ],
)
def test_a_period_that_cannot_be_solved(ask, dated, years, topic, message):
    with pytest.raises(InputError, match=message):
        ask(dated, neighbours.influencers, "visitor", topic, 1, years=years)


def get(path, public=False, **query):
    headers = {} if public else {"Authorization": f"Bearer {token()}"}
    client = create_app(public).test_client()
    return client.get(f"/api/v1/networks/{path}", query_string=query, headers=headers)


@pytest.mark.parametrize(
    ("route", "query", "arguments", "shown"),
    [
        ("evidence", {"influencer": "harbour head", "follower": "visitor"}, "", "a single paper"),
        ("paths", {"from": "visitor", "to": "harbour member 1"}, "", "visitor ←1.00─ harbour head"),
        ("subgraph", {"node": "visitor", "depth": 1}, "--depth 1", "← harbour head"),
        ("compare", {"node": "visitor", "topics": ["0,1", "2"]}, "-t 0,1 -t 2", "takes no part"),
        ("timeline", {"node": "visitor", "step": 2}, "--step 2", "1.00  harbour head"),
        ("influencers", {"node": "visitor", "evidence": "true"}, "--evidence", "(2014)"),
    ],
)
def test_the_command_line_and_http_agree(dated, route, query, arguments, shown):
    nodes = [query[key] for key in ("node", "influencer", "follower", "from", "to") if key in query]
    line = [route.replace("paths", "path"), *nodes, *arguments.split(), "-n", dated]
    assert shown in CliRunner().invoke(command, line, catch_exceptions=False).stdout
    printed = CliRunner().invoke(command, [*line, "--json"]).stdout
    assert json.loads(printed) == get(f"{dated}/{route}", **query).json


def test_a_large_period_is_a_job(store, dated, on, monkeypatch):
    monkeypatch.setenv("TAP_JOB_ARCS", "10")
    route, query = f"{dated}/topics/{on['harbour']}/leaders", {"years": "2003-2008"}
    assert get(route, public=True, **query).status_code == 401
    first, again = get(route, **query), get(route, **query)
    assert (first.status_code, again.json["id"]) == (202, first.json["id"])
    assert first.headers["Location"].endswith(f"/jobs/{first.json['id']}")
    submitting.cancel(store, first.json["id"])
    period_jobs.solve_job(store, dated, first.json["settings"], Progress())
    assert get(route, public=True, **query).json["leaders"][0]["name"] == "harbour head"


def test_evaluation_uses_a_network_s_own_papers(dated):
    def evaluate(*arguments):
        return CliRunner().invoke(command, ["evaluate", "influence", "-n", dated, *arguments])

    found = json.loads(evaluate("--until", "2013", "--json").stdout)
    assert (found["earlier_papers"], found["later_papers"], found["topics"]) == (139, 10, 3)
    auc = {each["predictor"]: each["auc"] for each in found["measures"]}
    assert list(auc) == ["tap", "cosine", "sum-product", "weight", "importance"]
    refused = evaluate("--until", "2014")
    assert (refused.exit_code, "2000 to 2014" in refused.stderr) == (2, True)
