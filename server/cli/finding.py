"""Commands that find people."""

from pathlib import Path

import click

from tap_core.search.names import COAUTHOR_YEARS, DEFAULT_METHOD, METHODS, Method

from . import options
from .options import emit
from .reading import read, read_list, search


@click.command()
@options.phrase("text")
@click.option(
    "--method",
    type=click.Choice(METHODS, False),
    default=DEFAULT_METHOD,
    help="Text with influence, text alone, or one of the paper's three.",
)
@options.listing
def experts(
    text: str, method: Method, network: str | None, limit: int, offset: int, as_json: bool
) -> None:
    """Find the experts on TEXT, a subject in a few words."""
    from ..answers.experts import experts
    from .reports import people

    found = search(network, lambda view: experts(view, text, method, limit, offset))
    emit(found, as_json, lambda found: people.experts(found, offset))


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
@options.listing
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
    """Suggest reviewers for a paper.

    Its submitters and their recent co-authors are left out.
    """
    from ..answers.reviewers import reviewers
    from .reports import people

    names = [name for each in submitters for name in each.split(";")]
    members = None
    if pool:
        from tap_core.readers.name_lists import read_names

        members = read_list(read_names, pool)
    found = search(
        network,
        lambda view: reviewers(
            view, title, abstract, names, members, coauthor_years, limit, offset
        ),
    )
    people.flags(found)
    emit(found, as_json, lambda found: people.reviewers(found, offset))


def _about_a_person(name: str, summary: str) -> click.Command:
    @click.command(name, help=f"{summary}\n\nPERSON is an id or a name.")
    @options.phrase("person")
    @options.listing
    def command(person: str, network: str | None, limit: int, offset: int, as_json: bool) -> None:
        from ..answers import peers
        from .reports import people

        found = read(network, lambda view: getattr(peers, name)(view, person, limit, offset))
        emit(found, as_json, getattr(people, name))

    return command


interests = _about_a_person("interests", "Show the topics that PERSON works on.")
similar = _about_a_person("similar", "Show whose interests are most like those of PERSON.")
collaborators = _about_a_person(
    "collaborators", "Suggest new co-authors for PERSON, and who knows both."
)
