"""Edge lists: rows of `follower influencer [weight]`."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..errors import InputError
from ..network import EdgeList
from .edge_columns import DIRECTION_WORDS, find_edge_columns, is_edge_header
from .links import Arcs, pack
from .numbering import Numbering, fold
from .numbers import Weights
from .reports import EdgeReport, Remarks, quoted
from .table import Rows, Table

_YEARS, _SECONDS, _MILLISECONDS = (1800, 2100), (3e8, 4e9), (3e11, 4e12)


def read_edges(
    paths: Sequence[Path], *, directed: bool | None = None, reverse: bool = False
) -> tuple[EdgeList, EdgeReport]:
    """Read edge lists as one network. With `directed` None, the files must show which it is."""
    if not paths:
        raise InputError("No edge list was given.")
    rows = _EdgeRows(directed, reverse)
    remarks = [rows.read(path) for path in paths]
    if not rows.sources:
        raise remarks[0].fault("there are no links: each row is a self-loop or weighs 0.")
    edges, reason, merged = rows.link()
    return edges, EdgeReport(
        records=rows.records,
        merged=merged,
        self_loops=rows.self_loops,
        skipped=[skip for file in remarks for skip in file.skipped],
        direction=f"{'directed' if edges.directed else 'undirected'}, {reason}",
        example=rows.sources[0].example,
        notes=[note for file in remarks for note in file.notes] + _lookalikes(edges.ids),
    )


@dataclass(frozen=True)
class _Source:
    """A file that holds at least one link."""

    remarks: Remarks
    example: tuple[str, str]
    evidence: str | None
    """How the file tells its direction, if it does."""


class _EdgeRows:
    """The rows of all files, without self-loops and zero weights."""

    def __init__(self, directed: bool | None, reverse: bool) -> None:
        self.records = self.self_loops = 0
        self.sources: list[_Source] = []
        self._directed, self._reverse = directed, reverse
        self._numbering = Numbering()
        # These grow in place, so a large file is never held twice.
        self._keys, self._weight, self._one_way = array("q"), array("d"), bytearray()

    def read(self, path: Path) -> Remarks:
        table = Table(path, is_edge_header)
        columns = find_edge_columns(table, reverse=self._reverse)
        weights = Weights(table.remarks)
        start = len(self._weight)
        for rows in table.rows(columns.width):
            ends = rows.ids(columns.follower), rows.ids(columns.influencer)
            if len(self._weight) == start:
                _refuse_fractions(*ends, table)
            follower, influencer = map(self._numbering.number, ends)
            weight, one_way = np.ones(len(follower)), np.ones(len(follower), bool)
            if columns.weight is not None:
                weight = weights.read(rows.cells[:, [columns.weight]], rows.lines)[:, 0]
            if columns.direction is not None and self._directed is None:
                one_way = _read_directions(rows, columns.direction)

            loop = follower == influencer
            keep = (weight > 0) & ~loop
            self.records += len(loop)
            self.self_loops += int(loop.sum())
            table.remarks.skip(rows.lines[~keep & ~loop], "the weight is 0")
            if len(self._weight) == start and keep.any():
                k = int(keep.argmax())
                self.sources.append(
                    _Source(table.remarks, (ends[0][k], ends[1][k]), columns.evidence)
                )
            self._keys.frombytes(pack(follower, influencer)[keep].tobytes())
            self._weight.frombytes(weight[keep].tobytes())
            self._one_way += one_way[keep].tobytes()
        weights.finish()
        if not columns.headed:
            _refuse_dates(np.asarray(self._weight)[start:], table)
        return table.remarks

    def link(self) -> tuple[EdgeList, str, int]:
        """The links, how their direction was decided, and how many rows were merged."""
        keys, weight = np.asarray(self._keys), np.asarray(self._weight)
        mutual = ~np.frombuffer(self._one_way, bool)
        silent = [source for source in self.sources if source.evidence is None]
        directed, reason = self._directed, "as asked"
        if directed is None and not silent:
            directed = not mutual.all()
            reason = " and ".join(dict.fromkeys(str(source.evidence) for source in self.sources))
            if directed and mutual.any():
                keys, weight = np.r_[keys, keys[mutual] ^ 1], np.r_[weight, weight[mutual]]
                reason += "; an undirected row is an arc each way"
        arcs = Arcs.add_up(keys, weight)
        if directed is None:
            if not arcs.all_listed_both_ways():
                raise _ask_direction(silent[0])
            reason = "since every edge is listed both ways"
        ids = self._numbering.ids
        edges = arcs.as_directed(ids) if directed else arcs.as_undirected(ids)
        return edges, reason, len(keys) - len(edges.weight)


def _refuse_fractions(follower: pl.Series, influencer: pl.Series, table: Table) -> None:
    """A table of two topics has the shape of an edge list."""
    fraction = r"^[01]?[.,][0-9]+$"
    of_one, of_other = (
        ids.head(100).str.contains(fraction).sum() for ids in (follower, influencer)
    )
    if not of_one and of_other > min(len(influencer), 100) / 2:
        raise table.remarks.fault(
            "the second column holds fractions, not ids. Give a topic table with --topic-weights."
        )


def _ask_direction(source: _Source) -> InputError:
    follower, influencer = map(quoted, source.example)
    return source.remarks.fault(
        "the file does not say whether its links have a direction. Give --directed if its first "
        f"link means that {influencer} may influence {follower} (--reverse turns the arrows), or "
        "--undirected if each may influence the other."
    )


def _read_directions(rows: Rows, column: int) -> NDArray[np.bool_]:
    words = rows.cells.to_series(column).str.to_lowercase()
    rows.refuse(
        ~words.is_in(DIRECTION_WORDS),
        "the type is neither Directed nor Undirected. Mend it, or give --directed or --undirected.",
    )
    return (words == "directed").to_numpy()


def _refuse_dates(weight: NDArray[np.float64], table: Table) -> None:
    spans = (_YEARS, _SECONDS, _MILLISECONDS)
    if len(weight) and any(low <= weight.min() and weight.max() <= high for low, high in spans):
        raise table.remarks.fault(
            f"the third column ({weight[0]:.15g}) looks like years or times, not weights. Say "
            "which in a header: `source target time` or `source target weight`.",
            table.line,
        )


def _lookalikes(ids: pl.Series) -> list[str]:
    """A note on ids that differ only as a spreadsheet or a typist would make them differ."""
    if not ids.str.contains(r"[^ -@\[-~]|\.0$").any():
        return []
    folded = fold(ids)
    if folded.hash().n_unique() == len(ids):
        return []
    alike = ids.filter(folded == folded.filter(folded.is_duplicated()).first())
    return [f"Ids are compared exactly, so {quoted(*alike.head(5))} are different nodes."]
