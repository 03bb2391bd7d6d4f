"""`tap db`: the managed Neo4j."""

import shlex
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tap_core.errors import InputError

from . import options
from .bars import Bars
from .options import emit

if TYPE_CHECKING:
    from ..backups import Backup


@click.group()
def db() -> None:
    """Start, stop, inspect, back up or restore the managed Neo4j."""


@db.command()
@options.as_json
@click.pass_context
def start(context: click.Context, as_json: bool) -> None:
    """Start it, fetching it first if need be."""
    from .. import database

    with Bars() as bars:
        database.start(bars)
    context.invoke(status, as_json=as_json)


@db.command()
@options.as_json
def stop(as_json: bool) -> None:
    """Stop it. The next command that needs it starts it again."""
    from .. import database

    stopped = database.stop()
    line = "Neo4j has stopped." if stopped else "Neo4j was not running."
    emit({"stopped": stopped}, as_json, lambda _: click.echo(line))


@db.command()
@options.as_json
def status(as_json: bool) -> None:
    """Show whether it runs, and where its files are."""
    from .. import database, settings
    from .terminal import notice

    def show(found: database.Status) -> None:
        click.echo(f"Neo4j {found['version']} is {'running' if found['running'] else 'stopped'}.")
        for key, value in found.items():
            if key not in ("version", "running") and value is not None:
                click.echo(f"  {key:<8} {value}")

    if own := settings.own_server():
        notice(f"NEO4J_URI is set, so other commands use {own.uri} and not this database.")
    emit(database.status(), as_json, show)


@db.command()
def env() -> None:
    """Print the variables that connect other tools to it."""
    from .. import database

    with Bars() as bars:
        found = database.connection(bars)
    for name, value in (
        ("URI", found.uri),
        ("USERNAME", found.username),
        ("PASSWORD", found.password),
    ):
        click.echo(f"NEO4J_{name}={shlex.quote(value)}")


@db.command()
@click.argument("file", type=options.FILE, required=False)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@options.as_json
def backup(file: Path | None, force: bool, as_json: bool) -> None:
    """Copy all its data to FILE.

    By default that is tap-backup-DATE-TIME.zip. The database stops meanwhile.
    """
    from ..backups import back_up
    from .terminal import say

    file = file or Path(time.strftime("tap-backup-%Y%m%d-%H%M%S.zip"))
    with Bars() as bars:
        made = back_up(file, bars, force)
    line = f"Saved {_contents(made)} in {made['file']} ({made['bytes'] / 1e6:,.1f} MB)."
    emit(made, as_json, lambda _: say(line))


@db.command()
@click.argument("file", type=options.FILE)
@options.yes("Replace what the database holds without asking.")
@options.as_json
def restore(file: Path, yes: bool, as_json: bool) -> None:
    """Replace all its data with the backup in FILE."""
    from .. import backups
    from .terminal import say

    def confirm(loss: str) -> None:
        if yes:
            return
        with bars.paused():
            try:
                agreed = click.confirm(f"{loss} Go on?", err=True)
            except click.Abort:
                if sys.stdin.isatty():
                    raise
                click.echo(err=True)
                raise InputError("Nothing was changed. Add --yes to go on unasked.") from None
        if not agreed:
            raise click.Abort

    with Bars() as bars:
        found = backups.restore(file, bars, confirm)
    emit(found, as_json, lambda _: say(f"Restored {_contents(found)}, as of {found['created']}."))


def _contents(backup: "Backup") -> str:
    return ", ".join(backup["networks"]) or "a database with no networks"
