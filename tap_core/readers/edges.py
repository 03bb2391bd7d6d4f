"""Edge lists: rows of `follower influencer [weight]`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..errors import InputError
from ..network import EdgeList
from .edge_columns import DIRECTION_WORDS, EdgeColumns, find_edge_columns, is_edge_header
from .links import Arcs
from .numbering import Numbering
from .numbers import Weights
from .reports import EdgeReport, Remarks, quoted
from .table import Rows, Table

_YEARS, _SECONDS, _MILLISECONDS = (1800, 2100), (3e8, 4e9), (3e11, 4e12)


@dataclass(frozen=True)
class _File:
    """One file's rows, without self-loops and zero weights."""

    remarks: Remarks
    records: int
    self_loops: int
    follower: NDArray[np.int32]
    influencer: NDArray[np.int32]
    weight: NDArray[np.float64]
    one_way: NDArray[np.bool_]
    """Which rows the file says are directed."""
    evidence: str | None
    """How it says so; None if it does not."""


def read_edges(
    paths: Sequence[Path], *, directed: bool | None = None, reverse: bool = False
) -> tuple[EdgeList, EdgeReport]:
    """Read edge lists as one network. With `directed` None, the files must show which it is."""
    if not paths:
        raise InputError("No edge list was given.")
    numbering = Numbering()
    files = [_read_file(path, numbering, directed, reverse) for path in paths]
    linking = [file for file in files if len(file.weight)]
    if not linking:
        raise files[0].remarks.fault("there are no links: each row is a self-loop or weighs 0.")
    ids = numbering.ids
    edges, direction, merged = _link(linking, ids, directed)
    return edges, EdgeReport(
        records=sum(file.records for file in files),
        merged=merged,
        self_loops=sum(file.self_loops for file in files),
        skipped=[skip for file in files for skip in file.remarks.skipped],
        direction=f"{'directed' if edges.directed else 'undirected'}, {direction}",
        example=_first_arc(linking[0], ids),
        notes=[note for file in files for note in file.remarks.notes],
    )


def _read_file(path: Path, numbering: Numbering, directed: bool | None, reverse: bool) -> _File:
    table = Table(path, is_edge_header)
    columns = find_edge_columns(table, reverse=reverse)
    weights = Weights(table.remarks)
    records = self_loops = 0
    parts = []
    for rows in table.rows(columns.width):
        follower = numbering.number(rows.ids(columns.follower))
        influencer = numbering.number(rows.ids(columns.influencer))
        weight = np.ones(len(follower))
        if columns.weight is not None:
            weight = weights.read(rows.cells[:, [columns.weight]], rows.lines)[:, 0]
        one_way = np.ones(len(follower), bool)
        if directed is None and columns.direction is not None:
            one_way = _read_directions(rows, columns.direction)
        loop = follower == influencer
        table.remarks.skip(rows.lines[(weight == 0) & ~loop], "the weight is 0")
        records += len(loop)
        self_loops += int(loop.sum())
        keep = (weight > 0) & ~loop
        parts.append((follower[keep], influencer[keep], weight[keep], one_way[keep]))
    weights.finish()
    follower, influencer, weight, one_way = map(np.concatenate, zip(*parts, strict=True))
    if not columns.named:
        _refuse_dates(weight, table)
    evidence = _evidence(columns)
    return _File(
        table.remarks, records, self_loops, follower, influencer, weight, one_way, evidence
    )


def _read_directions(rows: Rows, column: int) -> NDArray[np.bool_]:
    words = rows.cells.to_series(column).str.to_lowercase()
    one_way = words.replace_strict(DIRECTION_WORDS, default=None)
    rows.refuse(
        one_way.is_null(),
        "the type is neither Directed nor Undirected. Mend it, or give --directed or --undirected.",
    )
    return one_way.to_numpy()


def _evidence(columns: EdgeColumns) -> str | None:
    if columns.direction is not None:
        return "as the Type column says"
    return columns.roles and f"as the header `{columns.roles}` says"


def _refuse_dates(weight: NDArray[np.float64], table: Table) -> None:
    spans = (_YEARS, _SECONDS, _MILLISECONDS)
    if len(weight) and any(low <= weight.min() and weight.max() <= high for low, high in spans):
        raise table.remarks.fault(
            f"the third column ({weight[0]:.15g}) looks like years or times, not weights. Say "
            "which in a header: `source target time` or `source target weight`.",
            table.line,
        )


def _link(files: list[_File], ids: pl.Series, directed: bool | None) -> tuple[EdgeList, str, int]:
    """The links, how their direction was decided, and how many rows were merged."""
    follower, influencer, weight, one_way = (
        np.concatenate(arrays) if len(files) > 1 else arrays[0]
        for arrays in zip(
            *((f.follower, f.influencer, f.weight, f.one_way) for f in files), strict=True
        )
    )
    arcs = Arcs.add_up(follower, influencer, weight)
    silent = [file for file in files if file.evidence is None]
    if directed is not None:
        reason = "as asked"
    elif not silent:
        directed = bool(one_way.any())
        reason = " and ".join(dict.fromkeys(str(file.evidence) for file in files))
        if directed and not one_way.all():
            merged = len(weight) - len(arcs.weight)
            both = ~one_way
            arcs = Arcs.add_up(
                np.r_[follower, influencer[both]],
                np.r_[influencer, follower[both]],
                np.r_[weight, weight[both]],
            )
            return arcs.as_directed(ids), f"{reason}; an undirected row is an arc each way", merged
    elif arcs.all_listed_both_ways():
        directed, reason = False, "since every edge is listed both ways"
    else:
        first, second = map(quoted, _first_arc(silent[0], ids))
        raise silent[0].remarks.fault(
            "the file does not say whether its links have a direction. Give --directed if its "
            f"first link means that {second} may influence {first} (add --reverse for the "
            "opposite), or --undirected if each may influence the other."
        )
    edges = arcs.as_directed(ids) if directed else arcs.as_undirected(ids)
    return edges, reason, len(weight) - len(edges.weight)


def _first_arc(file: _File, ids: pl.Series) -> tuple[str, str]:
    return ids[int(file.follower[0])], ids[int(file.influencer[0])]
