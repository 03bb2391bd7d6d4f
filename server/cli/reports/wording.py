"""Phrases that several reports use."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from ...answers import periods, shapes
from ...answers.lookup import folded
from ..terminal import say


def clipped(text: str, length: int = 36) -> str:
    """Cut after a word, where that leaves enough."""
    if len(text) <= length:
        return text
    words = text[:length].rpartition(" ")[0].rstrip(" ,;:")
    return f"{words if len(words) > length // 2 else text[: length - 1]}…"


def parts(topics: Sequence[shapes.Part]) -> str:
    return "; ".join(f"{clipped(each['label'])} ({each['mu']:.2f})" for each in topics)


def ranks(
    scores: Sequence[float], offset: int, are_tied: Callable[[float, float], bool] = operator.eq
) -> list[int]:
    """A score that is tied with the one before it has the same rank."""
    found: list[int] = []
    for k, score in enumerate(scores):
        found.append(found[-1] if k and are_tied(score, scores[k - 1]) else offset + k + 1)
    return found


def names(node: shapes.Node) -> tuple[str, str]:
    """The name, and the id unless it only repeats the name."""
    return node["name"], "" if repeats(node["id"], node["name"]) else node["id"]


def repeats(id: str, name: str) -> bool:
    return id in (name, name.lower(), " ".join(re.findall(r"\w+", folded(name))))


def topic(named: shapes.Topic) -> str:
    number = f"topic {named['id']}"
    return number if named["label"] == number else f"{named['label']} ({number})"


def scope(answer: shapes.Scored, chosen: shapes.Topic | None) -> str:
    """Such as: on trees (topic 3) in 2010–2015, by the cosine baseline."""
    return (f"on {topic(chosen)}" if chosen else "over all topics") + conditions(answer)


def conditions(answer: shapes.Scored) -> str:
    when = f" in {periods.in_words(answer['years'])}" if answer["years"] else ""
    return when + ("" if answer["method"] == "tap" else f", by the {answer['method']} baseline")


def namesakes(found: Sequence[shapes.Node]) -> None:
    if found:
        say(f"Others of that name: {'; '.join(each['name'] for each in found)}.", "yellow")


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
    return dated(about["title"] or about["id"], about["year"])


def dated(title: str, year: int | None) -> str:
    return f"{title} ({year})" if year else title


def local_time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}"
