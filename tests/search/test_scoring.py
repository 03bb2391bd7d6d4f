"""Experts, reviewers and peers from arrays, and the measures of a ranking."""

import ir_measures
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from benchmarks import reviewer_ratings
from tap_core.bibliography import Bibliography
from tap_core.errors import InputError
from tap_core.search.authorship import Authorship
from tap_core.search.evaluation import match_list, measure
from tap_core.search.experts import Standing, find_experts
from tap_core.search.index import Index
from tap_core.search.names import METHODS
from tap_core.search.namesakes import reduced, reduced_table
from tap_core.search.peers import prospects, similarities
from tap_core.search.reviewers import match_reviewers, recent_coauthors
from tap_core.search.scores import page


def library(papers):
    """From rows of title, authors and year. People are numbered in alphabetical order."""
    schema = {"title": pl.String, "authors": pl.List(pl.String), "year": pl.Int32}
    table = pl.DataFrame(papers, schema, orient="row").with_columns(
        id=pl.int_range(pl.len()).cast(pl.String).str.zfill(5), abstract=pl.lit(None, pl.String)
    )
    ids = table["authors"].explode().drop_nulls().unique().sort()
    bibliography = Bibliography(table, pl.DataFrame({"id": ids, "name": ids}))
    return Authorship.of(bibliography, sparse.csr_array(np.ones((len(table), 1)))), Index.of(table)


def standing(*ranks):
    ranks = np.array(ranks) / sum(ranks)
    return Standing(ranks, ranks, sparse.csr_array(ranks[np.newaxis]))


@pytest.fixture(scope="module")
def tides():
    return library(
        [
            ("Tide tables for harbours", ["a", "b"], 2020),
            ("Printing the tide table", ["a", "b"], 2010),
            ("Oak tables", ["c"], 2020),
            ("Pine tables", ["c"], 2020),
            ("Elm tables", ["c"], None),
            ("Sourdough", ["d", "a"], None),
            (None, ["e", "b"], 2016),
            ("Yeast", ["f", "a"], 2015),
        ]
    )


def test_text_needs_every_word_and_influence_decides_between_equals(tides):
    ranks = standing(1, 3, 1, 1, 1000, 0)
    text = find_experts(*tides, ranks, "the Tide-Tables blorp", "text")
    assert text.people[0] == text.people[1] == 1 > 10 * text.people[2] > 0
    assert text.matching.tolist() == [True] * 2 + [False] * 6
    assert text.unknown == ["blorp"]
    combined = find_experts(*tides, ranks, "tide tables").people
    assert [place.row for place in page(combined, 10)] == [1, 0, 2]
    assert find_experts(*tides, ranks, "yeast").people[5] > 0


def test_the_papers_baseline_is_a_language_model_times_pagerank(tides):
    lengths, ranks = np.array([8, 6, 6, 1, 0, 1]), standing(1, 2, 3, 4, 5, 6)
    likelihood = (np.array([2, 2, 0, 0, 0, 0]) + lengths.mean() * 2 / 14) / (
        lengths + lengths.mean()
    )
    expected = likelihood * ranks.pagerank
    found = find_experts(*tides, ranks, "tide", "pagerank").people
    assert found == pytest.approx(expected / expected.max())


@pytest.mark.parametrize(("text", "message"), [("blorp", "No paper has"), ("of the ?", "no word")])
def test_a_query_with_no_known_word_says_so(tides, text, message):
    with pytest.raises(InputError, match=message):
        tides[1].parse(text)


@settings(max_examples=25)
@given(st.text(), st.sampled_from(METHODS))
def test_any_text_beside_a_known_word_gives_finite_scores(tides, text, method):
    scores = find_experts(*tides, standing(*[1] * 6), f"tide .\n{text}", method).people
    assert scores.max() == 1
    assert scores.min() >= 0


def test_many_distant_papers_do_not_outweigh_a_close_one():
    papers = [(f"Study of word{k} and term{k}", ["prolific"], 2020) for k in range(300)]
    papers += [(f"Filler{k}", ["others"], 2020) for k in range(900)]
    authorship, index = library(
        [
            *papers,
            (
                "Cleft sentences in Welsh, Breton, Cornish, Manx, Irish and Scots",
                ["specialist"],
                2020,
            ),
        ]
    )
    scores = match_reviewers(authorship, index, "A study of cleft verbs", "")
    assert np.linalg.norm(scores.papers[:300]) > scores.people[2] > scores.people[1]
    assert scores.people[1] == pytest.approx(np.linalg.norm(scores.papers[:20]))


