"""GraphML 1.0."""

from typing import IO

import polars as pl

from .graph import Graph, as_lines
from .markup import escaped, type_name

_START = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
"""


def write_graphml(graph: Graph, file: IO[bytes]) -> None:
    columns, batches = graph.opened()
    of_nodes = dict(list(graph.nodes.schema.items())[1:])
    of_arcs = dict(list(columns.items())[2:])
    keys = "".join(
        f'<key id="{owner}_{name}" for="{owner}" attr.name="{name}" '
        f'attr.type="{type_name(kind)}"/>\n'
        for owner, attributes in (("node", of_nodes), ("edge", of_arcs))
        for name, kind in attributes.items()
    )
    file.write(f'{_START}{keys}<graph edgedefault="directed">\n'.encode())
    node = pl.format('<node id="{}">{}</node>\n', escaped("id"), _data("node", of_nodes))
    file.writelines(as_lines(graph.nodes, node))
    arc = pl.format(
        '<edge source="{}" target="{}">{}</edge>\n',
        escaped("source"),
        escaped("target"),
        _data("edge", of_arcs),
    )
    for batch in batches:
        file.writelines(as_lines(batch, arc))
    file.write(b"</graph>\n</graphml>\n")


def _data(owner: str, attributes: dict[str, pl.DataType]) -> pl.Expr:
    values = (
        pl.format(f'<data key="{owner}_{name}">{{}}</data>', escaped(name, kind))
        for name, kind in attributes.items()
    )
    return pl.concat_str(values, ignore_nulls=True)
