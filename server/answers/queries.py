"""Cypher to start from: the query behind each of the explorer's views, and the examples."""

import json
import re
from pathlib import Path
from typing import Literal, get_args

from typing_extensions import TypedDict

import tap_cypher

from ..store.attachment import reworded
from ..store.view import View
from .shapes import Published
from .topics import topics

ViewName = Literal[
    "topics",
    "leaders",
    "graph",
    "neighbours",
    "neighbours_over_topics",
    "comparison",
    "interests",
    "evidence",
    "paths",
    "links",
]

_EXAMPLES = Path(tap_cypher.__file__).parent / "examples"
_PERSON, _TOPIC = "Lunar Flamingo", "data mining"


class ViewQuery(TypedDict):
    """It has parameters, such as `$network`, `$node` and `$topic`."""

    view: ViewName
    query: str


class Example(TypedDict):
    title: str
    query: str


class Queries(Published):
    """`examples` run as they are, on this network."""

    views: list[ViewQuery]
    examples: list[Example]


def queries(view: View) -> Queries:
    first = topics(view, 1)["topics"][0]
    person = first["leaders"][0]["name"] if first["leaders"] else _PERSON
    return Queries(
        network=view.network.name,
        run=view.run,
        views=[
            ViewQuery(view=name, query=_tidy(view.network.statement(f"views.{name}")))
            for name in get_args(ViewName)
        ],
        examples=[
            _example(path.read_text(encoding="utf-8"), view, person, first["label"])
            for path in sorted(_EXAMPLES.glob("*.cypher"))
        ],
    )


def _example(text: str, view: View, person: str, topic: str) -> Example:
    """The examples are written for the demo. In one pass, so that no name is taken for a place."""
    title, _, rest = text.removeprefix("// ").partition("\n")
    words = {_PERSON: person, _TOPIC: topic}
    values = {**words, "demo": view.network.name}
    query = re.sub(r"\A//\n(//.*\n)*", "", rest).strip()  # How to change the network.
    if view.network.attachment:
        query = reworded(query.replace("demo_Node", "`$label`"), view.network.attachment)
    else:
        query = query.replace("demo_Node", view.network.label)
    return Example(
        title=re.sub("|".join(words), lambda found: words[found[0]], title),
        query=re.sub(
            f"'({'|'.join(values)})'",
            lambda found: json.dumps(values[found[1]], ensure_ascii=False),
            query,
        ),
    )


def _tidy(query: str) -> str:
    return re.sub(r":`([A-Za-z]\w*)`", r":\1", query, flags=re.ASCII)
