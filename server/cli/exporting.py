"""The export command."""

import shutil
import tempfile
from pathlib import Path

import click

from . import options
from .bars import Bars
from .options import emit
from .reading import read


@click.command()
@click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    required=True,
    help="The CSV file, or - for standard output.",
)
@options.topic("Without it, all topics.")
@click.option(
    "--verbatim",
    is_flag=True,
    help="Put no apostrophe before text that a spreadsheet would take for a formula.",
)
@options.network
@options.as_json
def export(
    out: Path, topic: str | None, verbatim: bool, network: str | None, as_json: bool
) -> None:
    """Write every influence to a CSV file."""
    from .. import settings
    from ..answers.export import export
    from .terminal import counted, notice

    if out.suffix.lower() not in ("", ".csv", ".txt") or not out.parent.is_dir():
        raise click.BadParameter("give a .csv file in a folder that exists.", param_hint="--out")
    if as_json and str(out) == "-":
        raise click.UsageError("--json and --out - would both write to standard output.")
    # Nothing reaches the user's file until it is known to be all from one run.
    with tempfile.TemporaryFile(dir=settings.home()) as spool:
        with Bars() as bars:
            rows = read(network, lambda view: export(view, spool, topic, verbatim, bars))
        spool.seek(0)
        with click.open_file(out, "wb") as file:
            shutil.copyfileobj(spool, file)
    line = f"Wrote {counted(rows, 'influence')} to {out}."
    emit({"file": str(out), "influences": rows}, as_json, lambda _: notice(line))
