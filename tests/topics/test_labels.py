import numpy as np

from tap_core.topics.labels import describe


def described(*topics):
    vocabulary = sorted({word for topic in topics for word in topic})
    table = np.array([[topic.get(word, 0) for word in vocabulary] for topic in topics], float)
    return describe(table / table.sum(axis=1, keepdims=True), vocabulary)


def test_a_phrase_speaks_for_its_words():
    labels, words = described({"rendering": 9, "volume": 8, "volume rendering": 4, "GPU": 5})
    assert labels == ["volume rendering, GPU"]
    assert words == [["rendering", "volume", "GPU", "volume rendering"]]


def test_a_rare_phrase_does_not():
    assert described({"graph": 50, "edge": 30, "graph minor": 1})[0] == ["graph, edge"]


def test_no_stem_or_acronym_is_repeated():
    topics = {"parser": 9, "parsing": 8, "tree": 7}, {"MT": 9, "machine translation": 5, "BLEU": 5}
    assert described(*topics)[0] == ["parser, tree", "machine translation, BLEU"]


def test_a_word_that_all_topics_share_gives_way():
    labels, _ = described(*({"model": 5, word: 4} for word in ("flow", "graph", "text")))
    assert labels == ["flow, model", "graph, model", "text, model"]


def test_identical_topics_get_different_labels():
    labels, _ = described(*[{"flow": 2, "vortex": 1}] * 4)
    assert labels == ["flow, vortex", "vortex", "topic 2", "topic 3"]


def test_labels_are_short_and_there_are_ten_best_words():
    words = [letter * 5 for letter in "abcdefghijklmno"]
    labels, best = described({word: 100 - k for k, word in enumerate(words)})
    assert (labels, best) == (["aaaaa, bbbbb, ccccc"], [words[:10]])
