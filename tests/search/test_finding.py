"""Finding people in a stored network, through the command line and HTTP."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from tap_core.identity.names import parse
from tap_server import run_cache
from tap_server.answers import search_parts
from tap_server.answers.experts import experts
from tap_server.cli import tap as command
from tap_server.store.view import View
from tests.generated_papers import generated_papers, json_lines
from tests.serving import serving


def paper(id, year, *authors, title="Tide and anchor"):
    return {"id": id, "title": title, "year": year, "authors": authors, "keywords": ["harbour"]}


PAPERS = [
    *generated_papers(90),
    paper("x1", 2020, "Zoë Wren", "Coral Finch"),
    paper("x2", 2005, "Zoë Wren", "Amber Heron"),
    paper("x3", 2019, "Dusky Lark 0001", "Slate Plover"),
    paper("x4", 2019, "Dusky Lark 0002", "Jade Tern", title="Tide and buoy"),
    paper("x5", 2012, "Coral Finch", "Ochre Rook", title="Tide and zeppelin"),
    paper("x6", 2018, "Lone Swift"),
]
SPLIT = [  # Each pair may be one person, and each has a co-author of their own.
    ("Ruby Avocet", "R. Avocet"),
    ("Jeffrey Stilt", "Jeff Stilt"),
    ("Robert Knot", "Bob Knot"),
    ("Jürgen Möwe", "Juergen Moewe"),
    ("Ana Garza Mirlo", "A. Garza-Mirlo"),
    ("Yan Que", "Que Yan"),
    ("Renée Ibis", "Renee B. Ibis"),
]
PAPERS[:0] = [paper("s9", 2019, "Jeffreys Stilt 0001", title="Buoy of another")] + [
    paper(f"s{k}{side}", 2019, name, f"Friend {'abcdefg'[k]}{side}o", title=f"Buoy {k} {side}")
    for k, pair in enumerate(SPLIT)
    for side, name in zip("lr", pair, strict=True)
]


def run(*arguments, code=0):
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def ask(*arguments, network="found"):
    return json.loads(run(*arguments, "-n", network, "--json").stdout)


def names(rows):
    return [row["name"] for row in rows]


def review(*options):
    return ask("reviewers", "--title", "Tide and anchor", "--limit", 100, *options)


def reasons(answer):
    return {row["name"]: row["reason"] for row in answer["excluded"]}


@pytest.fixture(scope="module", autouse=True)
def found(store, tmp_path_factory):
    file = tmp_path_factory.mktemp("found") / "papers.jsonl"
    file.write_text(json_lines(PAPERS))
    run("analyze", file, "-n", "found", "--model", "categories")
    yield
    run("drop", "-n", "found", "--yes")


@pytest.mark.parametrize("method", ["combined", "text", "pagerank", "pri", "tpri"])
def test_each_method_finds_the_head_of_a_subject(method):
    answer = ask("experts", "Tulips", "compost", "--method", method)
    # The garden's people have all written together, so plain PageRank cannot tell them apart.
    rows = answer["experts"][: 9 if method == "pagerank" else 1]
    assert all(name.startswith("garden") for name in names(rows))
    [first] = [row for row in rows if row["name"] == "garden head"]
    assert (rows[0]["score"], first["thin"]) == (1, False)
    assert answer["topics"][0]["label"] == "garden"
    for shown in first["papers"]:
        [source] = [each for each in PAPERS if each["id"] == shown["id"]]
        assert "garden head" in source["authors"]
        assert all(word in source["title"] + source["abstract"] for word in ("tulip", "compost"))


def test_ties_thin_evidence_and_unknown_words_are_told():
    answer = ask("experts", "zeppelin blorp", "--method", "text", "--limit", 1)
    assert (answer["total"], answer["unknown_words"]) == (2, ["blorp"])
    assert [(row["tied"], row["thin"]) for row in answer["experts"]] == [(True, True)]
    shown = run("experts", "zeppelin", "--method", "text", "-n", "found").stdout
    assert "Tide and zeppelin (2012)   tied, thin evidence" in shown
    assert "No paper has any" in run("experts", "blorp", "-n", "found", code=2).stderr


@pytest.mark.parametrize(
    "typed", ["Zoë Wren", "zoe wren", "Wren, Zoe", "Z. Wren", "Zoe Wrenn", "Wren"]
)
def test_a_submitter_and_recent_coauthors_are_left_out(typed):
    answer = review("--submitter", typed)
    assert reasons(answer).keys() == {"Zoë Wren", "Coral Finch"}
    assert not reasons(answer).keys() & set(names(answer["reviewers"]))
    assert "Amber Heron" in names(answer["reviewers"])
    [coauthor] = [row for row in answer["excluded"] if row["reason"] == "coauthor"]
    assert (coauthor["paper"]["id"], coauthor["submitter"], answer["since"]) == ("x1", typed, 2016)
    sure = typed not in ("Z. Wren", "Zoe Wrenn", "Wren")
    assert names(answer["submitters"]) == ["Zoë Wren"] * sure
    assert names(answer["flagged"]) == [typed] * (not sure)


@pytest.mark.parametrize("pair", SPLIT)
def test_a_person_under_two_names_has_the_coauthors_of_both(pair):
    letter = "abcdefg"[SPLIT.index(pair)]
    conflicted = {*pair, f"Friend {letter}lo", f"Friend {letter}ro"}
    for typed in (*pair, parse(pair[0]).words):  # The last is the id, and no more exact for that.
        assert reasons(review("--submitter", typed)).keys() == conflicted, typed


@pytest.mark.parametrize(
    "typed",
    [
        "Zoë Wren, Lone Swift",
        "Zoë Wren and Lone Swift",
        "Dr. Zoë Wren1,2, Lone Swift* (Bay Lab, Hull)",
        "Wren, Z., & Swift, L.",
        "Wren, Zoë, Swift, Lone",
    ],
)
def test_a_pasted_list_of_authors_is_taken_apart(typed):
    assert reasons(review("--submitter", typed)).keys() == {"Zoë Wren", "Lone Swift", "Coral Finch"}


def test_how_long_a_coauthor_is_recent():
    assert "Amber Heron" in reasons(review("--submitter", "Zoë Wren", "--coauthor-years", 16))
    alone = review("--submitter", "Zoë Wren", "--coauthor-years", 0)
    assert reasons(alone) == {"Zoë Wren": "submitter"}


def test_unknown_and_ambiguous_submitters_are_flagged():
    answer = review("--submitter", "Dusky Lark; Nobody Known")
    assert [(row["name"], row["problem"]) for row in answer["flagged"]] == [
        ("Dusky Lark", "ambiguous"),
        ("Nobody Known", "not_found"),
    ]
    larks = dict.fromkeys(["Dusky Lark 0001", "Dusky Lark 0002"], "namesake")
    assert reasons(answer) == larks | {"Slate Plover": "coauthor", "Jade Tern": "coauthor"}
    exact = review("--submitter", "Dusky Lark 0001")
    assert reasons(exact) == larks | {"Dusky Lark 0001": "submitter", "Slate Plover": "coauthor"}
    shown = run("reviewers", "--title", "tide", "--submitter", "Nobody Known", "-n", "found")
    assert "Warning: Nobody in the analysed papers of found is called" in shown.stderr


def test_a_pool_limits_the_candidates(save):
    pool = save("Coral Finch\nHeron, Amber\ngarden head\nNobody Known\nDusky Lark\n")
    answer = review("--submitter", "Zoë Wren", "--pool", pool)
    assert names(answer["reviewers"]) == ["Amber Heron"]
    assert reasons(answer) == {"Coral Finch": "coauthor"}
    assert names(answer["flagged"]) == ["Nobody Known", "Dusky Lark"]
    empty = run("reviewers", "--title", "tide", "--pool", save("\n"), "-n", "found", code=2)
    assert "The pool is empty" in empty.stderr


def test_interests_peers_and_collaborators():
    [interest] = ask("interests", "Zoë Wren")["interests"]
    assert (interest["label"], interest["share"]) == ("harbour", 1)
    assert [each["id"] for each in interest["papers"]] == ["x1", "x2"]
    similar = ask("similar", "Zoë Wren")["similar"]
    assert similar[0]["name"] == "harbour head"
    assert {row["name"] for row in similar if row["coauthor"]} == {"Amber Heron", "Coral Finch"}
    [prospect] = ask("collaborators", "Zoë Wren")["collaborators"]
    assert (prospect["name"], names(prospect["introducers"])) == ("Ochre Rook", ["Coral Finch"])
    assert "could introduce" in ask("collaborators", "Lone Swift")["explanation"]
    for name in ("interests", "similar", "collaborators"):
        assert "Zoë Wren (2 papers)" in run(name, "zoe wren", "-n", "found").stdout
        assert "Zoë Wren" in run(name, "Zoe Wrenn", "-n", "found", code=2).stderr


def test_a_plain_network_has_interests_but_no_papers(example):
    shares = ask("interests", 3, network=example)["interests"]
    assert [(row["id"], row["share"]) for row in shares] == [(1, 0.75), (0, 0.25)]
    closest = ask("similar", 3, network=example)["similar"][0]
    assert (closest["id"], closest["coauthor"]) == ("2", None)
    assert closest["score"] == pytest.approx(0.125**0.5 + 0.375**0.5, abs=1e-6)
    for question in (["experts", "graph"], ["reviewers", "--title", "graph"], ["collaborators", 3]):
        assert "This needs papers" in run(*question, "-n", example, code=2).stderr


def test_evaluation_on_a_table(save):
    lists = save("query,name\ntulip,garden head\ntulip,Nobody\nblorp,Zoe Wren\ntide,Nobody\n")
    answer = ask("evaluate", "experts", lists)
    assert [row["p_at_5"] for row in answer["measures"]] == [0.1] * 5
    assert (answer["measures"][0]["method"], answer["measures"][0]["map"]) == ("combined", 0.5)
    assert [row["absent"] for row in answer["queries"]] == [["Nobody"], [], ["Nobody"]]
    shown = run("evaluate", "experts", lists, "-n", "found").stdout
    assert all(words in shown for words in ("1 of 2", "no known word", "left out"))


def test_http_gives_the_same_answers(tap):
    with serving(tap, "--no-worker") as server:
        answer = server.get("networks/found/experts", q="tulip", method="pri", offset=2).json()
        assert answer == ask("experts", "tulip", "--method", "pri", "--offset", 2)
        asked = {"title": "Tide and anchor", "submitters": ["Dusky Lark"], "limit": 100}
        answer = server.post("networks/found/reviewers", **asked).json()
        assert answer == review("--submitter", "Dusky Lark")
        for name in ("interests", "similar", "collaborators"):
            answer = server.get(f"networks/found/{name}", node="Zoë Wren").json()
            assert answer == ask(name, "Zoë Wren")
        assert server.get("networks/found/experts", q="blorp").status_code == 400
        assert server.post("networks/found/reviewers", title=" ").status_code == 400


def test_a_lost_cache_is_built_again_by_askers_at_once(store):
    before = experts(View(store, "found"), "tulip")
    shutil.rmtree(run_cache.place(View(store, "found"), "any").parent)
    assert not run_cache.is_built(View(store, "found"), search_parts.index)
    with ThreadPoolExecutor(4) as pool:
        after = list(pool.map(lambda _: experts(View(store, "found"), "tulip"), range(4)))
    assert after == [before] * 4


def test_answers_and_their_cache_follow_the_published_run(store, save, home):
    def cached():
        return set(home.glob("answers/*"))

    others = cached()
    run("analyze", save(json_lines(PAPERS[-6:])), "-n", "moving", "--model", "categories")
    later = [paper("x7", 2021, "New Comer", "Zoë Wren"), PAPERS[-2] | {"title": "Tide and blimp"}]
    run("import", save(json_lines(later)), "-n", "moving")
    assert "New Comer" not in names(ask("experts", "tide", network="moving")["experts"])
    assert ask("experts", "zeppelin", network="moving")["total"] == 2
    assert "after the last analysis" in run("similar", "New Comer", "-n", "moving", code=2).stderr
    [first] = cached() - others

    def left_out(submitter):
        return reasons(
            ask("reviewers", "--title", "tide", "--submitter", submitter, network="moving")
        )

    later = [paper("x8", 2021, "Zoë Wren", "Amber Heron", title="Dredging the old basin")]
    aliases = save("alias,person\njade tern,lone swift\n", "aliases.csv")
    run("import", save(json_lines(later)), "--aliases", aliases, "-n", "moving")
    assert left_out("New Comer") == {"Zoë Wren": "coauthor"}
    assert left_out("Zoë Wren")["Amber Heron"] == "coauthor"
    for merged in ("jade tern", "lone swift"):
        assert left_out(merged).keys() == {"Jade Tern", "Lone Swift", "Dusky Lark 0002"}
    grounds = ask("evidence", "Amber Heron", "Zoë Wren", network="moving")
    assert (grounds["weight"], grounds["total_papers"]) == (1, 1)
    recent = ("leaders", "-t", 0, "--years", 2021)
    assert "Its years are 2005–2020" in run(*recent, "-n", "moving", code=2).stderr

    run("analyze", "-n", "moving")
    assert "New Comer" in names(ask(*recent, network="moving")["leaders"])
    assert not first.exists()
    assert "New Comer" in names(ask("experts", "tide", network="moving")["experts"])
    run("drop", "-n", "moving", "--yes")
    assert cached() == others


def test_a_network_of_papers_finds_people_too():
    run("analyze", "-n", "found", "--graph", "citation")
    first = ask("experts", "tulip", network="found_citation")["experts"][0]
    assert first["name"].startswith("garden")
    assert names(ask("similar", "p000", network="found_citation")["similar"])
    refusal = run("reviewers", "--title", "tulip", "-n", "found_citation", code=2)
    assert "Use the network found" in refusal.stderr
    run("drop", "-n", "found_citation", "--yes")
