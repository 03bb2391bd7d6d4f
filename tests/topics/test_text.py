import random

import numpy as np
import polars as pl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tap_core.bibliography import PAPERS, PEOPLE, Bibliography
from tap_core.readers import read_papers
from tap_core.topics.text import corpus_of, corpus_of_texts, encode, prepare
from tests.conftest import SHARED


def spelled(vocabulary, words):
    return [[vocabulary[w] for w in text] for text in np.split(words.items, words.start[1:-1])]


def prepared(texts, stop_words=()):
    return spelled(*prepare(pl.Series(texts, dtype=pl.String), stop_words))


def background(count):
    """Texts of made-up words, each word in a few of them."""
    rng = random.Random(0)
    words = [f"zq{a}{b}o" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    return [", ".join(rng.sample(words, 12)) for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("In this paper, we propose a novel method for meshes.", "meshes"),
        ("<jats:p>Glyph <i>atlas</i></jats:p>&lt;&lt;ETX&gt;&gt;", "Glyph atlas"),
        ("caf&amp;eacute; &amp; CO<sub>2</sub>", "café CO2"),
        ('pain<mml:math id="m"><mml:mi>sigma</mml:mi></mml:math>', "pain"),
        ("pressure < volume and heat > cold", "pressure volume heat cold"),
        (r"\emph{sorting} in $O(n \log nn)$ heaps \cite{knuth73}", "sorting heaps"),
        (r"M{\"o}bius, Erd\H{o}s, Fran\c{c}ois, \'etude", "Möbius Erdős François étude"),
        ("$5 apples and $10 pears", "apples pears"),
        ("code: https://example.org/tree?x=leaf, ann@example.org", "code"),
        ("Vortices. © 2019 Acme Press Ltd. All rights reserved.", "Vortices"),
        ("Vortices. (C) 2019 Acme B.V. Published by Acme.", "Vortices"),
        ("© 2019 Acme Press. Vortices swirl.", "Vortices swirl"),
        ("copyright law", "copyright law"),
        ("state-of-the-art parser's \ufb01lter", "parser filter"),
        ("3D in 1999, C++ and x", "3D C++"),
        ("left- and post-editing", "left post-editing"),
        ("визуализация графов", "визуализация графов"),
        ("हिन्दी अनुवाद", "हिन्दी अनुवाद"),
        ("机器翻译的语料库", "机器翻译 语料库"),
        ("グラフの構造とネットワーク", "グラフ 構造 ネットワーク"),
        ("ภาษาไทย", "ภาษ าษา ษาไ าไท ไทย"),
        ("Die Struktur der Graphen und die Farbe", "Struktur Graphen Farbe"),
        ("die casting of the car", "die casting car"),
    ],
)
def test_only_the_subject_is_left(text, words):
    assert prepared([text]) == [words.split()]


def test_forms_of_a_word_are_one_word():
    same = [
        "graph Graphs", "query queries", "mesh meshes", "cache caches", "movie movies",
        "bias biases", "vertex vertices", "hypothesis hypotheses", "corpus corpora", "GPU GPUs",
        "LM LMs", "class classes", "colour color", "visualisations visualization",
        "pre-training pretraining",
    ]  # fmt: skip
    different = ["news newt", "parse par", "render rendering", "lens len"]
    assert [(len(text), len(set(text))) for text in prepared(same + different)] == (
        [(2, 1)] * len(same) + [(2, 2)] * len(different)
    )


def test_a_word_is_shown_in_its_usual_form():
    texts = ["Chains", "Chains", "chains", "chains", "chain", "Markov", "GPU", "GPU", "gpu"]
    assert sorted(prepare(pl.Series(texts))[0]) == ["GPU", "Markov", "chains"]


PHRASED = [
    *["Volume Rendering of skulls"] * 6,
    *["skulls: volume rendering"] * 6,
    *["part-of-speech in a user study"] * 6,
    "volume, rendering",
    "rendering a volume",
    *background(200),
]


def test_frequent_phrases_are_kept_whole():
    texts = prepared(PHRASED)
    assert texts[0] == ["volume rendering", "skulls"]
    assert texts[12] == ["part-of-speech", "user study"]
    assert texts[18] == ["volume", "rendering"]


