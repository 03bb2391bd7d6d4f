"""Fit a topic model to a corpus."""

import threading
from collections.abc import Callable
from functools import partial

import numpy as np

from ..errors import InputError
from ..progress import Progress
from ..workers import default_count, threads
from . import gibbs, start
from .chain import Chain, Start
from .corpus import Corpus
from .fitted import Table, TopicModel
from .layout import Layout, lay_out
from .names import DEFAULT_MODEL, MODELS
from .plan import Plan, make_plan
from .summary import summarise

__all__ = ["DEFAULT_MODEL", "MODELS", "TopicModel", "fit"]

STAGE = "Learning topics"

_TOKENS_PER_THREAD = 20_000
_MOST_THREADS = 8  # Each has its own table of counts.


def fit(
    corpus: Corpus,
    model: str = DEFAULT_MODEL,
    topics: int | None = None,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> TopicModel:
    """Learn topics. The same corpus, seed and worker count give the same result.

    Without `topics`, their number follows the corpus, as the priors and the sweeps always do.
    """
    if model not in MODELS:
        raise InputError(f"There is no topic model {model!r}. Choose from {', '.join(MODELS)}.")
    if workers is not None and workers < 1:
        raise InputError(f"There must be at least 1 worker, not {workers}.")
    if seed < 0:
        raise InputError(f"The seed must be 0 or more, not {seed}.")
    plan = make_plan(corpus, model, topics)
    return follow(plan, corpus, model, seed, workers or default_count(), progress or Progress())


def follow(
    plan: Plan, corpus: Corpus, model: str, seed: int, workers: int, progress: Progress
) -> TopicModel:
    """`fit`, with the priors and the sweeps given."""
    layout = lay_out(corpus, model)
    if not len(layout.item):
        raise InputError(f"The model {model!r} needs papers that have both words and authors.")
    progress.start(STAGE, start.ROUNDS + plan.chains * plan.sweeps)
    advance = partial(progress.advance, STAGE)
    means = _sample(plan, corpus, layout, seed, min(workers, _MOST_THREADS), advance)
    fitted = summarise(corpus, model, layout, plan.priors, *means)
    progress.finish(STAGE)
    return fitted


def _sample(
    plan: Plan, corpus: Corpus, layout: Layout, seed: int, workers: int, advance: Callable[[], None]
) -> list[Table]:
    """The mean counts of the layout's rows, and of the papers.

    Whole chains run side by side, which needs no waiting. Only workers left over split a chain.
    """
    topics, papers = plan.priors.topics, len(corpus.venue)
    weights = Start.of(layout, papers, topics, *start.first_weights(corpus, topics, advance))
    teams = min(workers, plan.chains)
    team_size = min(workers // teams, len(layout.item) // _TOKENS_PER_THREAD + 1)
    # Sums of whole numbers are exact, so the order in which teams add to them does not matter.
    sums = np.zeros((layout.first_row[-1], topics)), np.zeros((papers, topics))
    adding, stopped = threading.Lock(), threading.Event()

    def run(team: int) -> None:
        with threads(team_size) as pool:
            chain = Chain(layout, plan.priors, pool)
            for number in range(team, plan.chains, teams):
                chain.start(weights, (seed, number))
                for sweep in range(1, plan.sweeps + 1):
                    if stopped.is_set():
                        return
                    chain.sweep()
                    if sweep in plan.samples():
                        with adding:
                            np.add(sums[0], chain.table[:, :topics], out=sums[0])
                            gibbs.count_papers(layout, chain.draws, sums[1])
                    advance()

    with threads(teams) as pool:
        try:
            list(pool.map(run, [(team,) for team in range(teams)]))
        finally:
            stopped.set()
    return [np.divide(each, plan.chains * len(plan.samples()), dtype=np.float32) for each in sums]
