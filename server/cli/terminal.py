"""Text for a person. Nothing in a name is read as markup or as a control code."""

import re
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def console(stderr: bool = False) -> Console:
    # A pipe or a file has no width, and a row that is folded there is no use to grep.
    attended = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, width=None if attended else 10_000, highlight=False)


def text(value: object, style: str = "") -> Text:
    return Text(_CONTROL.sub("\N{REPLACEMENT CHARACTER}", str(value)), style)


def say(line: str = "", style: str = "") -> None:
    console().print(text(line, style), soft_wrap=True)


def notice(line: str, style: str = "dim") -> None:
    console(stderr=True).print(text(line, style), soft_wrap=True)


def table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], right: Sequence[str] = ()
) -> None:
    """Print rows under headers, aligning those named in `right`. Empty columns are left out."""
    rows = list(rows)
    used = [k for k in range(len(headers)) if not rows or any(row[k] != "" for row in rows)]
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for k in used:
        numeric = headers[k] in right
        grid.add_column(
            text(headers[k]),
            justify="right" if numeric else "left",
            overflow="fold",
            no_wrap=numeric,
        )
    for row in rows:
        grid.add_row(*(text(row[k]) for k in used))
    with (out := console()).capture() as drawn:
        out.print(grid)
    # Rich pads every line to the end of the last column.
    sys.stdout.write("".join(f"{line.rstrip()}\n" for line in drawn.get().split("\n")[:-1]))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"
