"""GEXF 1.0 to 1.3. A dynamic graph is read as all that it ever holds."""

from ..header import keyword
from ..numbers import is_number
from ..reports import Remarks, quoted
from ..xml import Element, line_of, local_name, read_elements, release
from .graph_file import GraphBuilder, GraphFile

_TAGS = "graph", "attributes", "node", "edge"
_DIRECTED = {
    **dict.fromkeys(["directed", "dir"], True),
    **dict.fromkeys(["undirected", "mutual", "sim", "dou", "simple", "double"], False),
}


def read_gexf(remarks: Remarks) -> GraphFile:
    graph = GraphBuilder("GEXF", remarks)
    declared = {"node": _Attributes(), "edge": _Attributes()}
    default = "undirected"
    for event, element in read_elements(remarks, _TAGS, ("start", "end")):
        if event == "start":
            default = element.get("defaultedgetype", default)
            continue
        tag = local_name(element)
        if tag == "edge":
            kind = element.get("type", default).lower()
            if kind not in _DIRECTED:
                cause = f"the edge's type, {quoted(kind)}, is not directed, undirected or mutual."
                raise remarks.fault(cause, line_of(element))
            ends = element.get("source"), element.get("target")
            values = declared[tag].values(element, "weight")
            graph.edge(line_of(element), ends, _DIRECTED[kind], values)
            release(element)
        elif tag == "node":
            graph.node(line_of(element), element.get("id"), declared[tag].values(element, "label"))
            release(element)
        elif tag == "attributes" and (owner := declared.get(element.get("class", "node").lower())):
            owner.declare(element)
    return graph.finish()


class _Attributes:
    def __init__(self) -> None:
        self._titles: dict[str, str] = {}
        self._defaults: dict[str, str] = {}
        self._lists: set[str] = set()

    def declare(self, attributes: Element) -> None:
        for attribute in attributes.iterchildren("{*}attribute"):
            id = attribute.get("id", "")
            title = self._titles[id] = attribute.get("title") or id
            if attribute.get("type", "").startswith("list"):
                self._lists.add(title)
            if default := attribute.findtext("{*}default"):
                self._defaults[title] = default

    def values(self, element: Element, own: str) -> dict[str, str]:
        """`own` is the one that the format keeps on the element itself."""
        values = dict(self._defaults)
        if value := element.get(own):
            values[own] = value
        if not len(element):
            return values
        given: dict[str, list[str]] = {}
        for each in element.iterfind("{*}attvalues/{*}attvalue"):
            id = each.get("for") or each.get("id", "")
            given.setdefault(self._titles.get(id, id), []).append(each.get("value", ""))
        for title, over_time in given.items():
            if keyword(title) == "weight" and all(map(is_number, over_time)):
                values[title] = repr(sum(float(each.replace(",", ".")) for each in over_time))
            elif title in self._lists:
                values[title] = over_time[-1].replace("|", ";")
            else:
                values[title] = over_time[-1]
        return values
