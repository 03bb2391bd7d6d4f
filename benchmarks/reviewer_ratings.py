"""Researchers' ratings of their own expertise for papers (Stelmakh, Wieting, Neubig and Shah)."""

import csv
import json
import tarfile
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

Paper = dict[str, Any]


class Ratings(NamedTuple):
    papers: list[Paper]
    """What the raters wrote. `authors` holds only raters."""
    rated: dict[str, list[tuple[Paper, float]]]


def read(archive: Path, newest: int | None = None) -> Ratings:
    """With `newest`, each rater is known by only that many papers, as in the published figures."""
    with tarfile.open(archive) as tar:
        files = {each.name: file.read() for each in tar if (file := tar.extractfile(each))}

    def paper(id: str) -> Paper:
        found = json.loads(files[f"data/papers/{id}.json"])
        texts = {key: found[key] or "" for key in ("title", "abstract")}
        return {"id": id, "year": found["year"], "authors": [], **texts}

    ratings, papers = {}, {}
    for row in csv.DictReader(files["data/evaluations.csv"].decode().splitlines(), delimiter="\t"):
        rater = row["ParticipantID"]
        profile = json.loads(files[f"data/participants/{rater}.json"])["papers"]
        written = [paper(id) for id in dict.fromkeys(each["paperId"] for each in profile)]
        for each in sorted(written, key=lambda each: -(each["year"] or 0))[:newest]:
            papers.setdefault(each["id"], each)["authors"].append(rater)
        ratings[rater] = [
            (paper(row[f"Paper{k}"]), float(row[f"Expertise{k}"]))
            for k in range(1, 11)
            if row[f"Paper{k}"]
        ]
    return Ratings([papers[id] for id in sorted(papers)], ratings)


def loss(ratings: Ratings, score: Callable[[str, Paper], float]) -> float:
    """Weighted Kendall: a pair of one rater's papers in the wrong order costs the gap between their
    ratings, and a tie half of it. 0 is perfect, and 0.5 is chance."""
    cost = worst = 0.0
    for rater, rated in ratings.rated.items():
        scored = [(rating, score(rater, paper)) for paper, rating in rated]
        for (rating, found), (other_rating, other) in combinations(scored, 2):
            gap = rating - other_rating
            worst += abs(gap)
            cost += abs(gap) * (0.5 if found == other else gap * (found - other) < 0)
    return cost / worst
