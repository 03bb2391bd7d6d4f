"""Files that hold a whole graph: its nodes, their attributes and its edges."""

import re
from collections.abc import Callable

from ..reports import Remarks
from ..xml import root_name
from .gexf import read_gexf
from .gml import read_gml
from .graph_file import GraphFile
from .graphml import read_graphml
from .pajek import read_pajek

__all__ = ["GraphFile", "reader_for"]

_PAJEK = re.compile(r"^[ \t]*+\*(vertices[ \t]+\d|(arcs|edges)(list)?[ \t]*$)", re.I | re.M)
_GML = re.compile(r'(?:\s++|#.*+|\w++\s++(?:"[^"]*+"|[\d.]++))*+graph\s*+\[', re.I)


def reader_for(start: str) -> Callable[[Remarks], GraphFile] | None:
    """The reader of the file that starts with this text, unless it is no graph file."""
    if root := root_name(start):
        return {"graphml": read_graphml, "gexf": read_gexf}.get(root.lower())
    if _GML.match(start):
        return read_gml
    return read_pajek if _PAJEK.search(start) else None
