"""Runs, for a reader."""

from ..answers.runs import Runs
from .reports import local_time
from .terminal import table


def runs(answer: Runs) -> None:
    rows = [
        [
            run["id"],
            run["network"],
            run["kind"],
            run["state"],
            local_time(run["created"]),
            run["error"] or "",
        ]
        for run in answer["runs"]
    ]
    table(["Run", "Network", "Kind", "State", "Created", "Error"], rows)
