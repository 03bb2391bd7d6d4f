"""`fit` and the fitted model, on papers written from three known topics."""

from dataclasses import replace

import numpy as np
import pytest

from tap_core.errors import InputError
from tap_core.progress import Progress
from tap_core.topics.corpus import Corpus, Ragged
from tap_core.topics.model import MODELS, TopicModel, fit, follow
from tap_core.topics.plan import make_plan

SIZES = [40, 25, 15]
VOCABULARY = [f"{field}{word}" for field in "abc" for word in range(10)]
TWINS, WORDLESS_ONLY, NOBODY = (15, 16), 17, 18
WORDLESS, AUTHORLESS = -2, -1


def ragged(lists):
    items = np.array([item for each in lists for item in each], np.int32)
    return Ragged(np.cumsum([0, *map(len, lists)]), items)


def planted(length=12, more_authors=()):
    """Field f has ten words, a venue, and people 5f to 5f + 4, of whom the first writes most."""
    random, fields = np.random.default_rng(0), np.repeat(range(3), SIZES)
    words = [10 * field + random.integers(10, size=length) for field in fields]
    authors = [[5 * field, 5 * field + random.integers(1, 5)] for field in fields]
    words += [[0, 1, 2, 3, 10, 11, 12], [], [20, 21, 22]]
    authors += [[*TWINS, *more_authors], [5, WORDLESS_ONLY], []]
    venue = np.int32([*fields, -1, -1, -1])
    return Corpus(VOCABULARY, ragged(words), ragged(authors), 19 + len(more_authors), venue)


CORPUS = planted()


@pytest.fixture(scope="module", params=MODELS)
def model(request):
    return fit(CORPUS, request.param, 3)


def test_planted_topics_are_found_largest_first(model):
    for topic, field in enumerate("abc"):
        assert {word[0] for word in model.top_words(topic, 8)} == {field}
        assert model.top_people(topic, 1).tolist() == [5 * topic]
    assert model.person_topics[:15].argmax(axis=1).tolist() == np.repeat(range(3), 5).tolist()
    assert model.paper_topics[:80].argmax(axis=1).tolist() == np.repeat(range(3), SIZES).tolist()


def test_shares_sum_to_one_and_only_people_without_words_have_none(model):
    assert model.person_topics.sum(axis=1) == pytest.approx([1] * 17 + [0, 0])
    assert model.paper_topics.sum(axis=1) == pytest.approx([1] * 83)
    assert model.word_probabilities().sum(axis=1) == pytest.approx([1] * 3)
    assert model.paper_topics[WORDLESS, 1] > 0.9
    assert model.paper_topics[AUTHORLESS, 2] > 0.9


def test_people_whose_only_paper_is_the_same_have_the_same_topics(model):
    first, second = model.person_topics[list(TWINS)].toarray()
    assert np.array_equal(first, second)
    assert first[:2].sum() > 0.75


def test_new_text_is_placed(model):
    shares = model.text_topics(ragged([[21, 25], [], [0, 1, 2, 10]]))
    assert shares == pytest.approx(np.array([[0, 0, 1], [0, 0, 0], [0.75, 0.25, 0]]), abs=0.03)


def test_predictions_are_distributions_that_favour_the_right_field(model):
    words = model.words_given_authors(ragged([range(30)] * 3), ragged([[5, 6], [], [NOBODY]]))
    by_field = words.reshape(3, 3, 10).sum(axis=2)
    assert by_field.sum(axis=1) == pytest.approx([1] * 3)
    assert by_field[0, 1] > 0.9
    assert by_field[1] == pytest.approx(np.array(SIZES) / 80, abs=0.03)
    assert by_field[2] == pytest.approx([1 / 3] * 3, abs=0.02)
    people = model.authors_given_words(ragged([range(19)]), ragged([[21, 25]]))
    assert people.sum() == pytest.approx(1)
    assert people[10:15].sum() > 0.9


def test_a_stored_model_answers_as_the_fitted_one(model):
    stored = TopicModel.from_bytes(model.to_bytes())
    assert (stored.model, stored.topics, stored.vocabulary) == (model.model, 3, VOCABULARY)
    assert stored.top_words(1, 5) == model.top_words(1, 5)
    assert np.array_equal(stored.text_topics(CORPUS.words), model.text_topics(CORPUS.words))
    for damaged in b"", b"not a model", model.to_bytes()[:-40]:
        with pytest.raises(InputError, match="cannot be read"):
            TopicModel.from_bytes(damaged)


@pytest.mark.parametrize(("workers", "workers_again"), [(1, 2), (4, 4)])
def test_the_seed_fixes_the_result_unless_a_chain_is_split_differently(workers, workers_again):
    corpus = planted(length=260)  # Long enough for two threads to a chain.
    plan = make_plan(corpus, "at", 4)._replace(chains=2)
    first, again, other = (
        follow(plan, corpus, "at", seed, count, Progress())
        for seed, count in [(1, workers), (1, workers_again), (2, workers)]
    )
    assert np.array_equal(first.word_counts, again.word_counts)
    assert np.array_equal(first.person_counts, again.person_counts)
    assert not np.array_equal(first.person_counts, other.person_counts)


@pytest.mark.parametrize("name", MODELS)
def test_each_of_3000_authors_gets_the_topics_of_their_paper(name):
    shares = fit(planted(more_authors=range(19, 3019)), name, 3).person_topics[19:].toarray()
    assert shares.sum(axis=1) == pytest.approx(np.ones(3000))
    assert (shares == shares[0]).all()


def test_texts_need_no_authors():
    corpus = replace(CORPUS, authors=ragged([[]] * 83), people=0)
    model = fit(corpus, "lda", 3)
    assert model.paper_topics[:80].argmax(axis=1).tolist() == np.repeat(range(3), SIZES).tolist()
    assert model.person_topics.shape == (0, 3)
    with pytest.raises(InputError, match="both words and authors"):
        fit(corpus, "iat")


@pytest.mark.parametrize("name", MODELS)
def test_the_topic_count_follows_the_corpus_down_to_one_word(name):
    model = fit(Corpus(["word"], ragged([[0]]), ragged([[0]]), 1, np.int32([-1])), name)
    assert model.person_topics.toarray().tolist() == [[1]]


def test_the_default_is_lda_with_twice_the_cube_root_of_the_papers():
    model = fit(CORPUS)
    assert (model.model, model.topics) == ("lda", 9)


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        (replace(CORPUS, words=ragged([[]] * 83)), {}, "no usable words"),
        (CORPUS, {"topics": 31}, "too small for 31 topics: it has 82 papers with text and 30"),
        (CORPUS, {"topics": 0}, "from 1 to 1,000"),
        (CORPUS, {"model": "lsa"}, "Choose from at, lda"),
        (CORPUS, {"workers": 0}, "at least 1 worker"),
        (CORPUS, {"seed": -1}, "0 or more"),
    ],
)
def test_what_cannot_be_fitted_says_why(corpus, options, message):
    with pytest.raises(InputError, match=message):
        fit(corpus, **options)


def test_progress_adds_up_and_can_cancel():
    class Watch(Progress):
        done, patience = 0, np.inf

        def start(self, stage, total=None):
            self.stage, self.total = stage, total

        def advance(self, stage, amount=1):
            self.done += amount
            if self.done > self.patience:
                raise InterruptedError

    fit(CORPUS, workers=1, progress=(watch := Watch()))
    assert (watch.stage, watch.done) == ("Learning topics", watch.total)
    (watch := Watch()).patience = 30
    with pytest.raises(InterruptedError):
        fit(CORPUS, workers=2, progress=watch)
    assert watch.done in (31, 32)
