"""Commands that bring files in and analyse them."""

from typing import TYPE_CHECKING, Any

import click

from . import analysing, options
from .bars import Bars
from .options import FILE, emit

if TYPE_CHECKING:
    from ..pipeline.intake import Request
    from ..pipeline.options import Options
    from ..pipeline.stages import Stages
    from ..store.runs import Target


def _named_columns(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    from ..pipeline import choices

    return choices.columns(given)


_reading = options.together(
    click.argument("files", nargs=-1, type=FILE),
    click.option("--network", "-n", metavar="NAME", help="The network to create or add to."),
    click.option(
        "--graph",
        type=click.Choice(["coauthor", "citation", "author-citation"]),
        help="For papers: which links to follow. Each is a network of its own; coauthor is NAME.",
    ),
    click.option(
        "--directed/--undirected",
        default=None,
        help="Whether A B means only that B may influence A. Needed unless the file says.",
    ),
    click.option("--reverse", is_flag=True, help="Read a row A B as: A may influence B."),
    click.option("--topic-weights", type=FILE, help="Each node's importance on each topic."),
    click.option("--node-text", type=FILE, help="Each node's text, to learn topics from."),
    click.option("--node-categories", type=FILE, help="Each node's categories, to use as topics."),
    click.option(
        "--nodes", "node_table", type=FILE, help="Each node's name, kind, text or topics."
    ),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="FIELD=NAME",
        callback=_named_columns,
        help="The column that holds a field, as in authors=Creators or source=From. Repeatable.",
    ),
    click.option(
        "--aliases",
        type=FILE,
        help="Pairs of names or ids that are one person; see `tap duplicates`.",
    ),
    click.option("--replace", is_flag=True, help="Start the network afresh."),
)


@click.command("import")
@_reading
@click.option("--dry-run", is_flag=True, help="Read and report, with no database.")
@options.as_json
def import_(
    network: str | None, graph: str | None, dry_run: bool, as_json: bool, **given: Any
) -> None:
    """Store papers or a network, without analysing them.

    FILES may be folders, or gzipped. Papers come as BibTeX, RIS, Web of Science, MEDLINE, dblp XML,
    JSON, or a table. A network comes as Pajek, GraphML, GEXF, GML, or a table with a row
    FOLLOWER INFLUENCER [WEIGHT] for each link. Importing again adds only what is new.
    """
    from ..pipeline import intake, requests
    from ..pipeline.stages import Stages
    from .reports import imports

    request = _request(given)
    if not request:
        raise click.UsageError("Give the files to import.")
    with Bars() as bars:
        if dry_run:
            answer = requests.import_answer(None, intake.read(request, graph)[1], None)
        else:
            answer = _run(network, graph, request, None, Stages(bars))[1]
    emit(answer, as_json, imports.imported)


@click.command()
@_reading
@analysing.analysis_options
@click.option("--queue", is_flag=True, help="Leave the analysis to `tap worker` or `tap serve`.")
@options.as_json
def analyze(
    network: str | None, graph: str | None, queue: bool, as_json: bool, **given: Any
) -> None:
    """Import FILES, find topics, run TAP and publish.

    With no files, run TAP again on what is stored. Until the new results are whole, every reader
    sees the old ones, unless --replace has removed them.
    """
    from ..pipeline import choices, submitting
    from ..pipeline.stages import Stages
    from ..store import open_store
    from .reports import imports
    from .terminal import say

    request, settings = _request(given), choices.options(given)
    with Bars() as bars:
        stages = Stages(bars)
        target, imported = _run(network, graph, request, None if queue else settings, stages)
    if imported and not as_json:
        imports.imported(imported)
    if queue:
        job = submitting.rerun(open_store(), target, settings)["id"]
        line = f"Job {job} is queued; `tap jobs {job}` shows how it goes."
        answer = {"network": target.network, "job": job, "import": imported}
        return emit(answer, as_json, lambda _: say(line))

    analysing.show_published(target.network, stages, as_json, {"import": imported})


def _request(given: dict[str, Any]) -> "Request | None":
    from ..pipeline import choices
    from ..pipeline.intake import Request

    return Request(**chosen) if (chosen := choices.reading(given)) else None


def _run(
    name: str | None,
    graph: str | None,
    request: "Request | None",
    settings: "Options | None",
    stages: "Stages",
) -> tuple["Target", Any]:
    """Import, analyse or both. Return the network and the import's answer."""
    from ..pipeline import requests, runner
    from ..store import open_store

    target, given, report = requests.prepare(name, graph, request, stages)
    changes = None
    if given or settings:
        store = open_store()
        changes = runner.run(store, target, given, settings, stages, request=request, report=report)
    return target, report and requests.import_answer(target.network, report, changes)
