"""Jobs over HTTP. The test's own process plays the worker; tests/faults has real ones."""

import hashlib
import json
import shlex
import socket
import time
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import click
import pytest

from tap_core.errors import InputError
from tap_server.api import orders
from tap_server.api.app import create_app
from tap_server.api.secret import token
from tap_server.cli import changing
from tap_server.pipeline import executor, uploads
from tap_server.store import networks, queue, runs, view
from tests.generated_papers import generated_papers, json_lines

EDGES = "citing,cited\na,b\nb,c\na,c\n"
TOPICS = "id,art,law\na,1,1\nb,2,1\nc,3,0\n"
ODD_NAME = "../../`$(x)` <b>'Zoë.csv"


class Desk:
    """Sends jobs for a network of one test's own."""

    def __init__(self, server, store, name):
        self.server, self.store, self.name = server, store, name

    def send(self, files=(), **options):
        body = {"files": files, "data": options} if files else {"json": options}
        return self.server.request("POST", f"networks/{self.name}/jobs", **body)

    def upload(self, text=EDGES, name="edges.csv", **options):
        return self.send([("files", (name, text))], **options)

    def work(self):
        while job := queue.claim(self.store):
            with suppress(InputError):
                executor.carry_out(self.store, job)

    def unfinished(self):
        return [run for run in queue.unfinished(self.store) if run["dataset"] == self.name]

    def follow(self, response):
        assert response.status_code == 202, response.text
        return self.server.get(urlsplit(response.headers["Location"]).path).json()

    def finish(self, response):
        self.work()
        return self.follow(response)

    def cancel(self, response):
        return self.server.request("POST", f"jobs/{response.json()['id']}/cancel")

    def drop(self, name=None):
        return self.server.request("DELETE", f"networks/{name or self.name}")


@pytest.fixture
def desk(server, store, home, request):
    desk = Desk(server, store, request.node.originalname[5:35])
    desk.work()  # Other tests may have left jobs.
    yield desk
    for run in desk.unfinished():
        server.request("POST", f"jobs/{run['id']}/cancel")
    for network in networks.every(store):
        if network.dataset == desk.name:
            desk.drop(network.name)
    desk.work()
    runs.forget(store, [run["id"] for run in runs.every(store, dataset=desk.name)])
    assert not [*home.glob("uploads/*"), *home.glob("runs/*")]


def test_an_upload_is_queued_run_and_recorded(desk, home):
    files = [("files", ("my edges.csv", EDGES)), ("topic_weights", ("t.csv", TOPICS))]
    sent = desk.send(files, min_share="0.3", top_nodes="")
    assert desk.follow(sent)["state"] == "queued"
    assert len(list(home.glob("uploads/*/*"))) == 2

    job = desk.finish(sent)
    assert (job["state"], job["error"], job["settings"]["min_share"]) == ("done", None, 0.3)
    assert job["files"][0] == {
        "option": "files",
        "name": "my edges.csv",
        "bytes": len(EDGES),
        "sha256": hashlib.sha256(EDGES.encode()).hexdigest(),
    }
    assert job["import"]["files"] == ["my edges.csv", "t.csv"]
    assert job["import"]["stored"]["new_links"] == 3
    assert (job["result"]["topics"], job["result"]["unsettled"]) == (2, 0)
    assert {"Reading files", "Solving"} <= job["seconds"].keys()
    assert job["command"] == (
        f"tap analyze 'my edges.csv' --topic-weights t.csv -n {desk.name} --min-share 0.3"
    )
    assert desk.server.get(f"networks/{desk.name}/topics").json()["run"] == job["run"]
    assert desk.server.get("jobs", network=desk.name).json() == {"jobs": [job]}
    assert desk.cancel(sent).status_code == 409


def test_jobs_of_one_network_keep_their_order(desk):
    sent = [desk.upload(kind="import"), desk.send(keep_top=1), desk.drop()]
    first = queue.claim(desk.store)
    assert (first["id"], queue.claim(desk.store)) == (sent[0].json()["id"], None)
    executor.carry_out(desk.store, first)
    listed = desk.server.get("networks").json()["networks"]
    assert [each["job"] for each in listed if each["name"] == desk.name] == [sent[1].json()["id"]]
    assert [desk.finish(each)["state"] for each in sent] == ["done"] * 3
    assert networks.find_dataset(desk.store, desk.name) is None


