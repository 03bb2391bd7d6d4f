from dataclasses import replace

import numpy as np
import pytest

from tap_core.errors import InputError
from tap_core.topics.corpus import Corpus, Ragged
from tap_core.topics.evaluation import coherence, entropy, evaluate, hold_out, ranking_accuracy
from tap_core.topics.names import MODELS
from tap_core.topics.plot import plot


def ragged(lists):
    items = np.array([item for each in lists for item in each], np.int32)
    return Ragged(np.cumsum([0, *map(len, lists)]), items)


def planted(papers=400):
    """Four fields, each with 10 equally likely words and 5 authors of its own."""
    rng, field = np.random.default_rng(0), np.arange(papers) % 4
    words = ragged([10 * z + rng.integers(10, size=20) for z in field])
    authors = ragged([5 * z + rng.permutation(5)[:2] for z in field])
    return Corpus([f"w{k}" for k in range(40)], words, authors, 20, field.astype(np.int32))


@pytest.fixture(scope="module")
def rows():
    return evaluate(planted(), MODELS, [4, 1], workers=1)


def test_one_topic_knows_only_word_frequencies(rows):
    assert [(row["model"], row["topics"]) for row in rows] == [
        (model, topics) for model in MODELS for topics in (1, 4)
    ]
    for row in rows[::2]:
        assert row["perplexity"] == pytest.approx(40, rel=0.05)
        assert row["train_entropy"] == pytest.approx(np.log2(40), abs=0.02)


def test_the_true_topics_score_as_they_should(rows):
    for row in rows[1::2]:
        assert row["perplexity"] == pytest.approx(10, rel=0.1)
        assert row["train_entropy"] == pytest.approx(np.log2(10), abs=0.15)
        assert row["test_entropy"] == pytest.approx(np.log2(10), abs=0.15)
        assert row["coherence"] > 0.7
        assert row["words_at_2"] < row["words_at_5"] < row["words_at_10"]
    assert rows[1]["authors_at_10"] > rows[0]["authors_at_10"] + 0.1


def test_with_no_authors_half_of_a_text_predicts_the_rest():
    corpus = replace(planted(), authors=ragged([[]] * 400), people=0)
    [row] = evaluate(corpus, ["lda"], [4], workers=1)
    assert row["perplexity"] == pytest.approx(10, rel=0.1)
    assert row["words_at_2"] is row["authors_at_10"] is None


def test_held_out_papers_are_not_trained_on():
    words, authors = ragged([[0, 0, 1 + k] for k in range(50)]), ragged([[k] for k in range(50)])
    train, test = hold_out(Corpus([*map(str, range(51))], words, authors, 50, np.arange(50)), 0)
    assert sorted([*train.venue, *test.venue]) == [*range(50)]
    assert train.authors.items.tolist() == train.venue.tolist()
    assert (test.words.items.tolist(), test.authors.items.tolist()) == ([0] * 10, [])


def test_too_few_papers():
    with pytest.raises(InputError, match="too small to hold papers out: 4 have"):
        evaluate(planted(4), ["lda"], [2])


def test_entropy_is_a_mean_over_the_topics_in_use():
    assert entropy(np.array([[2.0, 2, 2, 2], [7, 0, 0, 0], [0, 0, 0, 0]])) == pytest.approx(1)


@pytest.mark.parametrize(
    ("scores", "accuracy"),
    [
        ([9] + [0] * 99, [1, 1, 1]),
        ([5, 9, 9] + [0] * 97, [0, 3 / 5, 8 / 10]),
        ([5, 5] + [0] * 98, [3 / 4, 9 / 10, 19 / 20]),
        ([0] * 100, [0, 0, 0]),
    ],
)
def test_ranking_accuracy(scores, accuracy):
    found = ranking_accuracy(lambda _: np.array(scores), ragged([[], [0]]), np.array([1, 2]), 0)
    assert found == pytest.approx(accuracy)


def test_a_papers_own_items_are_no_decoys():
    assert ranking_accuracy(lambda _: np.arange(100), ragged([[0, 1]]), np.arange(2), 0) == [1] * 3


@pytest.mark.parametrize(
    ("texts", "npmi"),
    [([[0, 1], [2]], 1), ([[0], [1]], -1), ([[0, 1], [0], [1], [2], []], 0), ([[0, 1]], 1)],
)
def test_coherence(texts, npmi, monkeypatch):
    monkeypatch.setattr("tap_core.topics.evaluation.TOP_WORDS", 2)
    assert coherence(np.array([[0.5, 0.4, 0.1]]), ragged(texts)) == pytest.approx(npmi)


def test_plot(rows, tmp_path):
    plot(rows, tmp_path / "all.svg")
    assert "Ranking of authors" in (tmp_path / "all.svg").read_text()
    plot([{**rows[0], "words_at_10": None, "authors_at_10": None}], tmp_path / "few.png")
    assert (tmp_path / "few.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(InputError, match="must end in"):
        plot(rows, tmp_path / "plot.txt")
