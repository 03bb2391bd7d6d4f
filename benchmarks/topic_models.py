"""Daud's comparison of author topic models (his figures 3 and 4, and table 2), on paper titles.

python -m benchmarks topic_models ACL [--topics 20 60 150 300] [--plot FILE]
"""

import argparse
from pathlib import Path
from statistics import fmean

from tap_core.readers import read_papers
from tap_core.topics.evaluation import Measures, evaluate
from tap_core.topics.plot import plot

from .topics import plain_corpus

MODELS = ("at", "gat", "iat", "ciat", "lda")
RANKINGS = [f"{items}_at_{k}" for items in ("words", "authors") for k in (2, 5, 10)]


def print_tables(rows: list[Measures], frequencies: Measures) -> None:
    print("| Model | Topics | Perplexity | Entropy, training | Entropy, held out | Coherence |")
    print("| --- |" + " ---: |" * 5)
    for row in frequencies, *rows:
        print(
            f"| {'Frequencies' if row is frequencies else row['model'].upper()} | {row['topics']} "
            f"| {row['perplexity']:,.0f} | {row['train_entropy']:.2f} | {row['test_entropy']:.2f} "
            f"| {row['coherence']:.3f} |"
        )
    print("\n| Model | Words, k = 2 | 5 | 10 | Authors, k = 2 | 5 | 10 |")
    print("| --- |" + " ---: |" * 6)
    groups = {"Frequencies": [frequencies]}
    for row in rows:
        groups.setdefault(row["model"].upper(), []).append(row)
    for name, group in groups.items():
        means = (f"{fmean(row[key] for row in group):.3f}" for key in RANKINGS)
        print(f"| {name} | {' | '.join(means)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=Path)
    parser.add_argument("--topics", type=int, nargs="+", default=[20, 60, 150, 300])
    parser.add_argument("--plot", type=Path, default=Path("topic-evaluation.svg"))
    arguments = parser.parse_args()
    corpus = plain_corpus(read_papers([arguments.papers])[0], abstracts=False)
    # A fixed worker count, so that the figures are the same on any machine.
    rows = evaluate(corpus, MODELS, arguments.topics, workers=2)
    print_tables(rows, *evaluate(corpus, ["at"], [1], workers=2))
    plot(rows, arguments.plot)
