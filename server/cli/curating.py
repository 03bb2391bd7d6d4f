"""Commands that tidy what is stored: authors, topics' labels and whole networks."""

import sys
from pathlib import Path

import click

from . import options
from .bars import Bars
from .options import FILE, emit
from .reading import store


@click.command()
@options.network
@click.option("--out", "-o", type=FILE, help="Write every pair to a CSV file, to mark and import.")
@options.limit(20, "Pairs")
@options.as_json
def duplicates(network: str | None, out: Path | None, limit: int, as_json: bool) -> None:
    """List the authors who may be one person.

    The likeliest come first. Write them with --out FILE, put yes or no in its `merge` column, and
    give it to `tap import --aliases FILE`.
    """
    from ..answers import duplicates
    from .reports import imports

    name, pairs = duplicates.find(store(), network)
    if out:
        duplicates.write(pairs, out)
    emit(duplicates.listed(name, pairs, limit), as_json, lambda it: imports.duplicates(it, out))


@click.command()
@click.argument("topic")
@click.argument("label")
@options.network
@options.as_json
def rename(topic: str, label: str, network: str | None, as_json: bool) -> None:
    """Give TOPIC, by number or by words, a LABEL of your own."""
    from ..answers.renaming import rename
    from .terminal import say

    renamed = rename(store(), network, topic, label)
    emit(renamed, as_json, lambda _: say(f"Topic {renamed['id']} is now {renamed['label']}."))


@click.command()
@click.argument("name", required=False)
@click.option("--network", "-n", metavar="NAME", help="The same as NAME.")
@options.yes()
@options.as_json
def drop(name: str | None, network: str | None, yes: bool, as_json: bool) -> None:
    """Remove a network, with its topics and results.

    The graphs of one bibliography share its papers and topics, which go with the last of them.
    """
    from ..pipeline import runner
    from ..pipeline.stages import Stages
    from ..store import networks
    from .terminal import say

    if name and network and name != network:
        raise click.UsageError("Give one network.")
    database = store()
    target = networks.get(database, name or network)
    shared = [each.name for each in networks.every(database) if each.dataset == target.dataset]
    shared.remove(target.name)
    what = f"{target.name}, with all its data"
    if shared:
        what = f"{target.name}, leaving its papers and topics to {' and '.join(shared)}"
    # A script that names its network has said what it wants.
    if not yes and (sys.stdin.isatty() or not (name or network)):
        click.confirm(f"Remove {what}?", abort=True, err=True)
    with Bars() as bars:
        runner.drop(database, target, Stages(bars))
    emit({"dropped": target.name}, as_json, lambda _: say(f"Removed {what}."))
