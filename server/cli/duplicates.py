"""The command that lists people who may be one person."""

from pathlib import Path

import click

from . import options
from .bars import Bars
from .options import COUNT, FILE, emit


@click.command()
@options.network
@click.option("--out", "-o", type=FILE, help="Write every pair to a CSV file, to mark and import.")
@click.option("--limit", type=COUNT, default=20, help="How many pairs to show.")
@options.as_json
def duplicates(network: str | None, out: Path | None, limit: int, as_json: bool) -> None:
    """List the authors who may be one person, the likeliest first.

    Write them with --out FILE, put yes or no in its `merge` column, and give it to
    `tap import --aliases FILE`.
    """
    from ..answers import duplicates
    from ..store import open_store
    from .terminal import counted, say, table

    with Bars() as bars:
        name, pairs = duplicates.find(open_store(bars), network)
    if out:
        duplicates.write(pairs, out)
    answer = duplicates.listed(name, pairs, limit)

    def show(_: object) -> None:
        rows = [
            [f"{pair[f'{side}_name']} ({pair[f'{side}_papers']:,})" for side in ("alias", "person")]
            + [pair["shared_coauthors"], pair["reason"]]
            for pair in map(dict, answer["duplicates"])
        ]
        if rows:
            shared = "Shared co-authors"
            table(["Author (papers)", "May be", shared, "Why"], rows, right=[shared])
        line = f"{counted(answer['total'], 'pair')} in {name}."
        if out:
            line += (
                f" Put yes or no under `merge` in {out}, then: tap import -n {name} --aliases {out}"
            )
        elif rows:
            line += " --out FILE writes them as an alias file."
        say(line)

    emit(answer, as_json, show)
