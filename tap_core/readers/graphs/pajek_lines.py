"""The lines of each kind of Pajek section, as tables. Vertices are numbers here."""

import polars as pl

from ...text.escapes import unescaped
from ..numbers import to_floats
from ..reports import Remarks, quoted

EDGE_SECTIONS = ("arcs", "edges", "arcslist", "edgeslist")

_NUMBER = "[0-9]{1,18}"
# A label ends at its last quote, unless drawing instructions with quotes of their own follow.
_VERTEX = (
    rf'^(?<number>{_NUMBER})(?:\s*"(?<quoted>.*?)"(?:\s+[^"]*|\s+[-+.\d][^"]*\s".*)?$'
    r'|\s+(?<word>[^\s"].*?)(?:\s+[-+.\d\[].*)?$|$)'
)
_RELATION = r"(?:[0-9]+\s*:\s*)?"
_PAIR = rf"^{_RELATION}(?<source>{_NUMBER})\s+(?<target>{_NUMBER})(?:\s+(?<weight>\S+).*)?$"
_LIST = rf"^{_RELATION}-?(?<source>{_NUMBER})(?<target>(?:\s+-?{_NUMBER})*)$"
_DRAWING = r"^(?i:\[.*|%.*|[wcpsalh]|ap|l[prc]|lphi|la|fos|font|[hak][12])$"


def read_vertex_lines(lines: pl.DataFrame, remarks: Remarks) -> pl.DataFrame:
    found = _parse(lines, _VERTEX, 'a vertex is `number "label"`', remarks)
    labels = found["quoted"].fill_null(found["word"]).str.replace_all('\\"', '"', literal=True)
    if labels.str.contains("&", literal=True).any():
        labels = pl.Series([label and unescaped(label) for label in labels], dtype=pl.String)
    return found.select("line", pl.col("number").cast(pl.Int64), label=labels.str.strip_chars())


def read_edge_lines(lines: pl.DataFrame, section: str, remarks: Remarks) -> pl.DataFrame:
    if section.endswith("list"):
        found = _parse(lines, _LIST, "a list is a vertex's number and its neighbours'", remarks)
        found = found.with_columns(pl.col("target").str.extract_all("[0-9]+"), weight=pl.lit("1"))
        found = found.explode("target").drop_nulls("target")
    else:
        found = _parse(lines, _PAIR, "a link is two vertices' numbers, then any weight", remarks)
    return found.select(
        "line",
        pl.col("source", "target").cast(pl.Int64),
        directed=pl.lit(section.startswith("arcs")),
        weight=pl.col("weight").str.replace(_DRAWING, "1").fill_null("1"),
    )


def read_matrix(
    lines: pl.DataFrame, counts: list[int], first: int, line: int, remarks: Remarks
) -> pl.DataFrame:
    """Rows may be folded over several lines. A symmetric or two-mode matrix has no direction."""
    if not counts:
        raise remarks.fault("a matrix needs a line `*Vertices N` above it.", line)
    two_mode = len(counts) == 2 and 0 < counts[1] < counts[0]
    rows, columns = (counts[1], counts[0] - counts[1]) if two_mode else (counts[0], counts[0])
    cells = lines.select("line", weight=pl.col("text").str.extract_all(r"\S+")).explode("weight")
    cells = cells.drop_nulls("weight")
    if len(cells) != rows * columns:
        raise remarks.fault(
            f"the matrix has {len(cells):,} values, not {rows:,} rows of {columns:,}.", line
        )
    cells = cells.with_columns(place=pl.int_range(pl.len()), value=to_floats(cells["weight"]))
    cells = cells.filter(pl.col("value").ne_missing(0)).with_columns(
        source=first + pl.col("place") // max(columns, 1),
        target=first + pl.col("place") % max(columns, 1) + rows * two_mode,
    )
    mirrored = cells.join(
        cells, left_on=["source", "target", "value"], right_on=["target", "source", "value"]
    )
    if symmetric := len(mirrored) == len(cells):
        cells = cells.filter(pl.col("source") <= pl.col("target"))
    directed = pl.lit(not (two_mode or symmetric))
    return cells.select("line", "source", "target", directed.alias("directed"), "weight")


def _parse(lines: pl.DataFrame, pattern: str, form: str, remarks: Remarks) -> pl.DataFrame:
    found = lines.with_columns(lines["text"].str.extract_groups(pattern).struct.unnest())
    for line, text, *_ in found.filter(found[:, 2].is_null()).head(1).rows():
        raise remarks.fault(f"{form}, but this is {quoted(text)}.", line)
    return found
