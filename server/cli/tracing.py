"""Commands that trace an influence: its evidence, paths, surroundings and history."""

from typing import Any

import click

from ..answers.limits import DEEPEST, MOST_PATHS
from . import options
from .options import emit
from .reading import read

_or_largest = options.topic("By default, the node's largest.")


@click.command()
@click.argument("influencer")
@click.argument("follower")
@options.any_topic
@options.years
@options.network
@options.limit(20, "Papers")
@options.as_json
def evidence(network: str | None, as_json: bool, **asked: Any) -> None:
    """Show what INFLUENCER's influence on FOLLOWER rests on."""
    from ..answers.evidence import evidence
    from .reports import traces

    emit(read(network, lambda view: evidence(view, **asked)), as_json, traces.evidence)


@click.command()
@click.argument("start", metavar="A")
@click.argument("end", metavar="B")
@options.any_topic
@options.years
@click.option("--directed", is_flag=True, help="Only paths on which each influences the next.")
@options.network
@options.limit(3, f"Paths, up to {MOST_PATHS},", click.IntRange(1, MOST_PATHS))
@options.as_json
def path(network: str | None, as_json: bool, **asked: Any) -> None:
    """Find the best paths from A to B through strong ties."""
    from ..answers.paths import paths
    from .reports import traces

    emit(read(network, lambda view: paths(view, **asked)), as_json, traces.paths)


@click.command()
@options.phrase("node")
@_or_largest
@options.years
@click.option("--depth", type=click.IntRange(1, DEEPEST), default=2, help="The longest chain.")
@options.network
@options.limit(50, "Arcs")
@options.as_json
def subgraph(network: str | None, as_json: bool, **asked: Any) -> None:
    """Show the strongest chains of influence into NODE and out of it."""
    from ..answers.standings import subgraph
    from .reports import traces

    emit(read(network, lambda view: subgraph(view, **asked)), as_json, traces.subgraph)


@click.command()
@options.phrase("node")
@click.option(
    "--topics",
    "--topic",
    "-t",
    multiple=True,
    metavar="Z,...",
    help="By number or by words. By default, the node's three largest.",
)
@options.network
@options.limit(5, "Influencers and followers")
@options.as_json
def compare(network: str | None, as_json: bool, **asked: Any) -> None:
    """Compare NODE's followers and influencers across topics."""
    from ..answers.standings import compare
    from .reports import traces

    emit(read(network, lambda view: compare(view, **asked)), as_json, traces.comparison)


@click.command()
@options.phrase("node")
@_or_largest
@options.number("--step", default=5, help="Years in a period.")
@options.network
@options.limit(3, "Influencers and followers")
@options.as_json
def timeline(network: str | None, as_json: bool, **asked: Any) -> None:
    """Show NODE's influence period by period."""
    from ..answers.standings import timeline
    from .reports import traces

    emit(read(network, lambda view: timeline(view, **asked)), as_json, traces.timeline)
