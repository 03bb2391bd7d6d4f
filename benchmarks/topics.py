"""Topic models against tomotopy and gensim, and against themselves under another seed.

python -m benchmarks topics speed ACL [--abstracts] [--topics 20 150 300]
python -m benchmarks topics perplexity ACL
python -m benchmarks topics gensim ACL --alpha 0.1 --eta 0.02 [--seconds 100]
python -m benchmarks topics defaults PAPERS [--models at lda]
"""

import argparse
import resource
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

import tap_core
from tap_core.bibliography import Bibliography, favour_seniors
from tap_core.progress import Progress
from tap_core.readers.papers import read_papers
from tap_core.text.stop_words import GRAMMAR
from tap_core.topics.chain import Chain, Start
from tap_core.topics.corpus import Corpus, Ragged
from tap_core.topics.evaluation import hold_out, perplexity
from tap_core.topics.fitted import TopicModel, proportions
from tap_core.topics.layout import lay_out, tally
from tap_core.topics.model import DEFAULT_MODEL, fit, follow
from tap_core.topics.plan import make_plan
from tap_core.topics.text import corpus_of
from tap_core.workers import threads

from .timing import seconds, side_by_side

TOPICS = 150


def plain_corpus(bibliography: Bibliography, abstracts: bool) -> Corpus:
    """As in Daud's paper: single words, no stop words, and nothing seen fewer than three times."""
    text = pl.concat_str("title", *["abstract"] * abstracts, separator=" ", ignore_nulls=True)
    words = text.str.to_lowercase().str.extract_all("[a-z]{2,}")
    papers = bibliography.papers.select(
        "authors", words=words.list.filter(~pl.element().is_in(GRAMMAR.split()))
    )
    for column in papers.columns:
        items = papers[column].explode().drop_nulls().value_counts().filter(pl.col("count") >= 3)
        common = pl.element().is_in(items[column].implode())
        papers = papers.with_columns(pl.col(column).list.filter(common))
    papers = papers.filter(pl.all_horizontal(pl.all().list.len() > 0))

    def numbered(lists: pl.Series) -> Ragged:
        start = np.concatenate([[0], lists.list.len().cum_sum()], dtype=np.int64)
        return Ragged(start, lists.explode().rank("dense").to_numpy().astype(np.int32) - 1)

    vocabulary = papers["words"].explode().unique().sort().to_list()
    authors = numbered(papers["authors"])
    venue = np.full(len(papers), -1, np.int32)
    return described(
        Corpus(vocabulary, numbered(papers["words"]), authors, authors.items.max() + 1, venue)
    )


def described(corpus: Corpus) -> Corpus:
    print(
        f"{len(corpus.venue):,} papers, {len(corpus.words.items):,} tokens, "
        f"{len(corpus.vocabulary):,} words, {corpus.people:,} authors"
    )
    return corpus


def lists_of(ragged: Ragged) -> list[list[int]]:
    return [each.tolist() for each in np.split(ragged.items, ragged.start[1:-1])]


def speed(corpus: Corpus, topics: int) -> None:
    """Sweeps of one chain of each sampler, from a random start and with the same priors."""
    import tomotopy

    layout = lay_out(corpus, "at")
    priors, tokens = make_plan(corpus, "at", topics).priors, len(layout.item)
    sweeps = max(2, round(6e6 / tokens))
    for count in 1, 2:
        peer = tomotopy.LDAModel(
            k=topics, alpha=float(priors.alpha), eta=float(priors.beta), seed=0
        )
        peer.optim_interval = 0
        for words in lists_of(corpus.words):
            peer.add_doc([corpus.vocabulary[word] for word in words])
        with threads(count) as pool:
            chain = Chain(layout, priors, pool)
            chain.start(Start.of(layout, len(corpus.venue), topics), seed=0)
            runs = {
                "AT": lambda chain=chain: [chain.sweep() for _ in range(sweeps)],
                "tomotopy LDA": partial(peer.train, sweeps, workers=count),
            }
            print(f"{topics} topics, {count} threads, {sweeps} sweeps")
            for run in runs.values():
                run()
            times = side_by_side({name: partial(seconds, run) for name, run in runs.items()}, 3)
        ours, theirs = (sweeps * tokens / taken / 1e6 for taken in times)
        print(f"  {ours:.1f}M against {theirs:.1f}M tokens a second: {ours / theirs:.2f}x")


def our_perplexity(train: Corpus, test: Corpus) -> None:
    """Whole fits on one thread, in CPU seconds: ever longer chains, and then the default."""
    frequency = np.bincount(train.words.items) / len(train.words.items)
    print(f"Word frequencies alone: {np.exp(-np.log(frequency[test.words.items]).mean()):.0f}")

    def short(sweeps: int) -> TopicModel:
        plan = make_plan(train, "at", TOPICS)._replace(chains=1, sweeps=sweeps)
        return follow(plan, train, "at", 0, 1, Progress())

    short(1)
    fits = {f"{sweeps} sweeps": partial(short, sweeps) for sweeps in (20, 30, 40, 60)}
    for name, run in (fits | {"default": partial(fit, train, "at", TOPICS, workers=1)}).items():
        started, model = time.process_time(), run()
        print(f"  {name:<12}{time.process_time() - started:6.1f} s{perplexity(model, test):8.0f}")


