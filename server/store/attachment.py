"""A graph of the user's own, and the store's statements reworded for it.

Statements are written for imported nodes. In them `node`, `influencer` and `follower` are always
the network's nodes, so their properties, the label and the link can be exchanged for the user's.
"""

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from functools import lru_cache

_NODE = r"(?<![\w.$])`?(?P<node>node|influencer|follower)`?"
_PARTS = re.compile(
    r"\((?P<found>[\w`]*):`\$label`(?: \{(?P<by>id|name): (?P<value>[^{}]+)\})?\)"
    r"|(?P<into><?)-\[(?P<link>\w*):`\$link`\]-(?P<out>>?)"
    r"|`\$weight`"
    rf"|{_NODE}(?:\.(?P<property>\w+)| \{{(?P<projected>(?:\s*\.\w+,?)+))"
)


@dataclass(frozen=True)
class Attachment:
    labels: tuple[str, ...]
    keys: tuple[str, ...]
    """One for each label."""
    relationships: tuple[str, ...]
    reverse: bool = False
    """The relationships run from influencer to follower."""
    weight: str | None = None
    names: tuple[str, ...] = ()
    """The first of these properties that a node has is its name."""
    topics: str | None = None
    texts: tuple[str, ...] = ()

    @staticmethod
    def parse(stored: str) -> "Attachment":
        fields = json.loads(stored)
        lists = {key: tuple(value) for key, value in fields.items() if isinstance(value, list)}
        return Attachment(**fields | lists)

    def stored(self) -> str:
        return json.dumps(asdict(self))

    def lookups(self) -> list[tuple[str, str]]:
        """Each label and property by which nodes are found."""
        keyed = zip(self.labels, self.keys, strict=True)
        return list(dict.fromkeys((label, by) for label, key in keyed for by in (key, *self.names)))

    def searched(self) -> list[str]:
        return list(dict.fromkeys((*self.names, *self.keys)))

    @property
    def search_index(self) -> str:
        return index_name(sorted(self.labels), sorted(self.searched()))


def index_name(*schema: object) -> str:
    """The same for every network that needs this index."""
    return "tap_" + hashlib.sha256(json.dumps(schema).encode()).hexdigest()[:12]


def quote(name: str) -> str:
    """A label, type or property as Cypher text. Cypher reads escapes before it reads backticks."""
    escaped = re.sub(r"[\\$]", lambda found: f"\\u{ord(found[0]):04x}", name)
    return "`" + escaped.replace("`", "``") + "`"


@lru_cache(maxsize=1024)
def reworded(query: str, graph: Attachment) -> str:
    def reword(part: re.Match[str]) -> str:
        if part["found"] is not None:
            return _pattern(graph, part["found"], part["by"], part["value"])
        if part["link"] is not None:
            return _link(graph, part["link"] or "link", part["into"], part["out"])
        if part["property"]:
            return _property(graph, part["node"], part["property"])
        if part["projected"]:
            values = re.sub(
                r"\.(\w+)",
                lambda key: f"{key[1]}: {_property(graph, part['node'], key[1])}",
                part["projected"],
            )
            return f"{part['node']} {{{values}"
        return quote(graph.weight or "tap has no weight")

    return _PARTS.sub(reword, query)


def _pattern(graph: Attachment, node: str, by: str | None, value: str) -> str:
    labels = "|".join(map(quote, graph.labels))
    keyed = f"{_property(graph, node, 'id')} IS NOT NULL"
    if by is None:
        return f"({node}:{labels} WHERE {keyed})"
    # Each alternative is a seek in one index. A key may be text or a whole number.
    seeks = " OR ".join(
        f"({node}:{quote(label)} AND {node}.{quote(name)} IN [{value}, toIntegerOrNull({value})])"
        for label, key in zip(graph.labels, graph.keys, strict=True)
        for name in ([key] if by == "id" else graph.names)
    )
    return f"({node} WHERE ({seeks}) AND {_property(graph, node, by)} = {value} AND {keyed})"


def _link(graph: Attachment, link: str, into: str, out: str) -> str:
    if graph.reverse and (into or out):
        into, out = ("", ">") if into else ("<", "")
    # Results are no input, though the user's own INFLUENCES may be.
    own = f" WHERE NOT EXISTS {{ (:TapRun {{id: {link}.run}}) }}"
    types = "|".join(map(quote, graph.relationships))
    return f"{into}-[{link}:{types}{own if 'INFLUENCES' in graph.relationships else ''}]-{out}"


def _property(graph: Attachment, node: str, name: str) -> str:
    def text(key: str) -> str:
        return f"toStringOrNull({node}.{quote(key)})"

    def by_label(values: list[str]) -> str:
        cases = zip(graph.labels, values, strict=True)
        return f"CASE {' '.join(f'WHEN {node}:{quote(k)} THEN {v}' for k, v in cases)} END"

    match name:
        case "id":
            return (
                text(graph.keys[0])
                if len({*graph.keys}) == 1
                else by_label([*map(text, graph.keys)])
            )
        case "name":
            return f"coalesce({', '.join(map(text, graph.names))}, {_property(graph, node, 'id')})"
        case "kind" if len(graph.labels) > 1:
            return by_label([_literal(label) for label in graph.labels])
        case "topics" if graph.topics:
            return f"{node}.{quote(graph.topics)}"
        case "texts":
            return f"[{', '.join(f'{node}.{quote(key)}' for key in graph.texts)}]"
    return "null"  # A property of the user's is not ours for having the same name.


def _literal(text: str) -> str:
    return "'" + re.sub(r"['\\]", r"\\\g<0>", text).replace("$", "\\u0024") + "'"
