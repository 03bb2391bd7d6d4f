"""One topic's scores in memory, as a `sources.Source`."""

from collections.abc import Mapping, Sequence
from typing import cast

import polars as pl

from tap_core.chains import Role
from tap_core.ranking import TopicResult
from tap_core.sorted_ids import row_of
from tap_core.strong_ties import Ties

from ..store.view import View
from . import whole_topics
from .shapes import Described, Member, Topic, Years
from .sources import Found, other_than
from .whole_topics import WholeTopic


class Tables:
    def __init__(self, view: View, topic: Topic, years: Years | None, whole: WholeTopic) -> None:
        view.confirm()
        self.view, self.years = view, years
        self.topic: Topic | None = topic
        self.nodes, self.influences = whole.members, whole.influences
        self._topic, self._ids, self._whole = topic["id"], whole.members["id"], whole
        self._result = TopicResult(topic["id"], whole.members, whole.influences, 0, 0)

    @staticmethod
    def of_run(view: View, topic: Topic) -> "Tables":
        return Tables(view, topic, None, whole_topics.of_run(view, topic["id"]))

    @staticmethod
    def of_period(view: View, topic: Topic, years: Years) -> "Tables":
        return Tables(view, topic, years, whole_topics.of_period(view, topic["id"], years))

    def whole(self) -> "Tables":
        return self

    @property
    def ties(self) -> Ties:
        return self._whole.ties

    def neighbours(self, role: Role, id: str, offset: int, limit: int) -> Found | None:
        if not (node := self._node(id)):
            return None
        other = other_than(role)
        arcs = self.influences.filter(pl.col(role) == node.get("node", -1))
        back = self.influences.filter(pl.col(other) == node.get("node", -1))
        page = arcs.sort("mu", other, descending=[True, False]).slice(offset, limit)
        page = page.join(
            back.select(pl.col(role).alias(other), reverse_mu="mu"),
            on=other,
            how="left",
            maintain_order="left",
        )
        ties = self.nodes[page[other]].select(
            *Described.__annotations__,
            page["mu"],
            page["reverse_mu"],
            sole=self.nodes["candidates"].gather(page["follower"]) == 1,
        )
        return node | {"total": len(arcs), "ties": ties.to_dicts()}

    def has_links(self, role: Role, id: str) -> bool:
        row = row_of(self.nodes, id)
        return row is not None and bool(self.nodes[row, f"links_as_{role}"])

    def pairs(self, pairs: Sequence[tuple[str, str]]) -> list[Found]:
        found = []
        for ends in pairs:
            influencer, follower = map(self._node, ends)
            if influencer and follower:
                s, t = influencer.get("node", -1), follower.get("node", -1)
                found.append(
                    {
                        "influencer": influencer,
                        "follower": follower,
                        "forth": [(self._topic, mu) for mu in _values(self.influences, s, t)],
                        "back": [(self._topic, mu) for mu in _values(self.influences, t, s)],
                        "weights": _values(self._whole.links, s, t),
                    }
                )
        return found

    def members(self, ids: Sequence[str]) -> list[Member]:
        wanted = pl.DataFrame({"id": ids}, {"id": pl.String})
        found = wanted.join(self.nodes, on="id", maintain_order="left")
        return cast(list[Member], found.select(*Member.__annotations__).to_dicts())

    def leaders(self, offset: int, limit: int) -> tuple[int, list[str]]:
        total = int((self.nodes["score"] > 0).sum())
        return total, self._result.leaders(self._ids, min(offset + limit, total))[offset:].to_list()

    def representatives(self, offset: int, limit: int) -> tuple[int, dict[str, float]]:
        """How many have a representative score, and a page of their ids and scores."""
        ranked = self.nodes.select("id", score=self._result.representative_scores())
        ranked = ranked.filter(pl.col("score") > 0).sort("score", "id", descending=[True, False])
        return len(ranked), dict(ranked.slice(offset, limit).rows())

    def backbone(self, limit: int) -> Found:
        arcs = self._result.backbone(self._ids, limit).to_dict(as_series=False)
        return {"nodes": len(self.nodes), "influences": len(self.influences), **arcs}

    def arcs(
        self, role: Role, weights: Mapping[str, float], limit: int
    ) -> list[tuple[str, str, float]]:
        given = pl.DataFrame({"id": list(weights), "weight": list(weights.values())})
        given = given.join(self.nodes, on="id").select(pl.col("node").alias(role), "weight")
        arcs = self.influences.join(given, on=role)
        arcs = arcs.sort(-pl.col("weight") * pl.col("mu"), "influencer", "follower").head(limit)
        ends = (self._ids.gather(arcs[end]) for end in ("influencer", "follower"))
        return list(zip(*ends, arcs["mu"], strict=True))

    def returning(self, limit: int) -> int:
        return int((self.nodes["papers"] > 1).sum())

    def _node(self, id: str) -> Found | None:
        if (row := row_of(self.nodes, id)) is not None:
            member = self.nodes.row(row, named=True)
            return member | {"topics": [member | {"id": self._topic}]}
        known = self.view.ask("described", ids=[id])
        return known[0] | {"papers": None, "topics": []} if known else None


def _values(arcs: pl.DataFrame, influencer: int, follower: int) -> list[float]:
    return arcs.filter(influencer=influencer, follower=follower).to_series(2).to_list()
