"""Commands that trace an influence: its evidence, paths, surroundings and history."""

from collections.abc import Callable
from typing import Any

import click

from ..answers.limits import DEEPEST, MOST_PATHS
from . import options
from .asking import OVER_TOPICS, years
from .options import Command, emit
from .reading import read

_or_largest = options.topic("By default, the node's largest.")


def _at_most(
    what: str, default: int, kind: click.IntRange = options.COUNT
) -> Callable[[Command], Command]:
    return click.option("--limit", type=kind, default=default, metavar="N", help=f"{what} to show.")


@click.command()
@click.argument("influencer")
@click.argument("follower")
@options.topic(OVER_TOPICS)
@years
@options.network
@_at_most("Papers", 20)
@options.as_json
def evidence(network: str | None, as_json: bool, **asked: Any) -> None:
    """Show what INFLUENCER's influence on FOLLOWER rests on."""
    from ..answers.evidence import evidence
    from . import trace_reports

    emit(read(network, lambda view: evidence(view, **asked)), as_json, trace_reports.evidence)


@click.command()
@click.argument("start", metavar="A")
@click.argument("end", metavar="B")
@options.topic(OVER_TOPICS)
@years
@click.option("--directed", is_flag=True, help="Only paths on which each influences the next.")
@options.network
@_at_most(f"Paths, up to {MOST_PATHS},", 3, click.IntRange(1, MOST_PATHS))
@options.as_json
def path(network: str | None, as_json: bool, **asked: Any) -> None:
    """Find the best paths from A to B through strong ties."""
    from ..answers.paths import paths
    from . import trace_reports

    emit(read(network, lambda view: paths(view, **asked)), as_json, trace_reports.paths)


@click.command()
@click.argument("node")
@_or_largest
@years
@click.option("--depth", type=click.IntRange(1, DEEPEST), default=2, help="The longest chain.")
@options.network
@_at_most("Arcs", 50)
@options.as_json
def subgraph(network: str | None, as_json: bool, **asked: Any) -> None:
    """Show the strongest chains of influence into NODE and out of it."""
    from ..answers.standings import subgraph
    from . import trace_reports

    emit(read(network, lambda view: subgraph(view, **asked)), as_json, trace_reports.subgraph)


@click.command()
@click.argument("node")
@click.option(
    "--topics",
    "--topic",
    "-t",
    multiple=True,
    metavar="Z,...",
    help="By number or by words. By default, the node's three largest.",
)
@options.network
@_at_most("Influencers and followers", 5)
@options.as_json
def compare(network: str | None, as_json: bool, **asked: Any) -> None:
    """Compare NODE's followers and influencers across topics."""
    from ..answers.standings import compare
    from . import trace_reports

    emit(read(network, lambda view: compare(view, **asked)), as_json, trace_reports.comparison)


@click.command()
@click.argument("node")
@_or_largest
@click.option("--step", type=options.COUNT, default=5, metavar="N", help="Years in a period.")
@options.network
@_at_most("Influencers and followers", 3)
@options.as_json
def timeline(network: str | None, as_json: bool, **asked: Any) -> None:
    """Show NODE's influence period by period."""
    from ..answers.standings import timeline
    from . import trace_reports

    emit(read(network, lambda view: timeline(view, **asked)), as_json, trace_reports.timeline)
