"""GraphML, as yEd, Gephi, Cytoscape, igraph, NetworkX and Neo4j write it."""

from ..reports import Remarks
from ..xml import Element, line_of, local_name, read_elements, release
from .graph_file import GraphBuilder, GraphFile

_TAGS = "key", "graph", "node", "edge", "hyperedge"
_DIRECTED = {
    **dict.fromkeys(["directed", "true", "1"], True),
    **dict.fromkeys(["undirected", "false", "0"], False),
}


def read_graphml(remarks: Remarks) -> GraphFile:
    """Nested graphs are part of the one around them, and a group is a node like any other."""
    graph, keys = GraphBuilder("GraphML", remarks), _Keys()
    defaults: list[bool | None] = []  # Of each graph that is open.
    graphs = 0
    for event, element in read_elements(remarks, _TAGS, ("start", "end")):
        tag = local_name(element)
        if tag == "graph" and event == "start":
            graphs += not defaults
            outer = defaults[-1] if defaults else None
            defaults.append(_DIRECTED.get(element.get("edgedefault", "").lower(), outer))
        elif event == "start":
            continue
        elif tag == "graph":
            defaults.pop()
        elif tag == "key":
            keys.declare(element)
        elif defaults:
            line = line_of(element)
            if graphs > 1:
                remarks.skip([line], "part of a further graph; only the file's first is read")
            elif tag == "node":
                graph.node(line, element.get("id"), keys.values(element, tag))
            elif tag == "edge":
                directed = _DIRECTED.get(element.get("directed", "").lower(), defaults[-1])
                ends = element.get("source"), element.get("target")
                graph.edge(line, ends, directed, keys.values(element, tag))
            else:
                remarks.skip([line], "a hyperedge")
            release(element)
    return graph.finish()


class _Keys:
    """Nodes and edges have their own, since Cytoscape gives both the same ids."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        self._defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}

    def declare(self, key: Element) -> None:
        id = key.get("id", "")
        name = key.get("attr.name") or key.get("name") or id
        for owner in self._names:
            if key.get("for", "all") in (owner, "all"):
                self._names[owner][id] = name
                if default := (key.findtext("{*}default") or "").strip():
                    self._defaults[owner][name] = default

    def values(self, element: Element, owner: str) -> dict[str, str]:
        values, names = dict(self._defaults[owner]), self._names[owner]
        for data in element:
            if (key := data.get("key")) is None:
                continue
            if not len(data):
                if data.text:
                    values[names.get(key, key)] = data.text
            elif owner == "node" and (label := _drawn_label(data)):
                values.setdefault("label", label)
        if owner == "node" and "labels" in values:  # Neo4j's, as `:Person:Actor`.
            values["labels"] = values["labels"].strip(":").replace(":", ", ")
        return values


def _drawn_label(data: Element) -> str | None:
    """yEd keeps a node's name among its graphics."""
    labels = data.iter("{*}NodeLabel", "{*}Label.Text")
    return next((label.text for label in labels if label.text and label.text.strip()), None)
