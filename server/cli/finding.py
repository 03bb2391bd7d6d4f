"""Commands that find people."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tap_core.search.names import COAUTHOR_YEARS, DEFAULT_METHOD, METHODS, Method

from . import options
from .bars import Bars
from .evaluating import evaluate
from .options import Answer, emit
from .reading import read

if TYPE_CHECKING:
    from ..store.view import View

_listing = options.together(options.network, options.limit(20), options.offset, options.as_json)


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option(
    "--method",
    type=click.Choice(METHODS, False),
    default=DEFAULT_METHOD,
    help="Text with influence, text alone, or one of the paper's three.",
)
@_listing
def experts(
    text: tuple[str, ...],
    method: Method,
    network: str | None,
    limit: int,
    offset: int,
    as_json: bool,
) -> None:
    """Find the experts on TEXT, a subject in a few words."""
    from ..answers.experts import experts
    from . import finding_reports as reports

    found = _search(network, lambda view: experts(view, " ".join(text), method, limit, offset))
    emit(found, as_json, lambda found: reports.experts(found, offset))


@click.command()
@click.option("--title", default="", metavar="TEXT", help="The paper's.")
@click.option("--abstract", default="", metavar="TEXT", help="The paper's.")
@click.option(
    "--submitter",
    "submitters",
    multiple=True,
    metavar="NAME",
    help="An author, by name or id. Repeat it, or paste the list of authors.",
)
@click.option("--pool", type=options.FILE, help="Suggest only these people, one a line.")
@click.option(
    "--coauthor-years",
    type=click.IntRange(0, 1000),
    default=COAUTHOR_YEARS,
    metavar="N",
    help="Leave out co-authors of the last N years, up to that of the newest paper.",
)
@_listing
def reviewers(
    title: str,
    abstract: str,
    submitters: tuple[str, ...],
    pool: Path | None,
    coauthor_years: int,
    network: str | None,
    limit: int,
    offset: int,
    as_json: bool,
) -> None:
    """Suggest reviewers for a paper, without its submitters and their recent co-authors."""
    from ..answers.reviewers import reviewers
    from . import finding_reports as reports

    names = [name for each in submitters for name in each.split(";")]
    members = None
    if pool:
        from tap_core.readers.name_lists import read_names

        members = _read_noting(read_names, pool)
    found = _search(
        network,
        lambda view: reviewers(
            view, title, abstract, names, members, coauthor_years, limit, offset
        ),
    )
    reports.flags(found)
    emit(found, as_json, lambda found: reports.reviewers(found, offset))


def _about_a_person(name: str, summary: str) -> click.Command:
    @click.command(name, help=f"{summary}\n\nPERSON is an id or a name.")
    @click.argument("person")
    @_listing
    def command(person: str, network: str | None, limit: int, offset: int, as_json: bool) -> None:
        from ..answers import peers
        from . import finding_reports as reports

        found = read(network, lambda view: getattr(peers, name)(view, person, limit, offset))
        emit(found, as_json, getattr(reports, name))

    return command


@evaluate.command("experts")
@click.argument("lists", type=options.FILE)
@options.network
@options.as_json
def evaluate_experts(lists: Path, network: str | None, as_json: bool) -> None:
    """Measure each way of finding experts against LISTS of known ones.

    LISTS is a folder with a file of names for each query, such as machine-learning.txt, or a table
    with the columns query and name.
    """
    from tap_core.readers.name_lists import read_expert_lists

    from ..answers.expert_measures import evaluate_experts
    from . import finding_reports as reports

    known = _read_noting(read_expert_lists, lists)
    emit(_search(network, lambda view: evaluate_experts(view, known)), as_json, reports.measures)


def _search(network: str | None, answer: Callable[["View"], Answer]) -> Answer:
    """As `read`, with a word on the wait if this is the run's first search."""
    from ..answers import search_parts, snapshot
    from ..run_cache import is_built

    def explained(view: "View") -> Answer:
        if snapshot.has_papers(view) and not is_built(view, search_parts.index):
            Bars().notice("Indexing the papers. This is done once after each analysis.")
        return answer(view)

    return read(network, explained)


def _read_noting(reader: Callable[[Path, list[str]], Answer], path: Path) -> Answer:
    notes: list[str] = []
    found = reader(path, notes)
    for note in notes:
        Bars().notice(note)
    return found


interests = _about_a_person("interests", "Show the topics that PERSON works on.")
similar = _about_a_person("similar", "Show whose interests are most like those of PERSON.")
collaborators = _about_a_person(
    "collaborators", "Suggest new co-authors for PERSON, and who knows both."
)
