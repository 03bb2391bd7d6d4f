"""Commands that only read."""

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from . import options
from .bars import Bars
from .options import Answer, emit

if TYPE_CHECKING:
    from ..store import Store
    from ..store.view import View


@click.command()
@options.limit(None)
@options.as_json
def networks(limit: int | None, as_json: bool) -> None:
    """List the networks."""
    from ..answers.catalogue import list_networks
    from . import reports

    emit(list_networks(_store(), limit), as_json, reports.networks)


@click.command()
@click.option("--network", "-n", metavar="NAME", help="Only this network's.")
@options.limit(20)
@options.as_json
def runs(network: str | None, limit: int, as_json: bool) -> None:
    """List imports and analyses, newest first."""
    from ..answers.catalogue import list_runs
    from . import reports

    emit(list_runs(_store(), network, limit), as_json, reports.runs)


@click.command()
@options.network
@options.limit(None)
@options.as_json
def topics(network: str | None, limit: int | None, as_json: bool) -> None:
    """List the topics, each with its first leaders."""
    from ..answers.topics import topics
    from . import reports

    emit(_read(network, lambda view: topics(view, limit)), as_json, reports.topics)


@click.command()
@options.topic("Needless if there is only one.")
@options.network
@options.limit(20)
@options.offset
@options.as_json
def leaders(topic: str | None, network: str | None, limit: int, offset: int, as_json: bool) -> None:
    """Rank a topic's nodes by the votes of their followers."""
    from ..answers.topics import leaders
    from . import reports

    def answer(view: "View") -> Any:
        if topic is None and len(view.topics) > 1:
            raise click.UsageError("Choose a topic with --topic; `tap topics` lists them.")
        return leaders(view, "0" if topic is None else topic, limit, offset)

    emit(_read(network, answer), as_json, lambda found: reports.leaders(found, offset))


@click.command()
@click.argument("text")
@options.network
@options.limit(5)
@options.as_json
def classify(text: str, network: str | None, limit: int, as_json: bool) -> None:
    """Show the topics of a new TEXT, such as a title and abstract."""
    from ..answers.text import classify
    from . import reports

    emit(_read(network, lambda view: classify(view, text, limit)), as_json, reports.placed)


def _about_a_node(name: str, summary: str) -> click.Command:
    @click.command(name, help=f"{summary}\n\nNODE is an id or a name.")
    @click.argument("node")
    @options.topic("Without it, all topics, weighted by the follower's shares.")
    @options.network
    @options.limit(20)
    @options.offset
    @options.as_json
    def command(
        node: str, topic: str | None, network: str | None, limit: int, offset: int, as_json: bool
    ) -> None:
        from ..answers import neighbours
        from . import reports

        answer = getattr(neighbours, name)
        found = _read(network, lambda view: answer(view, node, topic, limit, offset))
        emit(found, as_json, getattr(reports, name))

    return command


influencers = _about_a_node("influencers", "Show who influences NODE.")
followers = _about_a_node("followers", "Show whom NODE influences.")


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
            rows = _read(network, lambda view: export(view, spool, topic, verbatim, bars))
        spool.seek(0)
        with click.open_file(out, "wb") as file:
            shutil.copyfileobj(spool, file)
    line = f"Wrote {counted(rows, 'influence')} to {out}."
    emit({"file": str(out), "influences": rows}, as_json, lambda _: notice(line))


@click.command()
@click.argument("query", required=False)
@click.option(
    "--file", "-f", type=click.File(encoding="utf-8-sig"), help="Read the query from here."
)
@click.option(
    "--param",
    "-p",
    "pairs",
    multiple=True,
    metavar="NAME=VALUE",
    help="Set $NAME. VALUE is JSON where it can be, else text: write id='\"7\"' for the text 7.",
)
@click.option("--timeout", type=options.COUNT, default=30, metavar="SECONDS", help="Time allowed.")
@options.limit(1000)
@options.as_json
def cypher(
    query: str | None,
    file: TextIO | None,
    pairs: tuple[str, ...],
    timeout: int,
    limit: int,
    as_json: bool,
) -> None:
    """Run a read-only Cypher query."""
    from ..answers.cypher import cypher
    from . import reports

    text = file.read() if file else query
    if not text or (file and query):
        raise click.UsageError("Give either a QUERY or --file.")
    parameters = dict(map(_parameter, pairs))
    emit(cypher(_store(), text, parameters, limit, timeout), as_json, reports.rows)


def _parameter(pair: str) -> tuple[str, Any]:
    name, equals, value = pair.partition("=")
    if not equals:
        raise click.BadParameter(f"{pair!r} is not NAME=VALUE.", param_hint="--param")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


def _store() -> "Store":
    from ..store import open_store

    with Bars() as bars:
        return open_store(bars)


def _read(network: str | None, answer: Callable[["View"], Answer]) -> Answer:
    from ..store.view import read

    def noting_age(view: "View") -> Answer:
        if view.network.stale:
            name = view.network.name
            Bars().notice(f"{name} has changed since these results. Run `tap analyze -n {name}`.")
        return answer(view)

    return read(_store(), network, noting_age)
