"""Where an answer gets its scores: from the stored run, or from a period that is solved for it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from tap_core.chains import Role

from ..store.statements import nest
from ..store.view import STORED_LEADERS, View
from . import periods
from .lookup import find_topic
from .shapes import Member, Scored, Topic, Years

if TYPE_CHECKING:
    from .tables import Tables

Found = dict[str, Any]
"""What the statement of the same name gives, in answers.cypher or ties.cypher."""

COUNTED: dict[Role, str] = {"follower": "candidates", "influencer": "followers"}
"""What counts the nodes across from one that plays this role."""


class Source(Protocol):
    """The scores of one topic. `neighbours` and `pairs` also serve a source of all topics."""

    view: View
    topic: Topic | None
    years: Years | None

    def neighbours(self, role: Role, id: str, offset: int, limit: int) -> Found | None: ...
    def has_links(self, role: Role, id: str) -> bool: ...
    def pairs(self, pairs: Sequence[tuple[str, str]]) -> list[Found]: ...
    def members(self, ids: Sequence[str]) -> list[Member]: ...
    def leaders(self, offset: int, limit: int) -> tuple[int, list[str]]: ...
    def backbone(self, limit: int) -> Found: ...

    def arcs(
        self, role: Role, weights: Mapping[str, float], limit: int
    ) -> list[tuple[str, str, float]]: ...

    def returning(self, limit: int) -> int:
        """How many members have more than one paper; counting may stop at `limit`."""

    def whole(self) -> "Tables":
        """The same scores, all in memory."""


def open_source(view: View, topic: str | None, years: str | None = None) -> Source:
    chosen = None if topic is None else find_topic(view, topic)
    if years is None:
        return Stored(view, chosen)
    from .tables import Tables

    asked = periods.parse(view, years)
    return Tables.of_period(view, chosen or periods.only_topic(view), asked)


def heading(source: Source) -> Scored:
    view = source.view
    return Scored(network=view.network.name, run=view.run, method=view.method, years=source.years)


def topic_of(source: Source) -> Topic:
    assert source.topic
    return source.topic


def other_than(role: Role) -> Role:
    return "influencer" if role == "follower" else "follower"


class Stored:
    """The published run, in Neo4j."""

    def __init__(self, view: View, topic: Topic | None) -> None:
        self.view, self.topic = view, topic
        self.years: Years | None = None
        self._topic = None if topic is None else topic["id"]

    def neighbours(self, role: Role, id: str, offset: int, limit: int) -> Found | None:
        statement = partial(self.view.network.statement, node=role, other=other_than(role))
        ties = statement("answers.ties_on_topic" if self.topic else "answers.ties_over_topics")
        query = nest(statement("answers.neighbours"), "ties", ties)
        found: Found | None = self.view.run_checked(
            query, id=id, topic=self._topic, offset=offset, limit=limit
        )
        if not found:
            return None
        if not self.topic:
            _sum_topics(found, role)
        count = len(found["ties"])
        if count < limit and (count or not offset):
            found["total"] = offset + count
        elif self.topic and self._is_uncut():
            own = (each for each in found["topics"] if each["id"] == self._topic)
            found["total"] = sum(each[COUNTED[role]] for each in own)
        else:
            query = statement("answers.count_neighbours")
            found["total"] = self.view.run_checked(query, id=id, topic=self._topic)
        return found

    def has_links(self, role: Role, id: str) -> bool:
        links = self.view.ask("has_links", id=id)
        return bool(links[role] if self.view.network.directed else any(links.values()))

    def pairs(self, pairs: Sequence[tuple[str, str]]) -> list[Found]:
        return list(self._ask("ties.pairs", pairs=pairs, directed=self.view.network.directed))

    def members(self, ids: Sequence[str]) -> list[Member]:
        return list(self._ask("answers.members", ids=ids))

    def leaders(self, offset: int, limit: int) -> tuple[int, list[str]]:
        top = self._ask("answers.top_leaders", offset=offset, limit=limit)
        if min(offset + limit, top["total"]) > STORED_LEADERS:
            return top["total"], self._ask("answers.later_leaders", offset=offset, limit=limit)
        return top["total"], top["ids"]

    def backbone(self, limit: int) -> Found:
        return dict(self._ask("answers.backbone", limit=limit))

    def arcs(
        self, role: Role, weights: Mapping[str, float], limit: int
    ) -> list[tuple[str, str, float]]:
        query = self.view.network.statement("ties.arcs", node=role)
        found = self.view.run_checked(
            query, topic=self._topic, weighted=list(weights.items()), limit=limit
        )
        return [tuple(arc) for arc in found]

    def returning(self, limit: int) -> int:
        return int(self._ask("ties.returning", limit=limit))

    def whole(self) -> "Tables":
        from .tables import Tables

        return Tables.of_run(self.view, topic_of(self))

    def _is_uncut(self) -> bool:
        """Whether every influence that the run counted is stored."""
        view = self.view
        return not (view.settings["min_mu"] or view.settings["keep_top"] or view.network.attached)

    def _ask(self, name: str, /, **parameters: Any) -> Any:
        query = self.view.network.statement(name)
        return self.view.run_checked(query, topic=self._topic, **parameters)


def _sum_topics(node: Found, role: Role) -> None:
    """Give each tie its parts, and the reverse influence as a sum over topics."""
    own = {each["id"]: each["share"] for each in node["topics"]}
    for tie in node["ties"]:
        shares = {role: own, other_than(role): dict(tie["shares"])}
        tie["topics"] = [
            {"id": topic, "mu": mu, "share": shares["follower"][topic]}
            for topic, mu in tie["forth"]
        ]
        back = [shares["influencer"][topic] * mu for topic, mu in tie["back"]]
        tie["reverse_mu"] = round(sum(back), 12) if back else None
