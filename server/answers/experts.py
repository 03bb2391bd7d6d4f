"""Experts on a subject."""

import numpy as np
from numpy.typing import NDArray

from tap_core.search.authorship import Authorship
from tap_core.search.experts import find_experts, topics_of
from tap_core.search.names import DEFAULT_METHOD, Method
from tap_core.search.scores import Place, Scores, page

from ..store.view import View
from . import search_parts as parts
from .finding_shapes import Expert, Experts
from .shapes import Share

PAPERS_SHOWN = 3
_TOPICS_SHOWN = 3
_LEAST_SHARE = 0.05


def experts(
    view: View, text: str, method: Method = DEFAULT_METHOD, limit: int = 20, offset: int = 0
) -> Experts:
    view.confirm()
    authorship, index, standing = parts.for_experts(view)
    scores = find_experts(authorship, index, standing, text, method)
    return Experts(
        network=view.network.name,
        run=view.run,
        query=text,
        method=method,
        unknown_words=scores.unknown,
        topics=main_topics(view, topics_of(authorship, scores.papers)),
        total=int(np.count_nonzero(scores.people)),
        experts=[expert(authorship, scores, each) for each in page(scores.people, limit, offset)],
    )


def expert(authorship: Authorship, scores: Scores, place: Place) -> Expert:
    """A ranked person, with the papers that earned the rank."""
    own = authorship.papers_of(place.row)
    matching = own[scores.matching[own]]
    shown = matching if len(matching) else own[scores.papers[own] > 0]
    best = shown[np.argsort(-scores.papers[shown], kind="stable")[:PAPERS_SHOWN]]
    id, name, *_ = authorship.people.row(place.row)
    return Expert(
        id=id,
        name=name,
        score=place.score,
        tied=place.tied,
        thin=len(matching) < 2,
        matching_papers=len(matching),
        total_papers=len(own),
        papers=[parts.title(authorship, paper) for paper in best],
    )


def main_topics(view: View, shares: NDArray[np.float64]) -> list[Share]:
    """The largest few, and the first however small."""
    places = page(shares, _TOPICS_SHOWN)
    return [
        Share(id=each.row, label=view.topics[each.row]["label"], share=each.score)
        for each in places
        if each.score >= min(_LEAST_SHARE, places[0].score)
    ]
