"""The `tap` command as a user meets it: its output, its exit codes and its messages."""

import csv
import io
import socket
import subprocess
import sys

import pytest

from tap_server.cli.changing import analyze, import_
from tap_server.cli.curating import drop
from tap_server.store import networks as catalogue
from tests.cli.in_process import run

EDGES = "citing,cited\na,b\nb,c\n"


def test_the_soinf_sample(tap, networks):
    sample = networks / "soinf-sample"
    files = sample / "edge.txt", "--directed", "--topic-weights", sample / "distribution.txt"
    report = tap.json("analyze", *files, "-n", "soinf")["import"]
    assert (report["nodes"], report["links"], report["isolated_nodes"]) == (234, 442, 3)
    found = tap.json("influencers", 67, "--topic", 0, "-n", "soinf")["influencers"]
    assert [(each["id"], round(each["mu"], 3)) for each in found[:2]] == [
        ("60", 0.594),
        ("124", 0.406),
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (
            ["influencers", "coral", "finch", "-t", "graph"],
            ["The representative is Zoë Wren", "Zoë Wren 1 0.529", "Slate Plover 4 0.471"],
        ),
        (["influencers", "2"], ["Slate Plover 4 0.735 databases (1.00); graph mining (0.47)"]),
        (["influencers", "0", "-t", "1"], ["takes no part", "graph mining (topic 0) 100%"]),
        (
            ["followers", "1", "-t", "0", "--limit", "1"],
            ["Dusky Lark 3 1.000 only candidate", "1 of 2"],
        ),
        (["leaders", "-t", "0"], ["1 Zoë Wren 1 1.53 2 0.3"]),
        (["topics"], ["0 graph mining 6 4 Zoë Wren; Slate Plover; Amber Heron"]),
        (["jobs"], ["example analyze done"]),
    ],
)
def test_tables(example, arguments, words):
    shown = " ".join(run(*arguments, "-n", example).stdout.split())
    for each in words:
        assert each in shown


def test_a_network_in_the_environment_is_asked_but_never_changed(example, monkeypatch):
    assert "graph mining" in run("topics", TAP_NETWORK=example).stdout
    assert "'nowhere'" in run("topics", code=2, TAP_NETWORK="nowhere").stderr
    monkeypatch.setenv("TAP_NETWORK", example)
    for command in drop, analyze, import_:
        assert command.make_context("tap", []).params["network"] is None


def test_networks(example):
    assert "example 6 4 2 5" in " ".join(run("networks").stdout.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["influencers", "Coral Finsh", "-n", "example"], "2  Coral Finch"),
        (["influencers", "Dusky Lark", "-n", "example"], "Several nodes"),
        (["leaders", "-t", "7", "-n", "example"], "numbered 0 to 1"),
        (["influencers", "\udcff", "-n", "example"], "not valid utf-8"),
        (["leaders", "-n", "example"], "Choose a topic"),
        (["topics", "-n", "nowhere"], "no network called 'nowhere'"),
        (["analyze", "-n", "nowhere"], "no network called 'nowhere'"),
        (["analyze", "-n", "example", "--min-mu", "nan"], "not a number"),
        (["import", "missing.csv", "-n", "fine"], "missing.csv"),
        (["import", "missing.csv", "-n", "Not-Fine"], "cannot name a network"),
        (["import", "missing.csv"], "-n NAME"),
        (["export", "-n", "example", "--out", "out.xlsx"], "a .csv file"),
        (["cypher", "MATCH (n) DETACH DELETE n"], "Only queries that read"),
    ],
)
def test_bad_input_exits_2(example, arguments, message):
    result = run(*arguments, code=2)
    assert result.stdout == ""
    assert message in result.stderr


@pytest.mark.parametrize(
    ("edges", "topics", "message"),
    [
        ("citing,cited,weight\na,b,1\nb,c,-2\n", None, "edges.csv, line 3"),
        ("", None, "edges.csv"),
        ("node,art,law\na,0.9,0.1\nb,0.2,0.8\n", None, "--topic-weights"),
        ("citing,cited,weight\na,b,1e308\n", None, "too large"),
        ("a b\nb c\n", None, "--directed"),
        (EDGES, "id,art,law\nx,1,2\ny,3,4\n", "topics.csv"),
        (EDGES, "id,art,law\na,1,2\nb,inf,4\nc,1,1\n", "topics.csv, line 3"),
    ],
)
def test_a_bad_file_stores_nothing(store, save, edges, topics, message):
    table = ["--topic-weights", save(topics, "topics.csv")] if topics else []
    result = run("analyze", save(edges, "edges.csv"), *table, "-n", "refused", code=2)
    assert message in result.stderr
    assert catalogue.find(store, "refused") is None


