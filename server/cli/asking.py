"""Commands that only read."""

from typing import TYPE_CHECKING, Any

import click

from . import options
from .options import emit
from .reading import read, store

if TYPE_CHECKING:
    from ..store.view import View

OVER_TOPICS = "Without it, all topics, weighted by the follower's shares."

years = click.option(
    "--years", metavar="A-B", help="Solve the topic from the papers of these years alone."
)


@click.command()
@options.limit(None)
@options.as_json
def networks(limit: int | None, as_json: bool) -> None:
    """List the networks."""
    from ..answers.catalogue import list_networks
    from . import reports

    emit(list_networks(store(), limit), as_json, reports.networks)


@click.command()
@options.network
@options.limit(None)
@options.as_json
def topics(network: str | None, limit: int | None, as_json: bool) -> None:
    """List the topics, each with its first leaders."""
    from ..answers.topics import topics
    from . import reports

    emit(read(network, lambda view: topics(view, limit)), as_json, reports.topics)


@click.command()
@options.topic("Needless if there is only one.")
@years
@click.option(
    "--by",
    type=click.Choice(["votes", "representative"]),
    default="votes",
    help="The followers' votes, or the paper's representative score.",
)
@options.network
@options.limit(20)
@options.offset
@options.as_json
def leaders(topic: str | None, network: str | None, as_json: bool, **asked: Any) -> None:
    """Rank a topic's nodes by the votes of their followers."""
    from ..answers.topics import leaders
    from . import reports

    def answer(view: "View") -> Any:
        if topic is None and len(view.topics) > 1:
            raise click.UsageError("Choose a topic with --topic; `tap topics` lists them.")
        return leaders(view, "0" if topic is None else topic, **asked)

    emit(read(network, answer), as_json, lambda found: reports.leaders(found, asked["offset"]))


@click.command()
@click.argument("text")
@options.network
@options.limit(5)
@options.as_json
def classify(text: str, network: str | None, limit: int, as_json: bool) -> None:
    """Show the topics of a new TEXT, such as a title and abstract."""
    from ..answers.text import classify
    from . import reports

    emit(read(network, lambda view: classify(view, text, limit)), as_json, reports.placed)


def _about_a_node(name: str, summary: str) -> click.Command:
    @click.command(name, help=f"{summary}\n\nNODE is an id or a name.")
    @click.argument("node")
    @options.topic(OVER_TOPICS)
    @years
    @click.option("--evidence", is_flag=True, help="Add what each row rests on.")
    @options.network
    @options.limit(20)
    @options.offset
    @options.as_json
    def command(network: str | None, as_json: bool, **asked: Any) -> None:
        from ..answers import neighbours
        from . import reports

        answer = getattr(neighbours, name)
        found = read(network, lambda view: answer(view, **asked))
        emit(found, as_json, getattr(reports, name))

    return command


influencers = _about_a_node("influencers", "Show who influences NODE.")
followers = _about_a_node("followers", "Show whom NODE influences.")
