"""The export command."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import click

from tap_core.writers.formats import FORMATS, Format

from . import options
from .bars import Bars
from .options import emit
from .reading import read

_ROWS = {"influences": "influence", "topics": "topic share", "rankings": "rank"}


@click.command()
@click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, readable=False, writable=True, allow_dash=True, path_type=Path),
    required=True,
    help="The file, or - for standard output.",
)
@click.option(
    "--what",
    type=click.Choice(list(_ROWS), False),
    default="influences",
    help="Who influences whom, each node's topics, or each topic's leaders.",
)
@click.option(
    "--format",
    type=click.Choice(list(FORMATS), False),
    help="By default, as the file's suffix says; .json is VOSviewer's.",
)
@options.topic("Without it, all topics.")
@click.option(
    "--verbatim",
    is_flag=True,
    help="In CSV, put no apostrophe before text that a spreadsheet would take for a formula.",
)
@options.network
@options.as_json
def export(
    out: Path, format: Format | None, network: str | None, as_json: bool, **asked: Any
) -> None:
    """Write influences, topics or rankings to a file.

    It may be CSV, Parquet, GraphML, GEXF or VOSviewer's JSON.
    """
    from ..answers.export import export
    from .terminal import counted, notice

    chosen = format or _format_of(out)
    if not out.parent.is_dir():
        raise click.BadParameter(f"there is no folder {out.parent}.", param_hint="--out")
    if as_json and str(out) == "-":
        raise click.UsageError("--json and --out - would both write to standard output.")
    in_place = str(out) == "-" or (out.exists() and not out.is_file())
    with (_copied_to if in_place else _moved_to)(out) as spool, Bars() as bars:
        rows = read(
            network, lambda view: export(view, spool, format=chosen, progress=bars, **asked)
        )
    line = f"Wrote {counted(rows, _ROWS[asked['what']])} to {out}."
    emit({"file": str(out), "format": chosen, asked["what"]: rows}, as_json, lambda _: notice(line))


def _format_of(out: Path) -> Format:
    by_suffix = {kind.suffix: name for name, kind in FORMATS.items()}
    if out.suffix.lower() in ("", ".txt"):
        return "csv"
    if out.suffix.lower() not in by_suffix:
        others = ", ".join(list(by_suffix)[1:])
        raise click.BadParameter(
            f"give a .csv file, or one of {others}; or name a --format.", param_hint="--out"
        )
    return by_suffix[out.suffix.lower()]


@contextmanager
def _moved_to(out: Path) -> Iterator[IO[bytes]]:
    """A new file, which takes the place of `out` only once it is whole."""
    out = out.resolve()
    part = out.with_name(f".tap-{secrets.token_hex(6)}.part")
    try:
        with part.open("xb") as spool:
            if out.exists():
                shutil.copymode(out, part)
            yield spool
            os.fsync(spool.fileno())
        part.replace(out)
    finally:
        part.unlink(missing_ok=True)


@contextmanager
def _copied_to(out: Path) -> Iterator[IO[bytes]]:
    """A pipe cannot take rows back, so it gets none until all are known to be from one run."""
    with tempfile.TemporaryFile() as spool:
        yield spool
        spool.seek(0)
        with click.open_file(out, "wb") as file:
            shutil.copyfileobj(spool, file)