def test_a_dry_run_counts_what_it_leaves_out_and_needs_no_database(tap, save, tmp_path):
    edges = save(EDGES + "a,b\nc,c\n", "edges.csv")
    topics = save("id,art,law\na,1,2\nb,1,0\nlone,1,1\n", "topics.csv")
    arguments = "import", edges, "--topic-weights", topics, "--dry-run"
    shown = tap(*arguments, TAP_HOME=str(tmp_path / "unused")).stdout
    counts = "4 nodes, 2 links, 2 topics", "1 node with no links", "1 node with no topics"
    for line in (*counts, "b may influence a", "1 repeated link merged", "1 self-loop dropped"):
        assert line in shown
    assert not (tmp_path / "unused").exists()


def test_text_stays_text(save):
    names = ["=1+1", "@handle", "-5", "[bold]x[/]", "a\x1b[2Jb", "`x` $run \\u0060", "007", "7"]
    edges = save("citing\tcited\n" + "".join(f"{name}\thub\n" for name in names))
    run("analyze", edges, "-n", "odd_names")

    shown = run("followers", "hub", "-n", "odd_names").stdout
    assert "[bold]x[/]" in shown
    assert "\x1b" not in shown

    def exported(*options):
        text = run("export", "-n", "odd_names", "--out", "-", *options).stdout
        return {row["follower"] for row in csv.DictReader(io.StringIO(text))}

    assert exported("--verbatim") == set(names)
    assert exported() == {"'=1+1", "'@handle", *names[2:]}
    run("drop", "odd_names")


def test_export(tap, example, tmp_path):
    out = tmp_path / "out.csv"
    assert tap.json("export", "-n", example, "--out", out)["influences"] == 5
    header, *rows = csv.reader(out.open(encoding="utf-8"))
    assert header[:4] == ["influencer", "follower", "topic", "mu"]
    assert [(*row[:3], round(float(row[3]), 3)) for row in rows] == [
        ("0", "1", "0", 0.333),
        ("1", "2", "0", 0.529),
        ("4", "2", "0", 0.471),
        ("4", "2", "1", 1),
        ("1", "3", "0", 1),
    ]
    assert rows[0][4:] == ["Amber Heron", "Zoë Wren", "graph mining"]


def test_cypher(tap):
    query = "UNWIND range(1, $n) AS k RETURN k, $word AS word"
    assert tap.json("cypher", query, "-p", "n=3", "-p", "word=hello", "--limit", 2) == {
        "columns": ["k", "word"],
        "rows": [[1, "hello"], [2, "hello"]],
        "truncated": True,
    }


def test_db_env_reaches_the_database_and_a_wrong_password_says_so(tap, example):
    own = dict(line.split("=", 1) for line in tap("db", "env").stdout.splitlines())
    assert example in tap("networks", **own).stdout
    result = tap("networks", check=False, **own | {"NEO4J_PASSWORD": "wrong"})
    assert result.returncode == 1
    assert "Check NEO4J_USERNAME and NEO4J_PASSWORD" in result.stderr


def test_a_server_that_is_down_or_misnamed_says_so(tap):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*unused.getsockname())
        misnamed = [(uri, "should look like") for uri in (address, "bolt://127.0.0.1:port")]
        for uri, advice in (f"bolt://{address}", "does not answer"), *misnamed:
            result = tap("networks", check=False, NEO4J_URI=uri)
            assert result.returncode == 1
            assert advice in result.stderr


def test_questions_import_nothing_heavy():
    script = (
        "import sys, tap_server.cli.reports.influence, tap_server.cli.reports.catalogue\n"
        "import tap_server.answers.neighbours, tap_server.answers.topics\n"
        "print(*{'numba', 'scipy', 'polars', 'flask', 'pydantic'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"
