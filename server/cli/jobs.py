"""Commands about jobs: every import, analysis and removal, wherever it was started."""

import time

import click

from . import options
from .options import emit
from .reading import store

_JOB = click.IntRange(0, 2**63 - 1)


@click.command()
@click.argument("job", type=_JOB, required=False)
@click.option("--network", "-n", metavar="NAME", help="Only this network's.")
@options.limit(20)
@options.as_json
def jobs(job: int | None, network: str | None, limit: int, as_json: bool) -> None:
    """List imports and analyses, or show one JOB.

    A job's record says how to repeat it. The `run` of any answer names its job.
    """
    from ..answers.jobs import find_job, list_jobs
    from .reports import jobs as report

    if job is None:
        emit(list_jobs(store(), network, limit), as_json, report.jobs)
    else:
        emit(find_job(store(), job), as_json, report.job)


@click.command()
@click.argument("job", type=_JOB)
@click.option("--wait/--no-wait", default=True, help="Wait until it has removed what it wrote.")
@options.as_json
def cancel(job: int, wait: bool, as_json: bool) -> None:
    """Cancel a JOB that is queued or running.

    It may be in a worker or in another terminal.
    """
    from ..answers.jobs import find_job
    from ..pipeline import submitting
    from .terminal import say

    database = store()
    found = submitting.cancel(database, job)
    while wait and found["state"] == "running":
        time.sleep(0.1)
        found = find_job(database, job)
    words = {"running": "is stopping", "done": "finished before it could be stopped"}
    line = f"Job {found['id']} {words.get(found['state'], 'is cancelled')}."
    emit(found, as_json, lambda _: say(line))
