"""Fit a topic model to a corpus."""

from functools import partial

from ..errors import InputError
from ..progress import Progress
from ..workers import default_count, threads
from . import gibbs, start
from .chain import Chain
from .corpus import Corpus
from .fitted import TopicModel
from .layout import VENUES, WORDS, lay_out
from .names import DEFAULT_MODEL, MODELS
from .plan import Plan, make_plan
from .summary import summarise

__all__ = ["DEFAULT_MODEL", "MODELS", "TopicModel", "fit"]

STAGE = "Learning topics"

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
    topics, papers = plan.priors.topics, len(corpus.venue)

    with threads(min(workers, _MOST_THREADS, len(layout.item) // _TOKENS_PER_THREAD + 1)) as pool:
        chain = Chain(layout, plan.priors, seed, pool)
        by_paper, by_item = chain.zeros(papers), chain.zeros(layout.first_row[VENUES])
        by_item[:, :topics] = 1
        weights = start.first_weights(corpus, topics, advance)
        by_paper[:, :topics], by_item[layout.rows(WORDS), :topics] = weights

        of_rows, of_papers = chain.zeros(len(chain.table)), chain.zeros(papers)
        for _ in range(plan.chains):
            chain.start(by_paper, by_item)
            for sweep in range(1, plan.sweeps + 1):
                chain.sweep()
                if sweep in plan.samples():
                    of_rows += chain.table
                    gibbs.count_papers(layout, chain.draws, of_papers)
                advance()

    for sums in of_rows, of_papers:
        sums /= plan.chains * len(plan.samples())
    fitted = summarise(corpus, model, layout, plan.priors, of_rows, of_papers)
    progress.finish(STAGE)
    return fitted
