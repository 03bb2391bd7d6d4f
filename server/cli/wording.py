"""Phrases that several reports use."""

import re
from collections.abc import Mapping

from ..answers import periods, shapes
from ..answers.naming import folded
from .terminal import say


def clipped(text: str) -> str:
    return text if len(text) <= 36 else f"{text[:35].rstrip()}…"


def names(node: shapes.Node) -> tuple[str, str]:
    """The name, and the id unless it only repeats the name."""
    name, id = node["name"], node["id"]
    plain = " ".join(re.findall(r"\w+", folded(name)))
    return name, "" if id in (name, name.lower(), plain) else id


def topic(named: shapes.Topic) -> str:
    number = f"topic {named['id']}"
    return number if named["label"] == number else f"{named['label']} ({number})"


def scope(answer: shapes.Scored, chosen: shapes.Topic | None) -> str:
    """Such as: on trees (topic 3) in 2010–2015, by the cosine baseline."""
    return (f"on {topic(chosen)}" if chosen else "over all topics") + conditions(answer)


def conditions(answer: shapes.Scored) -> str:
    when = f" in {periods.in_words(answer['years'])}" if answer["years"] else ""
    return when + ("" if answer["method"] == "tap" else f", by the {answer['method']} baseline")


def more(shown: int, total: int) -> None:
    if total and not shown:
        say(f"There are only {total:,}; lower --offset.", "dim")
    elif shown < total:
        say(f"{shown:,} of {total:,}; --limit and --offset show others.", "dim")


def remarks(said: Mapping[str, object]) -> str:
    return ", ".join(remark for remark, applies in said.items() if applies)


def number(value: float | None, form: str = ",") -> str:
    return "" if value is None else format(value, form)


def paper(about: shapes.Paper) -> str:
    return (about["title"] or about["id"]) + (f" ({about['year']})" if about["year"] else "")
