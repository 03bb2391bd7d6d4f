"""A node's interests, those who share them, and likely collaborators."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tap_core.search.authorship import Authorship
from tap_core.search.peers import coauthors_of, prospects, similarities
from tap_core.search.scores import Place, page, rounded
from tap_core.sorted_ids import row_of

from ..errors import NotFoundError
from ..store.view import View
from . import search_parts as parts
from . import snapshot
from .experts import PAPERS_SHOWN, main_topics
from .finding_shapes import (
    AboutNode,
    Collaborator,
    Collaborators,
    Interest,
    Interests,
    Peer,
    Similar,
    SimilarNode,
)
from .lookup import find_node, namesakes
from .search_parts import node_at

_INTRODUCERS = 3


class _Subject(NamedTuple):
    """The node that a question is about."""

    view: View
    profiles: parts.Profiles
    authorship: Authorship | None
    """Where the nodes are people with papers. They then have the same rows in both."""
    row: int
    typed: str

    def shares(self, row: int) -> NDArray[np.float64]:
        roots = self.profiles.roots
        cells = slice(roots.indptr[row], roots.indptr[row + 1])
        shares = np.zeros(roots.shape[1])
        shares[roots.indices[cells]] = roots.data[cells] ** 2
        return shares

    def papers(self, row: int) -> int | None:
        return len(self.authorship.papers_of(row)) if self.authorship else None

    def about(self, scores: NDArray[np.float64], why_none: str = "") -> AboutNode:
        node, total = node_at(self.profiles.nodes, self.row), int(np.count_nonzero(scores))
        if not self.shares(self.row).any():
            why_none = "{} takes no part in any topic."
        about = AboutNode(
            network=self.view.network.name,
            run=self.view.run,
            node=node,
            total_papers=self.papers(self.row),
            thin=self.papers(self.row) == 1,
            total=total,
            explanation=None if total else why_none.format(node["name"]),
        )
        if others := namesakes(self.view, self.typed, node):
            about["namesakes"] = others
        return about

    def peer(self, place: Place) -> Peer:
        common = np.minimum(self.shares(self.row), self.shares(place.row))
        return Peer(
            **node_at(self.profiles.nodes, place.row),
            score=place.score,
            tied=place.tied,
            thin=self.papers(place.row) == 1,
            total_papers=self.papers(place.row),
            topics=main_topics(self.view, common),
        )


def interests(view: View, node: str, limit: int = 20, offset: int = 0) -> Interests:
    subject = _subject(view, node)
    shares = subject.shares(subject.row)
    rows = [
        Interest(**view.topics[each.row], share=each.score, papers=[])  # type: ignore[typeddict-item]
        for each in page(shares, limit, offset)
    ]
    if authorship := subject.authorship:
        own = authorship.papers_of(subject.row)
        on_topic = authorship.paper_topics[own].toarray()
        for row in rows:
            best = page(on_topic[:, row["id"]], PAPERS_SHOWN)
            row["papers"] = [parts.title(authorship, own[each.row]) for each in best]
    return Interests(**subject.about(shares), interests=rows)


def similar(view: View, node: str, limit: int = 20, offset: int = 0) -> Similar:
    """Among equals, those with more papers come first."""
    subject = _subject(view, node)
    scores = similarities(subject.profiles.roots, subject.row)
    authorship = subject.authorship
    known = set(coauthors_of(authorship, subject.row).tolist()) if authorship else set()
    rows = [
        SimilarNode(**subject.peer(each), coauthor=each.row in known if authorship else None)
        for each in page(scores, limit, offset, authorship.paper_counts() if authorship else None)
    ]
    if view.network.attached:  # Its owner may have deleted some.
        present = {node["id"] for node in view.ask("described", ids=[row["id"] for row in rows])}
        rows = [row for row in rows if row["id"] in present]
    return Similar(**subject.about(scores, "Nobody shares a topic with {}."), similar=rows)


def collaborators(view: View, node: str, limit: int = 20, offset: int = 0) -> Collaborators:
    """Co-authors of the person's co-authors. The best scores 1."""
    view.confirm()
    authorship = parts.people_with_papers(view)
    subject = _subject(view, node)
    alike = similarities(subject.profiles.roots, subject.row)
    scores, coauthors, routes = prospects(authorship, subject.row, alike)
    rows = []
    for each in page(scores / (scores.max() or 1), limit, offset, authorship.paper_counts()):
        cells = slice(routes.indptr[each.row], routes.indptr[each.row + 1])
        mutual = coauthors[routes.indices[cells]]
        closest = page(routes.data[cells], _INTRODUCERS, preference=-mutual)
        rows.append(
            Collaborator(
                **subject.peer(each),
                similarity=float(rounded(alike[[each.row]])[0]),
                mutual_coauthors=len(mutual),
                introducers=[node_at(authorship.people, int(mutual[k.row])) for k in closest],
            )
        )
    why_none = "No co-author of {} could introduce anybody new with like interests."
    return Collaborators(**subject.about(scores, why_none), collaborators=rows)


def _subject(view: View, text: str) -> _Subject:
    view.confirm()
    profiles = parts.profiles(view)
    row = row_of(profiles.nodes, text)
    if row is None and (row := row_of(profiles.nodes, find_node(view, text)["id"])) is None:
        name = view.network.name
        raise NotFoundError(f"{text!r} came after the last analysis. Run `tap analyze -n {name}`.")
    of_people = snapshot.has_papers(view) and view.network.kind == "Person"
    return _Subject(view, profiles, parts.authorship(view) if of_people else None, row, text)
