"""How well people are found: python -m benchmarks experts DATA [PART...]

DATA holds corpora/{vis,acl}.jsonl.gz and experts/, with papers-to-2008.jsonl.gz, lists/ and
reviewer-ratings.tar.gz. If TAP_HOME is set, its networks ml, vis and acl are used where they exist.
"""

import argparse
import json
import os
import tempfile
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import igraph
import numpy as np
import polars as pl

from tap_core.pagerank import RESTART, tpri
from tap_core.readers.name_lists import read_expert_lists
from tap_server.answers import snapshot
from tap_server.answers.expert_measures import evaluate_experts
from tap_server.answers.reviewers import reviewers
from tap_server.store import bulk, graph, networks, open_store
from tap_server.store.view import View

from . import reviewer_ratings
from .timing import own_database, seconds, side_by_side, tap

FILES = {
    "ml": "experts/papers-to-2008.jsonl.gz",
    "vis": "corpora/vis.jsonl.gz",
    "acl": "corpora/acl.jsonl.gz",
}
VIS_SUBJECTS = """volume rendering, flow visualization, graph drawing, treemaps, isosurface,
    parallel coordinates, uncertainty, text, time series, tensor fields, topology,
    dimensionality reduction, color, perception, machine learning, social media, molecular,
    medical imaging, virtual reality, storytelling, clustering, mesh simplification, terrain,
    user study, visual analytics, animation, provenance, trajectories, ray tracing"""


def analyzed(name: str, file: Path) -> View:
    if not networks.find(open_store(), name):
        tap("analyze", file, "-n", name)
    return View(open_store(), name)


def show_measures(view: View, known: dict[str, list[str]]) -> None:
    answer = evaluate_experts(view, known)
    print(f"  {len(known)} queries: P@5, P@10, P@20, R-precision, MAP; each query's AP")
    for k, row in enumerate(answer["measures"]):
        method, *means = row.values()
        each = [query["measures"][k]["map"] for query in answer["queries"]]
        print(f"  {method:<9}", np.round(means, 3), np.round(each, 2) if len(each) < 10 else "")


def lists(data: Path) -> None:
    show_measures(analyzed("ml", data / FILES["ml"]), read_expert_lists(data / "experts/lists", []))


def cited(data: Path) -> None:
    """A subject's experts are the 20 people whom others' papers that name it cite most."""
    view = analyzed("vis", data / FILES["vis"])
    papers = snapshot.bibliography(view)
    text = papers.papers.select(
        pl.concat_str("title", "abstract", separator=" ", ignore_nulls=True)
    )
    cites = papers.cites.tocoo()
    by_others = papers.wrote[cites.row].multiply(papers.wrote[cites.col]).sum(axis=1) == 0
    known = {}
    for subject in map(str.strip, VIS_SUBJECTS.split(",")):
        naming = text.to_series().str.contains(rf"(?i)\b{subject.rstrip('s')}").to_numpy()
        counts = np.bincount(cites.col[naming[cites.row] & by_others], minlength=len(text))
        most = np.argsort(-(counts @ papers.wrote), kind="stable")[:20]
        known[subject] = papers.people["id"].gather(most).to_list()
    show_measures(view, known)


def ratings(data: Path) -> None:
    for newest in (None, 20):
        given = reviewer_ratings.read(data / "experts/reviewer-ratings.tar.gz", newest)
        records = (
            each | {"author_ids": each["authors"], "authors": [f"R {id}" for id in each["authors"]]}
            for each in given.papers
        )
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "papers.jsonl")
            file.write_text("".join(f"{json.dumps(each)}\n" for each in records))
            view = analyzed("experts_ratings", file)

        def score(rater: str, paper: reviewer_ratings.Paper, view: View = view) -> float:
            found = reviewers(view, paper["title"], paper["abstract"], pool=[rater])
            assert not found["flagged"]
            return sum(each["score"] for each in found["reviewers"])

        print(f"  {newest or 'all'} papers a rater: {reviewer_ratings.loss(given, score):.3f}")
        tap("drop", "experts_ratings")


def walks(data: Path) -> None:
    """igraph is given each topic's graph ready-made, on the topic's own nodes."""
    view = analyzed("acl", data / FILES["acl"])
    handles = graph.network_nodes(view.store, view.network)["handle"]
    arcs = bulk.read_influences(view, handles)
    importance = bulk.read_importance(view, handles)
    topics = []
    for topic, restart in enumerate(importance.T.toarray()):
        members, on = np.flatnonzero(restart), arcs.topic == topic
        ends = np.searchsorted(members, np.stack([arcs.follower[on], arcs.influencer[on]], axis=1))
        made = igraph.Graph(len(members), ends.tolist(), directed=True)
        topics.append((members, made, restart[members].tolist(), arcs.mu[on].tolist()))

    def by_igraph() -> list[list[float]]:
        return [
            made.personalized_pagerank(damping=1 - RESTART, reset=restart, weights=mu)
            for _, made, restart, mu in topics
        ]

    ranks = zip(tpri(arcs, importance).toarray(), topics, by_igraph(), strict=True)
    gap = max(np.abs(ours[topic[0]] - theirs).max() for ours, topic, theirs in ranks)
    print(f"  {len(topics)} topics, {len(arcs.mu):,} influences; largest difference {gap:.0e}")
    contenders = {
        "igraph, once a topic": by_igraph,
        "tpri": partial(tpri, arcs, importance),
        "tpri, one thread": partial(tpri, arcs, importance, 1),
    }
    side_by_side({name: partial(seconds, each) for name, each in contenders.items()}, 5)


def main() -> None:
    parts = {each.__name__: each for each in (lists, cited, ratings, walks)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    asked = parser.parse_args()
    with nullcontext() if "TAP_HOME" in os.environ else own_database():
        for name in asked.parts:
            print(name, flush=True)
            parts[name](asked.data)
