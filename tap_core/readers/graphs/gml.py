"""GML: nested lists of keys and values."""

import re
from collections.abc import Iterator

from ...text.escapes import unescaped
from ..reports import Remarks, quoted
from .graph_file import GraphBuilder, GraphFile
from .plain_text import finished, read_text

# The format has no escape for a quote, but some programs write \" all the same.
_STRING = r'"((?:[^"]++|(?<=\\)"(?![ \t]*+(?:\n|\]|\w++[ \t]++["\d\[])))*+)"'
_SPACE = r"(?:[\s\x1a]++|#.*+)*+"
_TOKEN = re.compile(
    rf'{_SPACE}(?:(\])|([^\s\[\]"]++){_SPACE}(?:(\[)|{_STRING}|([^\s\[\]"]++))|(\S)|\Z)'
)
_TRUE = ("1", "true")
_NETWORKX_LIST = "_networkx_list_start"

Item = tuple[int, str, dict[str, str]]


def read_gml(remarks: Remarks) -> GraphFile:
    graph = GraphBuilder("GML", remarks)
    directed = False
    for line, kind, values in _items(remarks):
        if kind == "node":
            graph.node(line, values.pop("id", None), values)
        elif kind == "edge":
            ends = values.pop("source", None), values.pop("target", None)
            own = values.pop("directed", None)  # Gephi says it of each edge.
            graph.edge(line, ends, None if own is None else own.lower() in _TRUE, values)
        else:
            directed = values.get("directed", "").lower() in _TRUE
    read = graph.finish()
    read.edges.replace_column(3, read.edges["directed"].fill_null(directed))
    return finished(read)


def _items(remarks: Remarks) -> Iterator[Item]:
    """The first graph's nodes and edges, then itself, each with its line and plain values."""
    text = "".join(block.text for block in read_text(remarks))
    path: list[str] = []
    values: list[dict[str, list[str]]] = [{}]  # Of the file, a graph, and a node or an edge.
    line, counted, graphs = 1, 0, 0
    for token in _TOKEN.finditer(text):
        closing, key, opening, string, word, stray = token.groups()
        if opening:
            path.append(key.lower())
            if len(path) <= 2:
                line += text.count("\n", counted, token.start(2))
                counted = token.start(2)
                graphs += path == ["graph"]
                values.append({})
        elif key:
            value = word if string is None else unescaped(string.replace('\\"', '"'))
            if len(path) <= 2 and value != _NETWORKX_LIST:
                values[-1].setdefault(key, []).append(value)
            elif len(path) == 3 and path[2] == "labelgraphics" and key == "text":  # yEd's
                values[-1].setdefault("label", [value])
        elif closing and path:
            if len(path) <= 2:
                found = {_standard(key): ";".join(each) for key, each in values.pop().items()}
                if path in (["graph", "node"], ["graph", "edge"], ["graph"]):
                    if graphs == 1:
                        yield line, path[-1], found
                    elif len(path) == 2:
                        remarks.skip([line], "part of a further graph; only the first is read")
            path.pop()
        elif closing or stray:
            rest = text[token.end() - 1 : token.end() + 60].partition("\n")[0]
            cause = f"a key and its value were expected at {quoted(rest)}. Is a quote not closed?"
            raise remarks.fault(cause, text.count("\n", 0, token.end()) + 1)
    if path:
        raise remarks.fault("a [ is never closed. Is the file cut short?", line)


def _standard(key: str) -> str:
    lower = key.lower()
    return lower if lower in ("id", "source", "target", "directed") else key
