"""Commands that change a network."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tap_core.propagation.constants import MIN_SHARE

from . import options
from .bars import Bars
from .options import COUNT, FRACTION, Command, emit

if TYPE_CHECKING:
    from ..pipeline.importing import Changes
    from ..pipeline.intake import FileReport, Intake
    from ..pipeline.options import Options
    from ..pipeline.stages import Stages


def _reading_options(command: Command) -> Command:
    decorators: list[Callable[[Command], Command]] = [
        click.argument("files", nargs=-1, type=options.FILE),
        click.option("--network", "-n", metavar="NAME", help="The network to create or add to."),
        click.option(
            "--topic-weights", type=options.FILE, help="Each node's importance on each topic."
        ),
        click.option(
            "--directed/--undirected",
            default=None,
            help="Whether A B means only that B may influence A. Needed unless the file says.",
        ),
        click.option("--reverse", is_flag=True, help="Read a row A B as: A may influence B."),
        click.option("--replace", is_flag=True, help="Start the network afresh."),
    ]
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


@click.command("import")
@_reading_options
@click.option("--dry-run", is_flag=True, help="Read and report, with no database.")
@options.as_json
def import_(network: str | None, dry_run: bool, as_json: bool, **reading: Any) -> None:
    """Store edge lists and a topic table.

    An edge list has a row FOLLOWER INFLUENCER [WEIGHT] for each link. Importing again adds what
    is new and sets the weights that differ.
    """
    from ..pipeline.stages import Stages
    from . import reports

    if not reading["files"] and not reading["topic_weights"]:
        raise click.UsageError("Give an edge list, --topic-weights, or both.")
    with Bars() as bars:
        stages = Stages(bars)
        name = None if dry_run else _name(network, reading["files"], stages)
        intake, report = _read_files(name, stages, **reading)
        changes = run(name, intake, None, stages) if name else None
    emit(_import_answer(name, report, changes), as_json, lambda _: reports.files(report, changes))


@click.command()
@_reading_options
@click.option(
    "--min-share",
    type=FRACTION,
    default=MIN_SHARE,
    help="A node takes part in its top topic, and in any with this share of its importance.",
)
@click.option("--top-nodes", type=COUNT, metavar="N", help="Take each topic's top N nodes instead.")
@click.option("--min-mu", type=FRACTION, default=0.0, help="Store no influence weaker than this.")
@click.option(
    "--keep-top", type=COUNT, metavar="K", help="Store each node's top K influencers on a topic."
)
@click.option(
    "--workers", type=click.IntRange(1, 256), metavar="N", help="Processes; by default one a core."
)
@click.option("--seed", type=int, default=0, help="Recorded with the run. TAP is not random.")
@click.option("--queue", is_flag=True, help="Leave the analysis to `tap worker` or `tap serve`.")
@options.as_json
def analyze(
    files: tuple[Path, ...],
    network: str | None,
    topic_weights: Path | None,
    directed: bool | None,
    reverse: bool,
    replace: bool,
    queue: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Import FILES, run TAP and publish the influences.

    With no files, run again on what is stored. Until the new results are whole, every reader
    sees the old ones.
    """
    from ..answers.topics import topics
    from ..pipeline import runner
    from ..pipeline.options import Options
    from ..pipeline.stages import Stages
    from ..store import open_store, view
    from . import reports
    from .terminal import counted, say

    if not files and (directed is not None or reverse or replace):
        raise click.UsageError("--directed, --undirected, --reverse and --replace need FILES.")
    intake = report = None
    with Bars() as bars:
        stages = Stages(bars)
        name = _name(network, files, stages)
        if files or topic_weights:
            intake, report = _read_files(
                name, stages, files, topic_weights, directed, reverse, replace
            )
        changes = run(name, intake, None if queue else Options(**settings), stages)

    imported = {"import": report and _import_answer(name, report, changes)}
    if report and not as_json:
        reports.files(report, changes)
    if queue:
        job = runner.queue(open_store(), name, Options(**settings))["id"]
        line = f"Run {job} is queued; `tap runs` shows how it goes."
        return emit({"network": name, "run": job} | imported, as_json, lambda _: say(line))

    found = view.read(open_store(), name, topics)
    influences = sum(topic["influences"] for topic in found["topics"])
    if not as_json:
        say(f"Published {counted(influences, 'influence')} in {name}.\n", "bold")
    answer = {**found, "influences": influences, "seconds": stages.seconds} | imported
    emit(answer, as_json, lambda _: reports.topics(found))


@click.command()
@click.argument("name", required=False)
@options.network
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@options.as_json
def drop(name: str | None, network: str | None, yes: bool, as_json: bool) -> None:
    """Remove a network, with its topics and results."""
    from ..pipeline import runner
    from ..pipeline.stages import Stages
    from ..store import networks, open_store
    from .terminal import counted, say

    if name and network and name != network:
        raise click.UsageError("Give one network.")
    with Bars() as bars:
        store = open_store(bars)
    target = networks.get(store, name or network)
    # A script that names its network has said what it wants.
    if not yes and (sys.stdin.isatty() or not (name or network)):
        question = f"Remove {target.name}, with its {counted(target.nodes, 'node')}?"
        click.confirm(question, abort=True, err=True)
    with Bars() as bars:
        runner.drop(store, target.name, Stages(bars))
    emit({"dropped": target.name}, as_json, lambda _: say(f"Removed {target.name}."))


def run(
    name: str, intake: "Intake | None", settings: "Options | None", stages: "Stages"
) -> "Changes | None":
    from ..pipeline import runner
    from ..store import open_store

    if not intake and not settings:
        return None
    return runner.run(open_store(stages.progress), name, intake, settings, stages)


def _name(network: str | None, files: tuple[Path, ...], stages: "Stages") -> str:
    from ..store import networks, open_store

    if not files:
        return networks.get(open_store(stages.progress), network).name
    if network is None:  # A guess could pour these links into some other network.
        raise click.UsageError("Name the network with -n NAME.")
    networks.check_name(network)
    return network


def _read_files(
    name: str | None,
    stages: "Stages",
    files: tuple[Path, ...],
    topic_weights: Path | None,
    directed: bool | None,
    reverse: bool,
    replace: bool,
) -> tuple["Intake", "FileReport"]:
    from ..pipeline import intake
    from ..store import graph, networks, open_store

    linked = None
    if name and not files and not replace:
        store = open_store()
        linked = graph.linked_ids(store, networks.get(store, name))
    with stages("Reading files"):
        return intake.read(
            files, topic_weights, directed=directed, reverse=reverse, replace=replace, linked=linked
        )


def _import_answer(
    name: str | None, report: "FileReport", changes: "Changes | None"
) -> dict[str, Any]:
    if changes and changes["nodes_without_topics"] is not None:
        report["nodes_without_topics"] = changes["nodes_without_topics"]
    return {"network": name, **report, "stored": changes}
