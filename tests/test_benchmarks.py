"""The benchmarks still fit the product. Nothing here depends on a time."""

import importlib

import click
import pytest
from click.testing import CliRunner

from benchmarks import table
from benchmarks.__main__ import STUDIES
from benchmarks.table import cases, interfaces, report
from benchmarks.table.changes import AFTER, BEFORE
from benchmarks.table.questions import QUESTIONS
from tap_server import cli
from tap_server.api.app import create_app
from tap_server.api.secret import token
from tap_server.store import networks
from tap_server.store.view import View


@pytest.fixture(scope="module")
def app():
    return create_app()


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_can_be_started(name):
    assert callable(importlib.import_module(f"benchmarks.{name}").main)


@pytest.mark.parametrize("feature", table.FEATURES, ids=lambda feature: feature.name)
def test_a_feature_names_a_command_and_a_route_that_exist(feature, app, tmp_path):
    case = cases.Case("a", tmp_path, {"files": [tmp_path]}, topic="0")
    if feature.command:
        command, words = cli.tap, interfaces.arguments(feature.command, case)
        while isinstance(command, click.Group):
            command = command.commands[words.pop(0)]
        assert command.make_context(command.name, words).params
    if feature.http:
        method, path, _ = interfaces.target(feature.http, case)
        assert app.url_map.bind("localhost").match(path, method.replace("UPLOAD", "POST"))


@pytest.mark.slow
def test_every_question_is_answered_through_each_interface(store, app, tmp_path):
    blank = cases.Case("timed", tmp_path, cases.generated("papers", "small", tmp_path).files)
    BEFORE[-1].library(blank)
    anyone, hubs = cases.draw(View(store, "timed"), blank)
    for feature in QUESTIONS:
        case = (hubs if feature.hub else anyone)[0]
        if feature.library:
            feature.library(case)
        if feature.command:
            done = CliRunner().invoke(cli.tap, interfaces.arguments(feature.command, case))
            assert done.exit_code == 0, (feature.name, done.output)
        if feature.http:
            method, path, given = interfaces.target(feature.http, case)
            sent = {"query_string" if method == "GET" else "json": given}
            headers = {"Authorization": f"Bearer {token()}"}
            with app.test_client().open(path, method=method, headers=headers, **sent) as response:
                assert response.status_code == 200, (feature.name, response.text)
    AFTER[-1].library(blank)
    assert networks.find(store, "timed") is None


def test_stored_networks_are_only_asked(example, store, capsys):
    run = networks.get(store, example).run
    chosen = ["--interfaces", "library", "--features", "followers", "drop", "--seconds", "0"]
    table.main(["--networks", example, *chosen], {})
    rows = {line.partition("|")[0].strip() for line in capsys.readouterr().out.splitlines()}
    assert {"stored: followers", "stored: followers, all topics, a hub"} <= rows
    assert "stored: drop" not in rows
    assert networks.get(store, example).run == run


def test_what_grows_most_beyond_what_it_may_comes_first():
    question, change = QUESTIONS[0], AFTER[-1]
    times = report.Times(
        {
            (question.name, "http", "a"): [9, 0.001, 0.002, 0.003],
            (question.name, "http", "b"): [0.5, 0.004],
            (change.name, "http", "a"): [1.5],
            (change.name, "http", "b"): [12],
        }
    )
    subjects = [cases.Subject("x", "a"), cases.Subject("x", "b")]
    *_, first, second = report.table(times, [change, question], ["http"], subjects, 50)
    assert first.split() == ["x:", "networks", "|", "2.0", "4.0", "500", "×2.0"]
    assert second.split() == ["x:", "drop", "|", "1.5s", "12s", "×8.0"]
