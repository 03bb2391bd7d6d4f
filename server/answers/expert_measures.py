"""Every way of ranking experts, measured on a user's own lists."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from tap_core.errors import InputError
from tap_core.search.evaluation import Measures, match_list, mean, measure
from tap_core.search.experts import find_experts
from tap_core.search.names import METHODS, Method

from ..store.view import View
from . import search_parts as parts
from .shapes import Published


class MethodMeasures(Measures):
    method: Method


class Judged(TypedDict):
    """`experts` are in the network, and `absent` are not. It takes one to have `measures`."""

    query: str
    experts: int
    absent: list[str]
    known_words: bool
    measures: list[MethodMeasures]


class ExpertMeasures(Published):
    """`measures`: the means over the queries that have any."""

    measures: list[MethodMeasures]
    queries: list[Judged]


def evaluate_experts(view: View, lists: Mapping[str, Sequence[str]]) -> ExpertMeasures:
    view.confirm()
    queries = [_judge(view, query, names) for query, names in lists.items()]
    if not (measured := [each["measures"] for each in queries if each["measures"]]):
        raise InputError(f"Nobody on these lists has a paper in {view.network.name}.")
    means = [
        MethodMeasures(method=method, **mean(rows))
        for method, rows in zip(METHODS, zip(*measured, strict=True), strict=True)
    ]
    return ExpertMeasures(network=view.network.name, run=view.run, measures=means, queries=queries)


def _judge(view: View, query: str, names: Sequence[str]) -> Judged:
    authorship, index, standing = parts.for_experts(view)
    experts, absent = match_list(parts.names(view).people, names)
    judged = Judged(query=query, experts=len(experts), absent=absent, known_words=True, measures=[])
    for method in METHODS if experts else ():
        try:
            scores = find_experts(authorship, index, standing, query, method).people
        except InputError:  # Nobody is found, and that counts against every method.
            scores, judged["known_words"] = standing.pri * 0, False
        judged["measures"].append(MethodMeasures(method=method, **measure(scores, experts)))
    return judged
