"""Each model's sampler against its exact posterior, which is written here from the papers."""

from collections import Counter
from itertools import product
from math import lgamma

import numpy as np
import pytest

from tap_core.topics.chain import Chain, Start
from tap_core.topics.corpus import Corpus, Ragged
from tap_core.topics.gibbs import Priors
from tap_core.topics.layout import PEOPLE, lay_out
from tap_core.topics.names import MODELS
from tap_core.workers import threads

ALPHA, BETA = 0.4, 0.3
WORDS, AUTHORS, VENUES = [[0, 1], [1]], [[0, 1, 2], [1]], [0, 1]
GROUPS = [([0], [0, 1, 2]), ([0, 1], [0, 1, 2]), ([0], [0, 1, 2])]  # Papers, and candidates.
SIZES = {"word": 2, "author": 3, "venue": 2}


def ragged(lists):
    items = np.array([item for each in lists for item in each], np.int32)
    return Ragged(np.cumsum([0, *map(len, lists)]), items)


def started(corpus, model, topics, pool):
    chain = Chain(lay_out(corpus, model), Priors(topics, *np.float32([ALPHA, BETA])), pool)
    chain.start(Start.of(chain.layout, len(corpus.venue), topics), seed=0)
    return chain


def tokens_of(model, words, authors):
    """For each token, the owners that it picks from and the items that its topic emits."""
    tokens = []
    for paper, (text, people) in enumerate(zip(words, authors, strict=True)):
        if model in ("lda", "ciat"):
            tokens += [([paper], {"word": word}) for word in text]
        if model == "ciat":
            tokens += [([paper], {"author": person}) for person in people]
        if model == "iat":
            tokens += [(text, {"author": person}) for person in people]
        if model == "at":
            tokens += [(people, {"word": word}) for word in text]
        if model == "act":
            tokens += [(people, {"word": word, "venue": VENUES[paper]}) for word in text]
    if model == "gat":
        for papers, people in GROUPS:
            tokens += [(people, {"word": word}) for paper in papers for word in words[paper]]
    return tokens


def log_dirichlet_multinomial(pairs, prior, size):
    cells, rows = Counter(pairs), Counter(row for row, _ in pairs)
    return sum(lgamma(n + prior) - lgamma(prior) for n in cells.values()) - sum(
        lgamma(n + size * prior) - lgamma(size * prior) for n in rows.values()
    )


def posterior(tokens, topics):
    """Every state, as a (choice, topic) for each token, and its probability."""
    states = list(product(*(product(range(len(owners)), range(topics)) for owners, _ in tokens)))
    logs = []
    for state in states:
        given = list(zip(tokens, state, strict=True))
        owned = [(owners[choice], topic) for (owners, _), (choice, topic) in given]
        logs.append(log_dirichlet_multinomial(owned, ALPHA, topics))
        for kind, size in SIZES.items():
            emitted = [(topic, items[kind]) for (_, items), (_, topic) in given if kind in items]
            logs[-1] += log_dirichlet_multinomial(emitted, BETA, size)
    return np.array(states), np.exp(logs) / np.exp(logs).sum()


def pair_marginals(states, weights, topics):
    """For each two tokens: the joint distribution of their draws, and how often topics agree."""
    one_hot = np.eye(3 * topics)[states[..., 0] * topics + states[..., 1]].reshape(len(states), -1)
    agree = weights @ (states[:, :, None, 1] == states[:, None, :, 1]).reshape(len(states), -1)
    return np.concatenate([(one_hot.T @ (one_hot * weights[:, None])).ravel(), agree])


def sampled(chain, sweeps):
    states = np.empty((sweeps, len(chain.draws.topic), 2), np.int64)
    for state in states:
        chain.sweep()
        state[:, 0], state[:, 1] = chain.draws.choice, chain.draws.topic
    return states, np.full(sweeps, 1 / sweeps)


@pytest.mark.parametrize("model", MODELS)
def test_the_chain_samples_the_exact_posterior(model):
    words = [[0], [1]] if model == "gat" else WORDS  # Groups repeat words, and states multiply.
    corpus = Corpus(["a", "b"], ragged(words), ragged(AUTHORS), 3, np.int32(VENUES))
    exact = pair_marginals(*posterior(tokens_of(model, words, AUTHORS), 2), 2)
    with threads(1) as pool:
        seen = pair_marginals(*sampled(started(corpus, model, 2, pool), 60_000), 2)
    assert np.abs(seen - exact).max() < 0.012


def test_topics_past_the_first_sixteen_are_drawn_as_often_as_they_should_be():
    topics, words, authors = 37, [[0, 0]], [[0]]
    corpus = Corpus(["a", "b"], ragged(words), ragged(authors), 1, np.int32([0]))
    states, exact = posterior(tokens_of("at", words, authors), topics)
    with threads(1) as pool:
        seen = sampled(started(corpus, "at", topics, pool), 60_000)[0][..., 1]
    shared = exact[states[:, 0, 1] == states[:, 1, 1]].sum()
    assert np.mean(seen[:, 0] == seen[:, 1]) == pytest.approx(shared, abs=0.005)
    assert np.bincount(seen.ravel()) / seen.size == pytest.approx([1 / topics] * topics, rel=0.08)


@pytest.mark.parametrize("model", MODELS)
def test_every_thread_ends_a_sweep_with_the_counts_of_all_draws(model):
    random = np.random.default_rng(0)
    words = [random.integers(30, size=random.integers(12)) for _ in range(50)]
    authors = [random.permutation(20)[: random.integers(5)] for _ in range(50)]
    venue = random.integers(-1, 3, 50, np.int32)
    corpus = Corpus(list(map(str, range(30))), ragged(words), ragged(authors), 20, venue)
    with threads(3) as pool:
        chain = started(corpus, model, 19, pool)
        for _ in range(5):
            chain.sweep()

    layout, (topic, choice) = chain.layout, chain.draws
    passage = np.repeat(np.arange(len(layout.paper)), np.diff(layout.start))
    expected = np.zeros_like(chain.table)
    np.add.at(expected, (layout.item, topic), 1)
    np.add.at(expected, (layout.owners[layout.first_owner[passage] + choice], topic), 1)
    np.add.at(expected, (layout.venue[passage], topic), layout.venue[passage] > 0)
    for counts in chain._counts:
        assert np.array_equal(counts.table, expected)


def test_gat_reads_a_crowded_paper_once_and_any_other_once_for_each_author():
    authors = [range(3000), [0, 1], [1, 3000], []]
    corpus = Corpus(["a"], ragged([[0]] * 4), ragged(authors), 3001, np.int32([-1] * 4))
    layout = lay_out(corpus, "gat")
    assert layout.paper.tolist() == [1, 1, 2, 2, 0, 3]
    assert layout.choices.tolist() == [2, 3, 3, 2, 3000, 1]
    group = layout.owners[layout.first_owner[1] :][:3] - layout.first_row[PEOPLE]
    assert sorted(group) == [0, 1, 3000]
