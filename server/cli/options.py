"""Options and arguments that several commands share."""

import json
import math
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])
Answer = TypeVar("Answer")


class _Fraction(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


class _TextFile(click.File):
    """The file's text."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return super().convert(value, param, ctx).read()
        except UnicodeDecodeError:
            self.fail("save the file as UTF-8.", param, ctx)


class _Unranged(click.Option):
    """Keeps a limit such as 2147483648, which nobody needs to know, out of `--help`."""

    def get_help_extra(self, ctx: click.Context) -> click.types.OptionHelpExtra:
        extra = super().get_help_extra(ctx)
        extra.pop("range", None)
        return extra


FRACTION = _Fraction(0, 1)
COUNT = click.IntRange(1, 2**31)
FILE = click.Path(path_type=Path)
TEXT_FILE = _TextFile(encoding="utf-8-sig")

number = partial(click.option, cls=_Unranged, type=COUNT, metavar="N")
# Commands that import, analyse or remove have a --network of their own, with no hidden default.
network = click.option(
    "--network",
    "-n",
    metavar="NAME",
    envvar="TAP_NETWORK",
    help="The network. By default $TAP_NETWORK, or the only one.",
)
years = click.option(
    "--years", metavar="A-B", help="Solve the topic from the papers of these years alone."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, as the API does.")
offset = number("--offset", type=click.IntRange(0, 2**31), default=0, help="Rows to skip.")


def _words(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    from ..pipeline import choices

    return choices.stop_words(text)


seed = number("--seed", type=click.IntRange(0, 2**32 - 1), help="For topic models.")
stop_words = click.option(
    "--stop-words",
    type=TEXT_FILE,
    callback=_words,
    help="More words for topic models to ignore, one a line.",
)
workers = number("--workers", type=click.IntRange(1, 256), help="By default, one for each core.")


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator."""
    return lambda command: reduce(lambda made, add: add(made), reversed(decorators), command)


def limit(
    default: int | None, what: str = "Rows", kind: click.IntRange = COUNT
) -> Callable[[Command], Command]:
    return number("--limit", type=kind, default=default, help=f"{what} to show.")


def phrase(name: str) -> Callable[[Command], Command]:
    """A command's only argument, which needs no quotes around its words."""
    return click.argument(
        name,
        nargs=-1,
        required=True,
        metavar=name.upper(),
        callback=lambda _, __, words: " ".join(words),
    )


def yes(description: str = "Do not ask first.") -> Callable[[Command], Command]:
    return click.option("--yes", "-y", is_flag=True, help=description)


def topic(description: str) -> Callable[[Command], Command]:
    return click.option("--topic", "-t", metavar="Z", help=f"By number or by words. {description}")


any_topic = topic("Without it, all topics, weighted by the follower's shares.")
listing = together(network, limit(20), offset, as_json)


def emit(answer: Answer, as_json: bool, show: Callable[[Answer], None]) -> None:
    """Print an answer as JSON, or for a reader."""
    if as_json:
        click.echo(json.dumps(answer, indent=2))
    else:
        show(answer)
