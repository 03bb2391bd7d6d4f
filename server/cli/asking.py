"""The first questions: networks, topics, leaders, influencers and followers."""

from typing import TYPE_CHECKING, Any

import click

from tap_core.errors import InputError

from . import options
from .options import emit
from .reading import read, store

if TYPE_CHECKING:
    from ..store.view import View


@click.command()
@options.limit(None)
@options.as_json
def networks(limit: int | None, as_json: bool) -> None:
    """List the networks."""
    from ..answers.catalogue import list_networks
    from .reports import catalogue

    emit(list_networks(store(), limit), as_json, catalogue.networks)


@click.command()
@options.network
@options.limit(None)
@options.as_json
def topics(network: str | None, limit: int | None, as_json: bool) -> None:
    """List the topics, each with its first leaders."""
    from ..answers.topics import topics
    from .reports import catalogue

    emit(read(network, lambda view: topics(view, limit)), as_json, catalogue.topics)


@click.command()
@options.topic("Needless if there is only one.")
@options.years
@click.option(
    "--by",
    type=click.Choice(["votes", "representative"]),
    default="votes",
    help="The followers' votes, or the paper's representative score.",
)
@options.listing
def leaders(topic: str | None, network: str | None, as_json: bool, **asked: Any) -> None:
    """Rank a topic's nodes by the votes of their followers."""
    from ..answers.topics import leaders
    from .reports import influence

    def answer(view: "View") -> Any:
        if topic is None and len(view.topics) > 1:
            name = view.network.name
            raise InputError(f"Choose a topic with --topic; `tap topics -n {name}` lists them.")
        return leaders(view, "0" if topic is None else topic, **asked)

    emit(read(network, answer), as_json, lambda found: influence.leaders(found, asked["offset"]))


@click.command()
@options.phrase("text")
@options.network
@options.limit(5)
@options.as_json
def classify(text: str, network: str | None, limit: int, as_json: bool) -> None:
    """Show the topics of a new TEXT, such as a title and abstract."""
    from ..answers.text import classify
    from .reports import catalogue

    emit(read(network, lambda view: classify(view, text, limit)), as_json, catalogue.placed)


def _about_a_node(name: str, summary: str) -> click.Command:
    @click.command(name, help=f"{summary}\n\nNODE is an id or a name.")
    @options.phrase("node")
    @options.any_topic
    @options.years
    @click.option("--evidence", is_flag=True, help="Add what each row rests on.")
    @options.listing
    def command(network: str | None, as_json: bool, **asked: Any) -> None:
        from ..answers import neighbours
        from .reports import influence

        answer = getattr(neighbours, name)
        found = read(network, lambda view: answer(view, **asked))
        emit(found, as_json, getattr(influence, name))

    return command


influencers = _about_a_node("influencers", "Show who influences NODE.")
followers = _about_a_node("followers", "Show whom NODE influences.")
