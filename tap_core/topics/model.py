"""Fit a topic model to a corpus."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..errors import InputError
from ..progress import Progress
from ..workers import default_count, threads
from . import gibbs
from .chain import Chain
from .corpus import Corpus
from .fitted import Table, TopicModel, proportions
from .layout import PEOPLE, WORDS, Layout, lay_out, tally
from .names import DEFAULT_MODEL, MODELS
from .plan import Plan, make_plan
from .start import first_weights

__all__ = ["DEFAULT_MODEL", "MODELS", "TopicModel", "fit"]

STAGE = "Learning topics"

LEAST_SHARE = 0.02
"""A smaller share is dropped, unless it is the largest or comes to half a paper."""

_TOKENS_PER_THREAD = 20_000
_MOST_THREADS = 8  # Each has its own table of counts, and replays the others' draws into it.


def fit(
    corpus: Corpus,
    model: str = DEFAULT_MODEL,
    topics: int | None = None,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> TopicModel:
    """Learn topics. The same corpus, seed and worker count give the same result."""
    if model not in MODELS:
        raise InputError(f"There is no topic model {model!r}. Choose from {', '.join(MODELS)}.")
    if not len(corpus.words.items):
        raise InputError("The papers have no usable words, so there are no topics to learn.")
    layout = lay_out(corpus, model)
    if not len(layout.item):
        raise InputError(
            f"The model {model!r} needs papers with both words and authors. Try 'lda'."
        )
    plan = make_plan(corpus, layout, topics)
    progress = progress or Progress()
    progress.start(STAGE, plan.chains * plan.sweeps)
    counts = sample(corpus, layout, plan, seed, workers or default_count(), progress)
    fitted = summarise(corpus, model, layout, plan, *counts)
    progress.finish(STAGE)
    return fitted


def sample(
    corpus: Corpus, layout: Layout, plan: Plan, seed: int, workers: int, progress: Progress
) -> tuple[Table, Table]:
    """The mean counts of the layout's rows and of the papers."""
    count = min(workers, _MOST_THREADS, len(layout.item) // _TOKENS_PER_THREAD + 1)
    topics, samples = plan.priors.topics, 0
    with threads(count) as pool:
        chain = Chain(layout, plan.priors, seed, pool)
        start, sums = (
            [chain.zeros(n) for n in (len(corpus.venue), len(chain.table))] for _ in "ab"
        )
        for weights in start:
            weights[:, :topics] = 1
        start[0][:, :topics], start[1][layout.rows(WORDS), :topics] = first_weights(corpus, topics)
        for _ in range(plan.chains):
            chain.start(*start)
            for sweep in range(1, plan.sweeps + 1):
                chain.sweep()
                if plan.keeps(sweep):
                    gibbs.count_papers(layout, chain.draws, sums[0])
                    sums[1] += chain.table
                    samples += 1
                progress.advance(STAGE)
    return sums[1][:, :topics] / samples, sums[0][:, :topics] / samples


def summarise(
    corpus: Corpus, model: str, layout: Layout, plan: Plan, of_rows: Table, of_papers: Table
) -> TopicModel:
    topics, alpha, beta = plan.priors
    order = np.argsort(-of_rows[layout.rows(WORDS)].sum(axis=0), kind="stable")
    of_rows, of_papers = of_rows[:, order], of_papers[:, order]
    worded = np.diff(corpus.words.start) > 0
    wrote = tally(corpus.authors, corpus.people)
    written = sparse.csr_array(wrote[worded].T)
    papers = np.diff(written.indptr).astype(np.int64)

    if model == "lda":
        of_people = written @ proportions(of_papers[worded]).astype(np.float32)
        smoothed = written @ proportions(of_papers[worded] + alpha).astype(np.float32)
        smoothed[papers == 0] = 1 / topics
    else:
        of_people = _pool_twins(of_rows[layout.rows(PEOPLE)], written)
        smoothed = of_people + (beta if model in ("iat", "ciat") else alpha)
    # Someone who was given no token at all, as one of 3,000 authors may be, has their papers' topics.
    idle = ~of_people.any(axis=1)
    of_people[idle] = written[idle] @ of_papers[worded]
    of_people[papers == 0] = 0
    person_topics = _clear_shares(of_people, papers)
    of_papers[~worded] = (wrote[~worded] @ person_topics).toarray()

    return TopicModel(
        model,
        corpus.vocabulary,
        float(alpha),
        float(beta),
        word_counts=np.round(of_rows[layout.rows(WORDS)] * 64) / 64,  # Round numbers pack well.
        person_counts=smoothed,
        person_topics=person_topics,
        paper_topics=_clear_shares(of_papers, np.ones(len(of_papers), np.int64)),
        paper_counts=papers,
    )


def _pool_twins(counts: Table, written: "sparse.csr_array[np.float32]") -> Table:
    """Average over people with the same papers: only sampling noise can tell them apart."""
    marks = np.random.default_rng(0).integers(2**64, size=written.shape[1], dtype=np.uint64)
    _, kin, size = np.unique(
        written.astype(np.uint64) @ marks, return_inverse=True, return_counts=True
    )
    mean = sparse.csr_array((1 / size[kin], (kin, np.arange(len(kin)))), (len(size), len(kin)))
    return (mean.astype(np.float32) @ counts)[kin]


def _clear_shares(counts: Table, papers: NDArray[np.int64]) -> "sparse.csr_array[np.float64]":
    least = np.minimum(LEAST_SHARE, 0.5 / np.maximum(papers, 1)) * counts.sum(axis=1)
    kept = counts >= np.minimum(least, counts.max(axis=1))[:, None]
    return sparse.csr_array(proportions(counts * kept))