@pytest.mark.parametrize(
    ("people", "years", "expected"),
    [([0], 5, {1: 0, 3: 5}), ([0], 6, {1: 0, 3: 5, 5: 7}), ([1], 5, {0: 0, 4: 6}), ([0], 0, {})],
)
def test_recent_coauthors_come_with_their_latest_paper(tides, people, years, expected):
    found = recent_coauthors(tides[0], people, years)
    assert dict(found.select("coauthor", "paper").iter_rows()) == expected


def test_reviewers_agree_with_researchers_own_ratings(real_data):
    ratings = reviewer_ratings.read(real_data / "experts" / "reviewer-ratings.tar.gz")
    authorship, index = library(
        [(f"{p['title']} .\n{p['abstract']}", p["authors"], p["year"]) for p in ratings.papers]
    )

    def score(rater, paper):
        scores = match_reviewers(authorship, index, paper["title"], paper["abstract"])
        return scores.people[authorship.people["id"].index_of(rater)]

    assert reviewer_ratings.loss(ratings, score) <= 0.27


def test_similarity_is_the_bhattacharyya_coefficient():
    shares = sparse.csr_array([[0.5, 0.5, 0], [0.5, 0.5, 0], [0, 0.5, 0.5], [0, 0, 1]])
    assert similarities(shares.sqrt(), 0) == pytest.approx([0, 1, 0.5, 0])


def test_prospects_are_two_steps_away(tides):
    # b's links weigh 2 to a and 1 to e; a's weigh 2 to b and 1 each to d and f.
    scores, coauthors, routes = prospects(tides[0], 1, np.array([1, 1, 1, 1, 1, 0.5]))
    assert scores == pytest.approx([0, 0, 0, 2 / 3 / 4, 0, 2 / 3 / 4 / 2])
    assert coauthors[routes[[3]].indices].tolist() == [0]
    assert not prospects(tides[0], 2, np.ones(6)).scores.any()


@given(st.lists(st.integers(0, 4), max_size=12), st.integers(1, 5), st.integers(0, 13))
def test_a_page_is_a_slice_of_the_whole_ranking(values, limit, offset):
    order = sorted((-value, row) for row, value in enumerate(values) if value)
    whole = [(row, -value, values.count(-value) > 1) for value, row in order]
    assert page(np.array(values, float), limit, offset) == whole[offset : offset + limit]


@pytest.mark.parametrize("seed", range(12))
def test_measures_agree_with_ir_measures(seed):
    rng = np.random.default_rng(seed)
    scores = (1 + rng.permutation(size := 3 + 5 * seed)) * (rng.random(size) < 0.8) * 1.0
    relevant = rng.choice(size, rng.integers(1, size), replace=False).tolist()
    measures = list(map(ir_measures.parse_measure, ["P@5", "P@10", "P@20", "Rprec", "AP"]))
    expected = ir_measures.calc_aggregate(
        measures,
        {"q": {str(row): 1 for row in relevant}},
        {"q": {str(row): float(score) for row, score in enumerate(scores) if score}},
    )
    found = measure(scores, [{row} for row in relevant])
    assert list(found.values()) == pytest.approx([expected[each] for each in measures])


def test_a_list_is_matched_by_id_or_by_first_and_last_name():
    names = ["Zoë A. Wren", "Dusky Lark", "Dusky Lark 0002", "Slate Plover"]
    people = pl.DataFrame({"id": ["w", "l1", "l2", "p"], "name": names}).hstack(
        reduced_table(names)
    )
    listed = ["ZOE WREN", "Wren, Zoë", "Dusky Lark", "Dusky Lark 0002", "p", "S. Plover"]
    assert match_list(people, listed) == ([{0}, {1, 2}, {2}, {3}], ["S. Plover"])
    assert measure(np.array([0, 3.0, 2, 1]), [{1, 2}, {3}])["map"] == (1 + 2 / 3) / 2


@pytest.mark.parametrize(
    "name", ["Jian-Hua Wren", "Prof. Jianhua B. Wren Jr.", "Wren, Jian-hua", "Jianhua Wren (MIT)"]
)
def test_ways_to_write_one_name(name):
    assert reduced(name) == ("jianhua", "wren")
