"""Commands about runs and jobs."""

import click

from . import options
from .options import emit
from .reading import store


@click.command()
@click.option("--network", "-n", metavar="NAME", help="Only this network's.")
@options.limit(20)
@options.as_json
def runs(network: str | None, limit: int, as_json: bool) -> None:
    """List imports and analyses, newest first."""
    from ..answers.runs import list_runs
    from . import run_reports

    emit(list_runs(store(), network, limit), as_json, run_reports.runs)


COMMANDS: tuple[click.Command, ...] = (runs,)
