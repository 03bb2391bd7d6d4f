"""The manual is true: its examples run, its links lead somewhere, and its lists are whole.

CONTRIBUTING.md says how each kind of example is treated.
"""

import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import click
import pytest

from tap_server.cli import tap as command_line
from tests.cli.in_process import run
from tests.serving import serving

ROOT = Path(__file__).parents[2]
TUTORIAL = ROOT / "docs" / "tutorial.md"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def text(page):
    return page.read_text(encoding="utf-8")


def blocks(page, *kinds):
    return [body for kind, body in FENCED.findall(text(page)) if kind in kinds]


def each_page(*kinds, but=None):
    pages = [page for page in PAGES if page != but and (not kinds or blocks(page, *kinds))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


def matches(expected, shown):
    pattern, decimals = "", []
    for token in re.findall(r"\.\.\.|\d+\.\d+|─+|\S", expected):
        if re.fullmatch(r"\d+\.\d+", token):
            pattern += r"(\d+\.\d+)"
            decimals.append(float(token))
        else:
            pattern += {"...": ".*?"}.get(token, "─+" if "─" in token else re.escape(token))
        pattern += r"\s*"
    found = re.fullmatch(rf"\s*{pattern}", shown, re.S)
    return bool(found) and [*map(float, found.groups())] == pytest.approx(decimals, abs=0.01)


def follow(page, server):
    """Types the page's `console` blocks, as a reader would."""
    with pytest.MonkeyPatch.context() as patch:
        for block in blocks(page, "console"):
            for step in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)[1:]:
                line, _, expected = step.partition("\n")
                match shlex.split(line):
                    case ["cat", name]:
                        Path(name).write_text(shown := expected, encoding="utf-8")
                    case ["export", setting]:
                        patch.setenv(*setting.split("="))
                        shown = ""
                    case ["tap", *arguments]:
                        shown = run(*arguments).stdout
                    case _:
                        shown = subprocess.check_output(
                            line.replace("http://127.0.0.1:8000/", server.root),
                            shell=True,
                            env=os.environ | {"TAP_TOKEN": server.token, "no_proxy": "127.0.0.1"},
                            encoding="utf-8",
                        )
                assert not expected or matches(expected, shown), f"$ {line}\n{shown}"


@pytest.fixture(scope="module")
def server(tap, tmp_path_factory):
    """The tutorial has been followed in the working folder, and its networks are served."""
    folder = tmp_path_factory.mktemp("reader")
    (folder / "docs").symlink_to(ROOT / "docs")
    with pytest.MonkeyPatch.context() as patch, serving(tap, "--no-worker") as server:
        patch.chdir(folder)
        follow(TUTORIAL, server)
        yield server
    # No worker of a later test should find a job of the manual's.
    for job in json.loads(run("jobs", "--json").stdout)["jobs"]:
        if job["state"] == "queued":
            run("cancel", str(job["id"]))


def test_a_wrong_example_would_fail():
    assert matches("a  0.54 ... ── z", "a 0.538\nb c\n──────\nz\n")
    for wrong in "a 0.56", "b 0.54", "a 0.54 more", "a":
        assert not matches("a 0.54", wrong)


@each_page("console", but=TUTORIAL)
def test_commands_give_what_is_shown(server, page):
    if "$ curl" in text(page) and not shutil.which("curl"):
        pytest.skip("curl is not installed")
    follow(page, server)


@each_page("python")
def test_python_gives_what_is_shown(server, page):
    source = "\n".join(blocks(page, "python"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


@each_page("cypher")
def test_queries_give_rows(server, page):
    for query in blocks(page, "cypher"):
        assert json.loads(run("cypher", query, "--json").stdout)["rows"]


@each_page()
def test_links_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", text(page)), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readme_lists_every_page():
    listed = re.findall(r"\((docs/[\w-]+\.md)\)", text(ROOT / "README.md"))
    assert {ROOT / name for name in listed} == set(ROOT.glob("docs/*.md"))


def commands(group=command_line, name="tap"):
    """Each command's full name, with the spellings of each of its options."""
    if not isinstance(group, click.Group):
        options = (each for each in group.params if isinstance(each, click.Option))
        return {name: [{*each.opts, *each.secondary_opts} for each in options]}
    return {
        full: options
        for word, command in group.commands.items()
        for full, options in commands(command, f"{name} {word}").items()
    }


@each_page()
def test_the_commands_and_options_that_are_named_exist(page):
    known, wrong = commands(), []
    for use in re.findall(r"(?:^|^\$ |^    |`)(tap [a-z][^`#\n]*)", text(page), re.M):
        fitting = [name for name in known if f"{use} ".startswith(f"{name} ")]
        if not fitting and any(name.startswith(use) for name in known):
            continue  # A group, such as `tap db`.
        if not fitting or set(OPTION.findall(use)) - {"--help"}.union(*known[fitting[0]]):
            wrong.append(use)
    assert wrong == []


def test_every_command_and_option_is_listed():
    lines = text(ROOT / "docs" / "commands.md").splitlines()
    shared = "\n".join(line for line in lines if not line.startswith("| `tap "))
    missing, real = [], {"--help", "--version"}
    for name, options in commands().items():
        [row] = [line for line in lines if re.match(rf"\| [^|]*`{name}[ `]", line)]
        listed = set(OPTION.findall(f"{row} {shared}"))
        missing += [(name, spellings) for spellings in options if not spellings & listed]
        real.update(*options)
    assert missing == []
    assert set(OPTION.findall("\n".join(lines))) <= real


def test_every_route_is_listed(server):
    routes = {
        (method.upper(), path.removeprefix("/api/v1/").replace("networks/{network}", "…"))
        for path, methods in server.get("openapi.json").json()["paths"].items()
        for method in methods
        if path.startswith("/api/v1/")
    }
    listed = re.findall(r"`(GET|POST|PATCH|DELETE) ([^`]+)`", text(ROOT / "docs" / "api.md"))
    assert set(listed) == routes