def test_a_job_may_be_for_a_graph_that_is_on_its_way(desk):
    desk.upload(json_lines(generated_papers(10)), kind="import", graph="citation")
    assert desk.drop().status_code == 404  # It would remove nothing.
    assert desk.finish(desk.drop(f"{desk.name}_citation"))["state"] == "done"
    assert networks.find_dataset(desk.store, desk.name) is None


def test_a_period_is_solved_again_after_a_rerun(desk, monkeypatch):
    monkeypatch.setenv("TAP_JOB_ARCS", "1")
    client = create_app().test_client()

    def ask():
        route = f"/api/v1/networks/{desk.name}/topics/0/leaders?years=1000-"
        return client.get(route, headers={"Authorization": f"Bearer {token()}"}).status_code

    for send in partial(desk.upload, json_lines(generated_papers(60)), topics=3), desk.send:
        desk.finish(send())
        outdated = dict(view._views)
        assert ask() == 202
        for step in desk.work, ask:  # Each process has views of its own.
            view._views.update(outdated)
            status = step()
        assert status == 200


def test_a_dry_run_stores_nothing(desk):
    job = desk.finish(desk.upload(kind="dry_run"))
    assert (job["state"], job["import"]["links"], job["import"]["stored"]) == ("done", 3, None)
    assert networks.find_dataset(desk.store, desk.name) is None


def test_a_bad_file_is_called_by_its_own_name(desk, home):
    job = desk.finish(desk.upload("a b\nb c\n", ODD_NAME))
    assert (job["state"], job["bad_input"], job["needs"]) == ("failed", True, "direction")
    assert job["error"].startswith(f"{ODD_NAME}: ")
    assert shlex.split(job["command"])[2] == ODD_NAME
    assert str(home) not in json.dumps(job)
    assert desk.finish(desk.upload("a b\nb c\n", directed="true"))["state"] == "done"


def test_what_is_refused_at_once(desk):
    edges = ("files", ("edges.csv", EDGES))
    table = ("topic_weights", ("topics.csv", TOPICS))
    for response, status, words in (
        (desk.send(), 404, "no network"),
        (desk.drop(), 404, "no network"),
        (desk.send([table]), 404, "no network"),
        (desk.send(replace=True), 400, "need FILES"),
        (desk.send(kind="import"), 400, "Give the files"),
        (desk.send(topic_weights="topics.csv"), 400, "topic_weights"),
        (desk.upload(topic_weights="topics.csv"), 400, "not text"),
        (desk.upload(min_share="nan"), 400, "min_share"),
        (desk.upload(seed=["1", "2"]), 400, "seed"),
        (desk.upload(column="authors"), 400, "FIELD=NAME"),
        (desk.upload(kind="import", topics=3), 400, "Only an analysis takes topics"),
        (desk.send([edges, table], topics=3), 400, "none to learn"),
        (desk.send([edges, table, table]), 400, "one file"),
        (desk.send([("file", edges[1])]), 400, "Send files as files"),
        (Desk(desk.server, desk.store, "No.name").upload(), 400, "cannot name a network"),
        (desk.server.get("jobs/1"), 404, "no job 1"),
    ):
        assert (response.status_code, words in response.json()["detail"]) == (status, True), words
    assert not desk.unfinished()


def opened_upload(desk, length):
    address = urlsplit(desk.server.root)
    line = socket.create_connection((address.hostname, address.port), timeout=60)
    line.sendall(
        f"POST /api/v1/networks/{desk.name}/jobs HTTP/1.1\r\nHost: {address.netloc}\r\n"
        f"Authorization: Bearer {desk.server.token}\r\nContent-Length: {length}\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\n\r\n"
        '--b\r\nContent-Disposition: form-data; name="files"; filename="e.csv"\r\n\r\n'.encode()
    )
    return line


def test_an_upload_that_is_too_large_is_not_waited_for(desk):
    with opened_upload(desk, orders.UPLOAD_BYTES + 1) as line:
        assert line.recv(12) == b"HTTP/1.1 413"


def test_an_upload_that_breaks_off_leaves_nothing(desk, home):
    with opened_upload(desk, 2**22) as line:
        line.sendall(b"a,b\n" * 2**17)
        while not any(file.stat().st_size for file in home.glob("uploads/*/*")):
            time.sleep(0.01)
        uploads.tidy(desk.store)
        assert list(home.glob("uploads/*/*"))
        line.shutdown(socket.SHUT_WR)
        assert line.recv(12) == b"HTTP/1.1 400"
    assert not desk.unfinished()


