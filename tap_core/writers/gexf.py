"""GEXF 1.3, the first version that lets two nodes have an arc of each `kind`."""

from typing import IO

import polars as pl

from .graph import Graph, as_lines
from .markup import escaped, type_name

_START = """<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://gexf.net/1.3" version="1.3">
<graph defaultedgetype="directed" mode="static">
"""


def write_gexf(graph: Graph, file: IO[bytes]) -> None:
    """Arcs have a `topic`, which keeps Gephi from merging those between the same nodes."""
    columns, batches = graph.opened()
    of_nodes = dict(list(graph.nodes.schema.items())[2:])
    of_arcs = dict(list(columns.items())[3:])
    file.write(f"{_START}{_declare('node', of_nodes)}{_declare('edge', of_arcs)}<nodes>\n".encode())
    node = pl.format(
        '<node id="{}" label="{}">{}</node>\n',
        escaped("id"),
        escaped("label"),
        _values("node", of_nodes),
    )
    file.writelines(as_lines(graph.nodes, node))
    file.write(b"</nodes>\n<edges>\n")
    arc = pl.format(
        '<edge id="{}" source="{}" target="{}" kind="topic {}" weight="{}">{}</edge>\n',
        "number",
        escaped("source"),
        escaped("target"),
        "topic",
        "weight",
        _values("edge", of_arcs),
    )
    written = 0
    for batch in batches:
        file.writelines(as_lines(batch.with_row_index("number", written), arc))
        written += len(batch)
    file.write(b"</edges>\n</graph>\n</gexf>\n")


def _declare(owner: str, attributes: dict[str, pl.DataType]) -> str:
    declared = "".join(
        f'<attribute id="{owner}_{name}" title="{name}" type="{type_name(kind)}"/>\n'
        for name, kind in attributes.items()
    )
    return f'<attributes class="{owner}">\n{declared}</attributes>\n'


def _values(owner: str, attributes: dict[str, pl.DataType]) -> pl.Expr:
    values = (
        pl.format(f'<attvalue for="{owner}_{name}" value="{{}}"/>', escaped(name, kind))
        for name, kind in attributes.items()
    )
    return pl.format("<attvalues>{}</attvalues>", pl.concat_str(values, ignore_nulls=True))
