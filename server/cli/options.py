"""Options that several commands share."""

import json
import math
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TextIO, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])
Answer = TypeVar("Answer")


class _Fraction(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


FRACTION = _Fraction(0, 1)
COUNT = click.IntRange(1, 2**31)
FILE = click.Path(path_type=Path)

network = click.option(
    "--network", "-n", metavar="NAME", help="The network; needless if there is only one."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, as the API does.")
offset = click.option(
    "--offset", type=click.IntRange(0, 2**31), default=0, metavar="N", help="Rows to skip."
)


def _words(
    context: click.Context, option: click.Parameter, file: TextIO | None
) -> list[str] | None:
    from ..pipeline import choices

    if file is None:
        return None
    try:
        return choices.stop_words(file.read())
    except UnicodeDecodeError:
        raise click.BadParameter("save the file as UTF-8.") from None


seed = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), metavar="N", help="For topic models."
)
stop_words = click.option(
    "--stop-words",
    type=click.File(encoding="utf-8-sig"),
    callback=_words,
    help="More words for topic models to ignore, one a line.",
)
workers = click.option(
    "--workers", type=click.IntRange(1, 256), metavar="N", help="By default, one for each core."
)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator."""
    return lambda command: reduce(lambda made, add: add(made), reversed(decorators), command)


def limit(default: int | None) -> Callable[[Command], Command]:
    return click.option("--limit", type=COUNT, default=default, metavar="N", help="Rows to show.")


def topic(description: str) -> Callable[[Command], Command]:
    return click.option("--topic", "-t", metavar="Z", help=f"By number or by words. {description}")


def emit(answer: Answer, as_json: bool, show: Callable[[Answer], None]) -> None:
    """Print an answer as JSON, or for a reader."""
    if as_json:
        click.echo(json.dumps(answer, indent=2))
    else:
        show(answer)