def gensim_perplexity(train: Corpus, test: Corpus, alpha: float, eta: float, limit: float) -> None:
    """The same quantity after every fifth update. Scoring is left out of the time."""
    from gensim.matutils import Sparse2Corpus
    from gensim.models import AuthorTopicModel

    bags = list(Sparse2Corpus(tally(train.words, len(train.vocabulary)).astype(int), False))
    authors = dict(enumerate(lists_of(train.authors)))
    wrote = sparse.csr_array(tally(train.authors, train.people).T)
    papers = {
        a: each for a, each in enumerate(lists_of(Ragged(wrote.indptr, wrote.indices))) if each
    }
    ours = fit(train, "at", 1, workers=1)
    scores, updates, resumed = [(np.inf, 0.0)], 0, time.process_time()

    class Watched(AuthorTopicModel):
        def do_mstep(self, *arguments: object) -> None:
            nonlocal updates, resumed
            super().do_mstep(*arguments)
            if (updates := updates + 1) % 5:
                return
            taken = scores[-1][1] + time.process_time() - resumed
            people = np.ones((train.people, TOPICS))
            people[list(papers)] = self.state.gamma[[self.author2id[a] for a in papers]]
            words = self.state.get_lambda().T
            model = replace(ours, beta=0, word_counts=words, person_counts=proportions(people))
            scores.append((perplexity(model, test), taken))
            print(f"  {taken:6.1f} s{scores[-1][0]:8.0f}", flush=True)
            if taken > limit:
                raise TimeoutError
            resumed = time.process_time()

    with suppress(TimeoutError):
        Watched(
            bags,
            TOPICS,
            dict(enumerate(train.vocabulary)),
            papers,
            authors,
            passes=1000,
            alpha=alpha,
            eta=eta,
            eval_every=0,
            random_state=0,
        )
    print("Best: {:.0f} after {:.1f} s".format(*min(scores)))


def defaults(bibliography: Bibliography, models: list[str], seeds: int) -> None:
    """Default fits, and how often two seeds name the same first influencer."""
    corpus = described(corpus_of(bibliography))
    links, papers = bibliography.coauthors(), bibliography.paper_counts()
    one_way = sparse.csr_array(
        (links.weight, (links.follower, links.influencer)), (len(papers),) * 2
    )
    arcs = favour_seniors(one_way + one_way.T, bibliography.first_years().to_numpy().astype(float))

    def first_influencers(shares: sparse.csr_array) -> np.ndarray:
        found = tap_core.influence(arcs, shares * papers[:, None], min_importance=1)
        weight = shares[found.follower, found.topic] * found.mu
        total = sparse.csr_array((weight, (found.follower, found.influencer)), arcs.shape)
        return np.where(np.diff(total.indptr), total.argmax(axis=1), -1)[papers >= 3]

    for name in models:
        firsts = []
        for seed in range(seeds):
            started, model = time.perf_counter(), fit(corpus, name, seed=seed)
            taken, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF)
            print(
                f"{name}, seed {seed}: {model.topics} topics in {taken:.1f} s, "
                f"{(model.person_topics >= 0.05).sum() / corpus.people:.1f} a person, "
                f"process peak {peak.ru_maxrss / 2**20:.2f} GiB"
            )
            if seeds > 1:
                firsts.append(first_influencers(model.person_topics))
        for one, other in pairwise(firsts):
            print(f"  two seeds name the same first influencer for {np.mean(one == other):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("part", choices=["speed", "perplexity", "gensim", "defaults"])
    parser.add_argument("papers", type=Path)
    parser.add_argument("--abstracts", action="store_true")
    parser.add_argument("--topics", type=int, nargs="+", default=[20, TOPICS, 300])
    parser.add_argument("--models", nargs="+", default=[DEFAULT_MODEL])
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--alpha", type=float, default=0.1)
    parser.add_argument("--eta", type=float, default=0.02)
    parser.add_argument("--seconds", type=float, default=100)
    given = parser.parse_args()
    source = read_papers([given.papers])[0]
    if given.part == "defaults":
        defaults(source, given.models, given.seeds)
    else:
        plain = plain_corpus(source, given.abstracts)
        if given.part == "speed":
            for topic_count in given.topics:
                speed(plain, topic_count)
        elif given.part == "perplexity":
            our_perplexity(*hold_out(plain, 0))
        else:
            gensim_perplexity(*hold_out(plain, 0), given.alpha, given.eta, given.seconds)
