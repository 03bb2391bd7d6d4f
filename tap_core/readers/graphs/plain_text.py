"""What Pajek and GML share: they name no encoding, and number their nodes afresh."""

from collections.abc import Iterator

import polars as pl

from ..reports import Remarks, quoted
from ..text import Block, read_blocks
from .graph_file import GraphFile


def read_text(remarks: Remarks) -> Iterator[Block]:
    """Edges name nodes by number, so a byte that is not UTF-8 can spoil only a label."""
    return read_blocks(remarks, table=False, errors="replace")


def finished(graph: GraphFile) -> GraphFile:
    spoilt = graph.cells.filter(pl.col("value").str.contains("\ufffd"))
    if len(spoilt):
        graph.remarks.note(
            f"some letters are not UTF-8, as in {quoted(spoilt['value'][0])} on line "
            f"{spoilt['line'][0]}. Save the file as UTF-8 to keep them."
        )
    return graph.without_serial_numbers()