def test_new_text_is_read_with_the_fitted_vocabulary():
    vocabulary, _ = prepare(pl.Series(PHRASED))
    new = pl.Series(["VOLUME-RENDERINGS of a skull", None, "unheard", "part of speech", "volume"])
    assert spelled(vocabulary, encode(new, vocabulary)) == [
        ["volume rendering", "skulls"], [], [], ["part-of-speech"], ["volume"]
    ]  # fmt: skip


def test_of_overlapping_phrases_the_longer_wins_and_then_the_commoner():
    vocabulary = ["red wine", "dark red", "dark", "fine dark red"]
    words = encode(pl.Series(["dark red wine", "fine dark red wine"]), vocabulary)
    assert spelled(vocabulary, words) == [["dark", "red wine"], ["fine dark red"]]


def test_the_users_stop_words():
    assert prepared(PHRASED, ["Skull", "rendering"])[0] == ["volume"]
    assert prepared(PHRASED, ["volume rendering", "", "!"])[0] == ["volume", "rendering", "skulls"]


def test_rare_and_ubiquitous_words_go():
    texts = [f"{text}, everywhere" for text in background(200)] + ["lonely lonely", "pair", "pair"]
    vocabulary, _ = prepare(pl.Series(texts))
    assert {"everywhere", "lonely", "pair"} & {*vocabulary} == {"pair"}


def test_a_narrow_vocabulary_is_not_ubiquitous():
    assert sorted(prepare(pl.Series(["cat, dog", "dog, eel"] * 100))[0]) == ["cat", "dog", "eel"]


def test_the_order_of_texts_does_not_matter():
    assert prepare(pl.Series(PHRASED))[0] == prepare(pl.Series(PHRASED[::-1]))[0]


PIECES = [*"ab -.\n$\\{}<>&'İß\u0301的語ーก©", "pre-", "cat ", "hot dogs ", r"\"", "&#", "GPUs"]


@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(st.lists(st.none() | st.text() | st.lists(st.sampled_from(PIECES)).map("".join)))
@example([])
@example([None, "", "the"])
@example(["&#" + "9" * 5000 + ";"])
def test_any_training_texts_encode_to_what_prepare_gave(texts):
    texts = pl.Series(texts * 5, dtype=pl.String)
    vocabulary, words = prepare(texts)
    assert len(words.start) == len(texts) + 1
    assert len({*vocabulary}) == len(vocabulary)
    assert spelled(vocabulary, encode(texts, vocabulary)) == spelled(vocabulary, words)


def test_corpus_of_a_bibliography():
    papers = [
        {"id": "1", "title": "Trees", "abstract": "Roots.", "venue": "b", "authors": ["y", "x"]},
        {"id": "2", "abstract": "roots", "authors": []},
        {"id": "3", "venue": "a", "authors": ["y"]},
    ]
    people = pl.DataFrame({"id": ["x", "y"], "name": ["X", "Y"]}, PEOPLE)
    corpus = corpus_of(Bibliography(pl.DataFrame(papers, PAPERS).fill_null(False), people))
    assert spelled(corpus.vocabulary, corpus.words) == [["Trees", "roots"], ["roots"], []]
    assert spelled("xy", corpus.authors) == [["x", "y"], [], ["y"]]
    assert (corpus.people, corpus.venue.tolist()) == (2, [1, -1, 0])


def test_corpus_of_texts_has_no_authors():
    corpus = corpus_of_texts(pl.Series(["trees", None]))
    assert (corpus.people, corpus.authors.start.tolist()) == (0, [0, 0, 0])
    assert corpus.venue.tolist() == [-1, -1]


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the VIS corpus")
def test_vis():
    vocabulary = {*corpus_of(read_papers([SHARED / "corpora/vis.jsonl.gz"])[0]).vocabulary}
    assert {"volume rendering", "parallel coordinates", "out-of-core", "t-SNE"} <= vocabulary
    assert not {"ETX", "lt", "visualization", "paper"} & vocabulary
