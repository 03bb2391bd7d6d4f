"""A topic's scores as tables, read from the run or solved for a period, and then kept on disk."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from tap_core.strong_ties import Ties

from .. import run_cache
from ..pipeline.options import Options
from ..store import bulk
from ..store.view import View, remembered
from . import period_jobs, periods, snapshot
from .shapes import Years

if TYPE_CHECKING:
    from tap_core.periods import History, Period

PERIODS_KEPT = 500
"""On disk, for each run. The oldest go first."""

_DESCRIBED = {"id": pl.String, "name": pl.String, "papers": pl.Int64, "kind": pl.String}


@dataclass(frozen=True)
class WholeTopic:
    """Nodes are rows of `members`, which is sorted by id."""

    members: pl.DataFrame
    """node, and what a `Member` has. In a period also links_as_follower, links_as_influencer."""
    influences: pl.DataFrame
    """influencer, follower, mu"""
    links: pl.DataFrame
    """influencer, follower, weight. A stored run leaves them in Neo4j."""

    @cached_property
    def ties(self) -> Ties:
        influencer, follower, mu = (column.to_numpy() for column in self.influences)
        return Ties.of(influencer, follower, mu, len(self.members))


def of_run(view: View, topic: int) -> WholeTopic:
    return _kept(view, f"topic.{topic}", _read, topic)


def of_period(view: View, topic: int, years: Years) -> WholeTopic:
    period_jobs.consider(view, topic, [years])
    return _kept(
        view, period_jobs.part(view, topic, years), _solve, topic, *periods.tight(view, years)
    )


@remembered(16)
def _kept(view: View, name: str, build: Callable[..., WholeTopic], *arguments: int) -> WholeTopic:
    return run_cache.load(view, name, WholeTopic, lambda: build(view, *arguments))


def _read(view: View, topic: int) -> WholeTopic:
    def described(handles: list[int]) -> pl.DataFrame:
        rows = view.run_checked(view.network.statement("bulk.described"), handles=handles)
        return pl.DataFrame(rows, {"node": pl.Int64, **_DESCRIBED}, orient="row")

    members = bulk.members(view, topic, list(bulk.MEMBERSHIP))
    members = bulk.read_all(described, members["node"]).join(members, "node")
    members = members.drop_nulls("id").sort("id")
    influences = bulk.read_influences(view, members["node"], topic)._asdict()
    members = members.with_columns(node=pl.int_range(pl.len(), dtype=pl.Int32))
    return WholeTopic(members, pl.DataFrame(influences).drop("topic"), pl.DataFrame())


def _solve(view: View, topic: int, first: int, last: int) -> WholeTopic:
    _make_room(run_cache.place(view, "period").parent)
    period = _period(view, first, last)
    result = period.solve(topic)
    rows = result.members["node"].to_numpy()
    members = result.members.with_columns(
        *period.nodes[rows],
        node=pl.int_range(pl.len(), dtype=pl.Int32),
        kind=pl.lit(None, pl.String),
        links_as_follower=period.links.sum(axis=1)[rows] > 0,
        links_as_influencer=period.links.sum(axis=0)[rows] > 0,
    )
    influences = result.influences.with_columns(
        pl.Series(end, rows.searchsorted(result.influences[end]), pl.Int32)
        for end in ("influencer", "follower")
    )
    links = period.links[rows][:, rows].tocoo()
    weights = {"influencer": links.col, "follower": links.row, "weight": links.data}
    return WholeTopic(members, influences, pl.DataFrame(weights))


@remembered(1)  # People try one topic after another on the same years.
def _period(view: View, first: int, last: int) -> "Period":
    return _history(view).during(first, last)


@remembered(1)
def _history(view: View) -> "History":
    from tap_core.periods import History  # Numba, which a period that is kept does not need.

    return History(
        snapshot.bibliography(view),
        view.network.graph,
        snapshot.topic_table(view, view.network.kind),
        snapshot.paper_topics(view),
        Options.parse((view.network.published or {})["settings"]),
    )


def _make_room(folder: Path) -> None:
    with suppress(FileNotFoundError):  # Another process is at it too.
        locks = sorted(folder.glob("period.*.lock"), key=lambda lock: lock.stat().st_mtime)
        for lock in locks[:-PERIODS_KEPT]:
            shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
            lock.unlink()
