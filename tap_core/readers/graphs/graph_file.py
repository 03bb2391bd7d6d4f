"""What every graph format is read into."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import polars as pl

from ..edge_columns import WEIGHT_WORDS
from ..header import keyword
from ..node_attributes import CELLS, is_drawing, names_of
from ..numbering import composed
from ..numbers import to_floats
from ..reports import Remarks, quoted
from ..table import check_id_sizes

NODES = pl.Schema({"line": pl.Int64, "id": pl.String})
EDGES = pl.Schema(
    {
        "line": pl.Int64,
        "source": pl.String,
        "target": pl.String,
        "directed": pl.Boolean,
        "weight": pl.String,
    }
)

_WEIGHTS = pl.Schema({"edge": pl.UInt32, "word": pl.String, "weight": pl.String})
_ROWS_IN_PYTHON = 50_000
_UNREMARKABLE = ("id", "label", "edgelabel", "name", "sharedname", "key", "networkxkey")


@dataclass(frozen=True)
class GraphFile:
    format: str
    remarks: Remarks
    nodes: pl.DataFrame
    """`NODES`: every node once."""
    cells: pl.DataFrame
    """`CELLS`: the nodes' attributes."""
    edges: pl.DataFrame
    """`EDGES`. `directed` is null where the file does not say."""
    numbers: pl.Series | None = None
    """The nodes' ids in the file, once their names have taken that place."""

    def names(self) -> pl.Series:
        """One for each node; null where it has none."""
        named = self.nodes.join(names_of(self.cells), on="id", how="left", maintain_order="left")
        return named["name"]

    def names_tell_apart(self) -> bool:
        return 2 * self.names().drop_nulls().n_unique() > len(self.nodes)

    def keyed_by_names(self) -> "GraphFile":
        """Names as ids. Namesakes stay apart, as `Ann #3` and `Ann #7`."""
        old, names = self.nodes["id"], self.names()
        new = names.fill_null(old)
        while (alike := new.is_duplicated()).any():
            new = (new + " #" + old).zip_with(alike, new)
            check_id_sizes(new, self.nodes["line"], self.remarks)
        check_id_sizes(new, self.nodes["line"], self.remarks)
        return replace(
            self,
            nodes=self.nodes.with_columns(id=new),
            cells=self.cells.with_columns(pl.col("id").replace_strict(old, new)),
            edges=self.edges.with_columns(pl.col("source", "target").replace_strict(old, new)),
            numbers=old,
        )

    def without_serial_numbers(self) -> "GraphFile":
        """Programs number nodes afresh at each save, so that only the names tell who is who."""
        numbers = self.nodes["id"].cast(pl.Int64, strict=False).sort()
        if numbers.has_nulls() or numbers.is_empty() or (numbers.diff() != 1).any():
            return self
        serial = numbers[0] in (0, 1) or numbers[-1] == -1  # Cytoscape counts down.
        return self.keyed_by_names() if serial and self.names_tell_apart() else self


class GraphBuilder:
    """Takes nodes and edges one at a time."""

    def __init__(self, format: str, remarks: Remarks) -> None:
        self._format, self._remarks = format, remarks
        self._nodes, self._cells = _Rows(NODES), _Rows(CELLS)
        self._edges, self._weights = _Rows(EDGES), _Rows(_WEIGHTS)
        self._edge_keys: dict[str, None] = {}

    def node(self, line: int, id: str | None, attributes: Mapping[str, str]) -> None:
        id = (id or "").strip()
        self._nodes.add(line, id)
        for key, value in attributes.items():
            if value := value.strip():
                self._cells.add(line, id, key, value)

    def edge(
        self,
        line: int,
        ends: tuple[str | None, str | None],
        directed: bool | None,
        attributes: Mapping[str, str],
    ) -> None:
        for key, value in attributes.items():
            self._edge_keys[key] = None
            if word := _weight_word(key):
                self._weights.add(self._edges.count, word, value)
        self._edges.add(line, ends[0] or "", ends[1] or "", directed, None)

    def finish(self) -> GraphFile:
        remarks, nodes, cells = self._remarks, self._nodes.table(), self._cells.table()
        edges = self._edges.table().with_columns(pl.col("source", "target").str.strip_chars())
        edges = edges.with_columns(weight=self._weight())
        nodes, cells = (each.with_columns(composed(each["id"])) for each in (nodes, cells))
        edges = edges.with_columns(map(composed, edges["source", "target"]))
        again = ~nodes["id"].is_first_distinct()
        remarks.skip(nodes["line"].filter(again), "a node that was declared before")
        nodes = nodes.filter(~again)
        ends = pl.concat(edges.select("line", id=end) for end in ("source", "target"))
        strangers = ends.join(nodes, on="id", how="anti").group_by("id").min().sort("line", "id")
        if len(strangers):
            remarks.note(
                f"edges name nodes that are not declared, which were added: "
                f"{quoted(*strangers['id'].head(6))} ({len(strangers):,} in all)."
            )
        nodes = pl.concat([nodes, strangers[nodes.columns]])
        check_id_sizes(nodes["id"], nodes["line"], remarks)
        return GraphFile(self._format, remarks, nodes, cells, edges)

    def _weight(self) -> pl.Series:
        """The best of the attributes that may be a weight. An edge without it weighs 1."""
        given = self._weights.table().with_columns(pl.col("weight").str.strip_chars())
        given = given.filter(~pl.col("weight").str.to_lowercase().is_in(["", "nan", "null"]))
        numeric = given.filter(
            to_floats(given["weight"]).is_not_null() | (given["word"] == "weight")
        )
        words = set(numeric["word"].unique())
        best = next((word for word in WEIGHT_WORDS if word in words), "")
        unused = [
            key
            for key in self._edge_keys
            if keyword(key) not in (best, "weight", *_UNREMARKABLE) and not is_drawing(key)
        ]
        if unused:
            self._remarks.note(f"did not use the edges' attribute {quoted(*unused)}.")
        given = given.filter(word=best)
        weights = pl.repeat("1", self._edges.count, eager=True)
        return weights.scatter(given["edge"], given["weight"]) if len(given) else weights


class _Rows:
    """Python's objects are large, so rows soon move into a table."""

    def __init__(self, schema: pl.Schema) -> None:
        self.count = 0
        self._parts = [pl.DataFrame(schema=schema)]
        self._rows: list[tuple[Any, ...]] = []

    def add(self, *row: Any) -> None:
        self._rows.append(row)
        self.count += 1
        if len(self._rows) == _ROWS_IN_PYTHON:
            self._flush()

    def table(self) -> pl.DataFrame:
        self._flush()
        return pl.concat(self._parts, rechunk=True)

    def _flush(self) -> None:
        if self._rows:
            columns = list(zip(*self._rows, strict=True))
            self._parts.append(pl.DataFrame(columns, self._parts[0].schema, orient="col"))
            self._rows = []


@lru_cache(maxsize=1024)
def _weight_word(key: str) -> str | None:
    return word if (word := keyword(key)) in WEIGHT_WORDS else None
