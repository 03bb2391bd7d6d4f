"""The command that repeats a run."""

import json
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from ..pipeline.options import Options
from ..store.layout import PLAIN
from ..store.runs import Run

_VERBS = {"analyze": "analyze", "import": "import", "dry_run": "import --dry-run"}
_SPELLINGS = {"node_table": "--nodes", "columns": "--column"}
_USUAL = {**asdict(Options()), "reverse": False, "replace": False}


def command(run: Run, given: Mapping[str, Any]) -> str | None:
    """For bash or zsh. Topics that the run found get the model, number and seed that they had."""
    if run["kind"] == "drop":
        return f"tap drop {run['network']}"
    if run["kind"] not in _VERBS:
        return None
    settings = json.loads(run["settings"])
    learning = settings.pop("learning", None)
    learning = json.loads(run["learned"]) if "learned" in run else learning
    if learning is not None and all(value is None for value in learning.values()):
        learning = {"refit": True}

    words = ["tap", _VERBS[run["kind"]]]
    for file in given.get("files", ()):
        name = f"./{file['name']}" if file["name"].startswith("-") else file["name"]
        words += [_flag(file["option"])] * (file["option"] != "files") + [shlex.quote(name)]
    words += ["-n", run["dataset"]]
    if run["graph"] not in (PLAIN, "coauthor"):
        words += ["--graph", run["graph"]]
    for option, value in {**given.get("reading", {}), **(learning or {}), **settings}.items():
        if option != "attached" and value not in (None, _USUAL.get(option)):
            words += _spelled(option, value)
    return " ".join(words)


def _spelled(option: str, value: Any) -> Iterator[str]:
    flag = _flag(option)
    if value is True:
        yield flag
    elif value is False:
        yield "--undirected" if option == "directed" else f"--no-{flag[2:]}"
    elif isinstance(value, dict):
        yield from (f"{flag} {shlex.quote(f'{key}={name}')}" for key, name in value.items())
    elif isinstance(value, list):
        yield f"{flag} <(printf '%s\\n' {shlex.join(value)})"
    else:
        yield f"{flag} {shlex.quote(str(value))}"


def _flag(option: str) -> str:
    return _SPELLINGS.get(option) or f"--{option.replace('_', '-')}"
