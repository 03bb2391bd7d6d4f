"""The Cypher command."""

import json
from typing import Any

import click

from ..errors import CrowdedError
from . import options
from .options import emit
from .reading import store


@click.command()
@click.argument("query", required=False)
@click.option("--file", "-f", "saved", type=options.TEXT_FILE, help="Read the query from here.")
@click.option(
    "--param",
    "-p",
    "pairs",
    multiple=True,
    metavar="NAME=VALUE",
    help="Set $NAME. VALUE is JSON where it can be, else text: write id='\"7\"' for the text 7.",
)
@options.number("--timeout", default=30, metavar="SECONDS", help="Time allowed.")
@options.limit(1000)
@options.as_json
def cypher(
    query: str | None,
    saved: str | None,
    pairs: tuple[str, ...],
    timeout: int,
    limit: int,
    as_json: bool,
) -> None:
    """Run a read-only Cypher query."""
    from ..answers.cypher import cypher
    from ..nursing import end_if_wedged
    from .reports.cypher import rows as show

    text = saved or query
    if not text or (saved and query):
        raise click.UsageError("Give either a QUERY or --file.")
    parameters = dict(map(_parameter, pairs))
    try:
        rows = cypher(store(), text, parameters, limit, timeout)
    except CrowdedError:  # A script would rather wait its turn than fail.
        end_if_wedged(store())
        rows = cypher(store(), text, parameters, limit, timeout, patience=timeout)
    emit(rows, as_json, show)


def _parameter(pair: str) -> tuple[str, Any]:
    name, equals, value = pair.partition("=")
    if not equals:
        raise click.BadParameter(f"{pair!r} is not NAME=VALUE.", param_hint="--param")
    try:
        return name, json.loads(value)
    except (ValueError, RecursionError):
        return name, value
