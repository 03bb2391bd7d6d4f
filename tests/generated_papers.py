"""A made-up bibliography with three plain subjects, each with a group led by one person."""

import json

import numpy as np

SUBJECTS = {
    "garden": "tulip compost seedling orchard pruning greenhouse mulch pollen",
    "harbour": "anchor tide ferry lighthouse cargo buoy keel pier",
    "kitchen": "oven pastry saucepan yeast whisk broth ladle saffron",
}


def generated_papers(count=150, seed=0):
    rng = np.random.default_rng(seed)
    papers = []
    for k in range(count):
        subject = list(SUBJECTS)[k % 3]
        words = SUBJECTS[subject].split()
        members = [f"{subject} member {m}" for m in rng.choice(8, 2, replace=False)]
        papers.append(
            {
                "id": f"p{k:03}",
                "title": " and ".join(rng.choice(words, 3, replace=False)),
                "abstract": " of ".join(rng.choice(words, 6)),
                "authors": [f"{subject} head"] * (k % 4 > 0) + members,
                "year": 2000 + k // 10,
                "keywords": [subject],
                "references": [f"p{k % 3:03}"] * (k > 2),
            }
        )
    return papers


def json_lines(papers):
    return "".join(f"{json.dumps(paper)}\n" for paper in papers)
