"""`tap db backup` and `tap db restore`."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tap_core.errors import InputError

from . import options
from .bars import Bars
from .options import emit

if TYPE_CHECKING:
    from ..backups import Backup


class _Pausable(Bars):
    @contextmanager
    def paused(self) -> Iterator[None]:
        """The bars would draw over a question."""
        if self._display:
            self._display.stop()
        yield
        if self._display:
            self._display.start()


@click.command()
@click.argument("file", type=options.FILE, required=False)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@options.as_json
def backup(file: Path | None, force: bool, as_json: bool) -> None:
    """Copy all its data to FILE, by default tap-backup-DATE-TIME.zip. It stops meanwhile."""
    from ..backups import back_up

    file = file or Path(time.strftime("tap-backup-%Y%m%d-%H%M%S.zip"))
    with Bars() as bars:
        made = back_up(file, bars, force)
    emit(made, as_json, lambda _: _tell("Saved {networks} in {file} ({size}).", made))


@click.command()
@click.argument("file", type=options.FILE)
@click.option("--yes", "-y", is_flag=True, help="Replace what the database holds without asking.")
@options.as_json
def restore(file: Path, yes: bool, as_json: bool) -> None:
    """Replace all its data with the backup in FILE."""
    from .. import backups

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

    with _Pausable() as bars:
        found = backups.restore(file, bars, confirm)
    emit(found, as_json, lambda _: _tell("Restored {networks}, as of {created}.", found))


def _tell(sentence: str, backup: "Backup") -> None:
    from .terminal import say

    networks = ", ".join(backup["networks"]) or "a database with no networks"
    size = f"{backup['bytes'] / 1e6:,.1f} MB"
    say(
        sentence.format(
            networks=networks, size=size, file=backup["file"], created=backup["created"]
        )
    )
