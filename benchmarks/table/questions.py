"""The features that only read."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tap_core.progress import Progress
from tap_server.answers import (
    catalogue,
    duplicates,
    lookup,
    neighbours,
    peers,
    periods,
    standings,
    topics,
)
from tap_server.answers.cypher import cypher
from tap_server.answers.evidence import evidence
from tap_server.answers.experts import experts
from tap_server.answers.export import export
from tap_server.answers.jobs import list_jobs
from tap_server.answers.paths import paths
from tap_server.answers.prediction import evaluate_influence
from tap_server.answers.reviewers import reviewers
from tap_server.answers.snapshot import has_papers
from tap_server.answers.text import classify
from tap_server.answers.topic_map import topic_map
from tap_server.store import open_store
from tap_server.store.view import View, read

from .cases import Case
from .feature import Feature

_QUERY = "MATCH (a:TapNetwork) RETURN a.name"


def _asking(
    name: str, answer: Callable[[View, Case], object], *faces: str | None, **about: Any
) -> Feature:
    def library(case: Case) -> object:
        return read(open_store(), case.network, lambda view: answer(view, case))

    command, http, page = (*faces, None, None, None)[:3]
    return Feature(name, library, command and f"{command} -n {{network}}", http, page, **about)


def _export(view: View, format: Any) -> None:
    with tempfile.TemporaryFile() as spool:
        export(view, spool, format=format)


def _has_people(view: View) -> bool:
    return view.network.kind == "Person"


def _has_words(view: View) -> bool:
    return has_papers(view) and bool(view.topics[0]["words"])


def _has_topics(view: View) -> bool:
    return len(view.topics) > 1


_QUESTIONS = [
    Feature(
        "networks", lambda _: catalogue.list_networks(open_store()), "networks", "GET /networks"
    ),
    Feature("jobs", lambda _: list_jobs(open_store(), None, 20), "jobs", "GET /jobs"),
    _asking("topics", lambda view, _: topics.topics(view), "topics", "GET topics", ""),
    _asking("map", lambda view, _: topic_map(view), None, "GET map"),
    _asking(
        "leaders",
        lambda view, case: topics.leaders(view, case.topic, 20),
        "leaders -t {topic}",
        "GET topics/{topic}/leaders",
    ),
    _asking(
        "leaders, far down",
        lambda view, case: topics.leaders(view, case.topic, 20, 2000),
        "leaders -t {topic} --offset 2000",
        "GET topics/{topic}/leaders?offset=2000",
    ),
    _asking(
        "graph",
        lambda view, case: topics.graph(view, case.topic, 150),
        None,
        "GET topics/{topic}/graph",
        "topic={topic}",
    ),
    _asking(
        "search", lambda view, case: lookup.search(view, case.name, 20), None, "GET nodes?q={name}"
    ),
    _asking(
        "influencers",
        lambda view, case: neighbours.influencers(view, case.node, case.topic, 20),
        "influencers {node} -t {topic}",
        "GET influencers?node={node}&topic={topic}",
        "node={node}&topic={topic}",
    ),
    _asking(
        "influencers, all topics",
        lambda view, case: neighbours.influencers(view, case.node, None, 20),
        None,
        "GET influencers?node={node}",
    ),
    _asking(
        "followers",
        lambda view, case: neighbours.followers(view, case.node, case.topic, 20),
        "followers {node} -t {topic}",
        "GET followers?node={node}&topic={topic}",
    ),
    _asking(
        "followers, all topics",
        lambda view, case: neighbours.followers(view, case.node, None, 20),
        None,
        "GET followers?node={node}",
    ),
    _asking(
        "evidence",
        lambda view, case: evidence(view, case.influencer, case.follower, case.topic, 20),
        "evidence {influencer} {follower} -t {topic}",
        "GET evidence?influencer={influencer}&follower={follower}&topic={topic}",
        "node={node}&influencer={influencer}&follower={follower}&on={topic}",
    ),
    _asking(
        "influencers, evidence",
        lambda view, case: neighbours.influencers(view, case.node, case.topic, 20, evidence=True),
        None,
        "GET influencers?node={node}&topic={topic}&evidence=true",
    ),
    _asking(
        "subgraph",
        lambda view, case: standings.subgraph(view, case.node, case.topic, 2, 50),
        "subgraph {node} -t {topic}",
        "GET subgraph?node={node}&topic={topic}",
    ),
    _asking(
        "compare",
        lambda view, case: standings.compare(view, case.node, [], 5),
        "compare {node}",
        "GET compare?node={node}",
        "node={node}&view=compare",
    ),
    _asking(
        "path",
        lambda view, case: paths(view, case.node, case.far, None, 3),
        "path {node} {far}",
        "GET paths?from={node}&to={far}",
        "view=paths&start={node}&end={far}",
    ),
    _asking(
        "path, one topic",
        lambda view, case: paths(view, case.node, case.leader, case.topic, 3),
        None,
        "GET paths?from={node}&to={leader}&topic={topic}",
        one_topic=True,
    ),
    _asking(
        "leaders, representative",
        lambda view, case: topics.leaders(view, case.topic, 20, by="representative"),
        None,
        "GET topics/{topic}/leaders?by=representative",
        one_topic=True,
    ),
    _asking(
        "leaders, a period",
        lambda view, case: topics.leaders(view, case.topic, 20, years=f"{case.year}-"),
        "leaders -t {topic} --years {year}-",
        "GET topics/{topic}/leaders?years={year}-",
        "topic={topic}&years={year}-",
        fits=periods.span,
        one_topic=True,
    ),
    _asking(
        "timeline",
        lambda view, case: standings.timeline(view, case.node, case.topic, 5, 3),
        "timeline {node} -t {topic}",
        "GET timeline?node={node}&topic={topic}",
        "node={node}&topic={topic}&view=timeline",
        fits=periods.span,
        one_topic=True,
    ),
    _asking(
        "experts",
        lambda view, case: experts(view, case.words),
        "experts {words}",
        "GET experts?q={words}",
        "view=experts&q={words}",
        fits=_has_words,
    ),
    _asking(
        "reviewers",
        lambda view, case: reviewers(view, case.words, submitters=[case.name]),
        "reviewers --title {words} --submitter {name}",
        "POST reviewers?title={words}&submitters={name}",
        "view=reviewers#title={words}&submitters={name}",
        fits=lambda view: _has_people(view) and _has_words(view),
    ),
    _asking(
        "classify",
        lambda view, case: classify(view, case.words, 5),
        "classify {words}",
        "POST classify?text={words}",
        fits=_has_words,
    ),
    _asking(
        "interests",
        lambda view, case: peers.interests(view, case.node),
        "interests {node}",
        "GET interests?node={node}",
        fits=_has_topics,
    ),
    _asking(
        "similar",
        lambda view, case: peers.similar(view, case.node),
        "similar {node}",
        "GET similar?node={node}",
        "node={node}&view=peers",
        fits=_has_topics,
    ),
    _asking(
        "collaborators",
        lambda view, case: peers.collaborators(view, case.node),
        "collaborators {node}",
        "GET collaborators?node={node}",
        fits=_has_people,
    ),
    Feature(
        "cypher",
        lambda _: cypher(open_store(), _QUERY, {}),
        f"cypher '{_QUERY}'",
        f"POST /cypher?query={_QUERY}",
    ),
    _asking(
        "duplicates",
        lambda view, case: duplicates.find(view.store, case.network),
        "duplicates",
        "GET duplicates",
        fits=has_papers,
        whole=True,
        once=True,
    ),
    *(
        _asking(
            f"export, {format}",
            lambda view, _, format=format: _export(view, format),
            f"export -o {{folder}}/export.{format}",
            f"GET export?format={format}",
            whole=True,
            once=True,
        )
        for format in ("csv", "graphml")
    ),
    Feature(
        "evaluate, topics",
        command="evaluate topics --models lda --topics 10 --plot {folder}/plot.svg -n {network}",
        fits=_has_words,
        whole=True,
        once=True,
    ),
    _asking(
        "evaluate, influence",
        lambda view, case: evaluate_influence(view, case.year, None, None, Progress()),
        fits=lambda view: _has_people(view) and periods.span(view),
        whole=True,
        once=True,
    ),
]

_ALSO_OF_HUBS = {"influencers", "followers", "followers, all topics", "evidence", "subgraph"}

QUESTIONS = _QUESTIONS + [
    # A command would only add its start to the library's time.
    replace(
        each, name=f"{each.name}, a hub", command=None, hub=True, whole="followers" in each.name
    )
    for each in _QUESTIONS
    if each.name in _ALSO_OF_HUBS
]
