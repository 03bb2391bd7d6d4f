"""Exports of a published run, and the networks of several kinds that they may come from."""

import io
import json
from functools import partial

import networkx as nx
import polars as pl
import pytest
from click.testing import CliRunner

from tap_core.errors import InputError
from tap_core.progress import Progress
from tap_core.writers.formats import FORMATS
from tap_server.answers import neighbours, result_tables, topics
from tap_server.answers.export import export
from tap_server.api.app import create_app
from tap_server.api.secret import token
from tap_server.cli import tap as command
from tap_server.pipeline import intake
from tap_server.store import view

WHATS = "influences", "topics", "rankings"
FILMS = """graph [ directed 0
node [ id 70 label "Wings" kind "film" genre "drama" ]
node [ id 71 label "Nests" kind "film" genre "comedy" ]
node [ id 80 label "=Heron" kind "actor" ] node [ id 90 label "Wren" kind "director" ]
edge [ source 70 target 80 ] edge [ source 71 target 80 ] edge [ source 70 target 90 ] ]"""


def exported(store, network, what="influences", format="csv", **options):
    file = io.BytesIO()
    view.read(store, network, lambda seen: export(seen, file, what, format, **options))
    return file.getvalue()


def table(store, network, what, **options):
    return pl.read_parquet(exported(store, network, what, "parquet", **options))


@pytest.mark.parametrize("what", WHATS)
def test_every_format_holds_the_same_rows(store, example, what):
    rows = table(store, example, what)
    assert pl.read_csv(exported(store, example, what), schema=rows.schema).equals(rows)
    weight = {"influences": "mu", "topics": "share", "rankings": "score"}[what]
    target = pl.col("follower") if what == "influences" else pl.format("topic {}", "topic")
    arcs = rows.select(pl.nth(0), target.alias("target"), "topic", weight)
    for format, read in ("graphml", nx.read_graphml), ("gexf", nx.read_gexf):
        graph = read(io.BytesIO(exported(store, example, what, format)))
        found = [(a, b, data["topic"], data["weight"]) for a, b, data in graph.edges(data=True)]
        assert sorted(found) == sorted(arcs.rows())
        assert graph.nodes["1"]["label"] == "Zoë Wren"


def test_topics_and_rankings_agree_with_the_answers(store, example):
    shares = table(store, example, "topics").filter(node="3")
    assert shares["topic"].to_list() == [1, 0]
    assert shares["share"].to_list() == pytest.approx([0.75, 0.25])
    assert shares["own_mu"].is_null().to_list() == [True, False]
    leaders = view.read(store, example, partial(topics.leaders, topic="0", limit=9))["leaders"]
    ranking = table(store, example, "rankings", topic="graph mining")
    assert ranking["node", "score"].rows() == [(each["id"], each["score"]) for each in leaders]
    assert ranking["rank"].to_list() == [1, 2, 3]


def test_a_vosviewer_link_is_the_influence_over_all_topics(store, example):
    network = json.loads(exported(store, example, format="vosviewer"))["network"]
    ids = {item["id"]: item["description"] for item in network["items"]}
    links = [link for link in network["links"] if ids[link["target_id"]] == "2"]
    answer = view.read(
        store, example, partial(neighbours.influencers, node="2", topic=None, limit=9)
    )
    assert {ids[link["source_id"]]: link["strength"] for link in links} == pytest.approx(
        {each["id"]: each["mu"] for each in answer["influencers"]}, abs=1e-6
    )


@pytest.mark.parametrize("format", FORMATS)
def test_batches_do_not_show_in_the_bytes(store, example, monkeypatch, format):
    whole = exported(store, example, format=format)
    monkeypatch.setattr(result_tables, "_NODES_A_BATCH", 2)
    assert exported(store, example, format=format) == whole


def test_kinds_last_from_file_to_export_and_a_new_run_restarts_it(store, scratch, save):
    scratch.run(intake.read(intake.Request([save(FILMS)]))[0])
    scratch.analyze()
    assert scratch.rows("MATCH (n:Node {id: '90'}) RETURN n.name, n.kind") == [("Wren", "director")]
    before = exported(store, scratch.name)
    rows = pl.read_csv(before)
    assert ("'=Heron", "actor") in rows["follower_name", "follower_kind"].rows()
    assert {*rows["topic_label"]} == {"comedy", "drama"}

    class Meddling(Progress):
        runs = 0

        def start(self, stage, total=None):
            self.runs += 1
            if self.runs == 1:
                scratch.analyze()

    meddling = Meddling()
    assert exported(store, scratch.name, progress=meddling) == before
    assert meddling.runs == 2

    swapped = FILMS.replace("id 80", "id 0").replace("id 90", "id 80").replace("id 0", "id 90")
    with pytest.raises(InputError, match="'80' is '=Heron' there and 'Wren' here"):
        scratch.run(intake.read(intake.Request([save(swapped)]))[0])


def test_a_file_is_replaced_only_by_a_whole_export(store, example, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(command, ["export", "-n", example, "--out", str(out), *arguments])

    out = tmp_path / "Leaders.GEXF"
    out.write_text("mine")
    out.chmod(0o600)
    assert (run("--topic", "99").exit_code, out.read_text()) == (2, "mine")
    answer = json.loads(run("--what", "rankings", "--json").stdout)
    assert answer == {"file": str(out), "format": "gexf", "rankings": 4}
    assert out.read_bytes() == exported(store, example, "rankings", "gexf")
    assert (list(tmp_path.iterdir()), out.stat().st_mode & 0o777) == ([out], 0o600)


def test_over_http_it_needs_the_token(store, example):
    get = partial(create_app(public=True).test_client().get, f"/api/v1/networks/{example}/export")
    assert get().status_code == 401
    get = partial(get, headers={"Authorization": f"Bearer {token()}"})
    with get(query_string={"what": "topics", "format": "parquet", "topic": "1"}) as response:
        assert response.data == exported(store, example, "topics", "parquet", topic="1")
        assert response.headers["Content-Disposition"].endswith(f"={example}-topics.parquet")
    assert get(query_string={"format": "xlsx"}).status_code == 400
    assert get(query_string={"topic": "99"}).status_code == 404
