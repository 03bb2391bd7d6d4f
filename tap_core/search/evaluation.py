"""Rankings of people, measured against lists of known experts."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple, cast

import numpy as np
import polars as pl
from numpy.typing import NDArray
from typing_extensions import TypedDict

from .namesakes import reduced
from .scores import rounded


class Measures(TypedDict):
    p_at_5: float
    p_at_10: float
    p_at_20: float
    r_precision: float
    map: float


class Listed(NamedTuple):
    experts: list[frozenset[int]]
    """For each expert who is among the people, the rows that may be theirs."""
    absent: list[str]


def match_list(people: pl.DataFrame, names: Sequence[str]) -> Listed:
    """Among `Authorship.people`: by id, else by a name with DBLP's number, else by first and last
    name, whatever their case and accents."""
    by_id = {id: row for row, id in enumerate(people["id"])}
    by_name: defaultdict[object, list[int]] = defaultdict(list)
    for row, (name, *ends) in enumerate(people.select("name", "first", "last").iter_rows()):
        by_name[tuple(ends)].append(row)
        if name[-1:].isdigit():
            by_name[name].append(row)
    found = {
        name: frozenset([by_id[name]] if name in by_id else by_name[name] or by_name[reduced(name)])
        for name in names
    }
    experts = [rows for rows in dict.fromkeys(found.values()) if rows]
    return Listed(experts, [name for name, rows in found.items() if not rows])


def measure(scores: NDArray[np.float64], experts: Sequence[Collection[int]]) -> Measures:
    """As trec_eval does, of all who score above 0. An expert counts once, at their best row.

    >>> measure(np.array([0.9, 0.5, 0.7, 0.0]), [{1}, {3}])["map"]
    0.16666666666666666
    """
    order = np.argsort(-rounded(scores), kind="stable")
    rank = np.empty(len(scores), np.intp)
    rank[order] = np.arange(1, len(scores) + 1)
    best = (min((rank[row] for row in rows if scores[row] > 0), default=0) for rows in experts)
    hits = np.array(sorted(set(best) - {0}))

    def precision(depth: int) -> float:
        return float(np.count_nonzero(hits <= depth) / depth)

    return Measures(
        p_at_5=precision(5),
        p_at_10=precision(10),
        p_at_20=precision(20),
        r_precision=precision(len(experts)),
        map=float(np.sum(np.arange(1, len(hits) + 1) / hits) / len(experts)),
    )


def mean(rows: Sequence[Mapping[str, Any]]) -> Measures:
    """Over queries."""
    keys = Measures.__annotations__
    return cast(Measures, {key: fmean(row[key] for row in rows) for key in keys})
