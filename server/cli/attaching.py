"""The attach command."""

import sys
from collections.abc import Callable
from typing import Any

import click

from . import analysing, options
from .bars import Bars
from .options import Command, emit


def _many(name: str, description: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(*name.split(), multiple=True, metavar="NAME", help=description, **settings)


@click.command()
@click.argument("name")
@_many("--label labels", "The nodes' label. Repeat it for several.", required=True)
@_many("--key keys", "The property that tells nodes apart, or one a label.", required=True)
@_many("--relationship relationships", "The links' type. Repeat it for several.", required=True)
@click.option(
    "--directed/--undirected",
    default=None,
    help="Whether (A)-->(B) means only that B may influence A. One of the two is needed.",
)
@click.option("--reverse", is_flag=True, help="Read (A)-->(B) as: A may influence B.")
@click.option("--weight", metavar="NAME", help="The property with a link's weight. Else all are 1.")
@_many("--name-property names", "The property with a node's name, if not `name` or `title`.")
@click.option(
    "--topics-property",
    "topics_property",
    metavar="NAME",
    help="A property with a list of topic weights, or with categories.",
)
@_many("--text-property texts", "A property with text to learn topics from.")
@click.option("--dry-run", is_flag=True, help="Check, and say what would be added.")
@options.yes()
@analysing.analysis_options
@options.as_json
def attach(
    name: str, directed: bool | None, dry_run: bool, yes: bool, as_json: bool, **given: Any
) -> None:
    """Analyse a graph that is already in Neo4j.

    It stays where it is, and becomes the network NAME. Nothing of yours is changed or deleted, now
    or by `tap drop`. After the graph has changed, `tap analyze -n NAME` reads it again.
    """
    from ..pipeline import attaching, choices, runner
    from ..pipeline.stages import Stages
    from ..store import open_store
    from ..store.attachment import Attachment
    from .reports import imports

    labels, keys = given["labels"], given["keys"]
    if directed is None and not given["reverse"]:
        raise click.UsageError(
            "Add --directed if (A)-->(B) means that B may influence A, --reverse if A may "
            "influence B, or --undirected."
        )
    if len(keys) not in (1, len(labels)):
        raise click.UsageError("Give one --key, or one for each --label.")
    if given["topics_property"] and given["texts"]:
        raise click.UsageError("Give --topics-property or --text-property, not both.")
    keyed = dict(zip(labels, keys * len(labels), strict=False))
    asked = Attachment(
        labels=tuple(keyed),
        keys=tuple(keyed.values()),
        relationships=tuple(dict.fromkeys(given["relationships"])),
        reverse=given["reverse"],
        weight=given["weight"],
        names=given["names"],
        topics=given["topics_property"],
        texts=given["texts"],
    )
    settings = choices.options(given)
    with Bars() as bars:
        store = open_store(bars)
        with Stages(bars)("Checking your graph"):
            network, survey = attaching.plan(store, name, asked, directed is not False)
    if dry_run:
        return emit(survey, as_json, imports.attached)
    if not as_json:
        imports.attached(survey)
        if not yes and sys.stdin.isatty():
            click.confirm("Go on?", default=True, abort=True, err=True)
    with Bars() as bars:
        stages = Stages(bars)
        runner.attach(store, network, settings, stages)
    analysing.show_published(name, stages, as_json, {"attached": survey})