def test_the_uploads_of_another_database_are_left_alone(desk):
    with uploads.receiving(uploads.mark_of(desk.store)) as ours, uploads.receiving("ab") as theirs:
        pass
    uploads.tidy(desk.store)
    assert (ours.exists(), theirs.exists()) == (False, True)
    theirs.rmdir()


def test_a_full_queue_refuses_until_one_is_cancelled(desk, home):
    first = desk.upload()
    outline = runs.outline(runs.Target(desk.name, "links"), "import", {})
    more = [queue.add(desk.store, outline)["id"] for _ in range(queue.MOST_WAITING - 1)]
    assert [desk.upload().status_code, desk.send().status_code] == [429, 429]
    assert desk.cancel(first).json()["state"] == "cancelled"
    assert not list(home.glob("uploads/*"))
    assert desk.upload().status_code == 202
    runs.forget(desk.store, more)


def test_a_job_whose_worker_falls_silent_is_tried_once_more(desk):
    sent = desk.upload()
    for attempt, state in (1, "queued"), (2, "failed"):
        run = queue.claim(desk.store)
        assert (run["attempt"], desk.follow(sent)["state"]) == (attempt, "running")
        desk.store.rows(
            "MATCH (run:TapRun {id: $run}) SET run.heartbeat = datetime() - duration('PT2M')",
            run=run["id"],
        )
        assert desk.follow(sent)["state"] == state
        queue.settle(desk.store)
        assert desk.follow(sent)["state"] == state
        assert runs.beat(desk.store, run, {})  # Were it to wake, it would stop.
    job = desk.server.get(f"jobs/{run['id']}").json()
    assert (job["id"], "tried 2 times" in job["error"]) == (sent.json()["id"], True)
    uploads.tidy(desk.store)


def test_a_job_that_was_cancelled_publishes_nothing(desk):
    before = desk.finish(desk.upload())["run"]
    sent = desk.send()
    job = queue.claim(desk.store)
    assert desk.cancel(sent).json()["cancelling"]
    with pytest.raises(Exception, match="was cancelled"):
        executor.carry_out(desk.store, job)
    assert desk.follow(sent)["state"] == "cancelled"
    assert networks.get(desk.store, desk.name).run == before


@pytest.mark.slow
def test_the_command_repeats_a_run_and_siblings_follow(
    desk, command, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    papers = json_lines(generated_papers(60))
    (tmp_path / "papers.jsonl").write_text(papers)

    def graph():
        return desk.server.get(f"networks/{desk.name}/topics/0/graph").json() | {"run": None}

    desk.finish(desk.upload(papers, graph="citation", topics=3, seed=7))
    job = desk.finish(desk.upload(papers, "papers.jsonl", refit="true", seniority="false"))
    own = [each for each in networks.every(desk.store) if each.dataset == desk.name]
    assert (len(own), len({each.published["model"] for each in own})) == (2, 1)
    assert job["command"].endswith("--model lda --topics 3 --seed 7 --no-seniority")
    first = graph()

    command(*shlex.split(job["command"])[1:], "--replace")
    assert graph() == first
    capsys.readouterr()
    command("jobs", networks.get(desk.store, desk.name).run)
    shown = capsys.readouterr().out
    assert job["files"][0]["sha256"] in shown
    assert f"tap analyze {tmp_path / 'papers.jsonl'} -n {desk.name} --replace --model" in shown


def test_an_order_has_the_options_and_ranges_of_the_command():
    fields = orders.Order.model_json_schema()["properties"]
    for option in changing.analyze.params:
        if option.name in ("network", "queue", "as_json", "scheduler", *orders.FILE_FIELDS):
            continue
        field = fields.pop({"columns": "column"}.get(option.name, option.name))
        kind = field.get("anyOf", [field])[0]
        if isinstance(option.type, click.IntRange | click.FloatRange):
            assert (kind["minimum"], kind["maximum"]) == (option.type.min, option.type.max)
        if isinstance(option.type, click.Choice):
            assert kind["enum"] == list(option.type.choices)
    assert fields.keys() == {"kind"}
