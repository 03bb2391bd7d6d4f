import numpy as np
import polars as pl
import pytest
from scipy import sparse

from tap_core.bibliography import MOST_AUTHORS, PAPERS, Bibliography, favour_seniors


def bibliography(*papers):
    rows = [{"tags": [], "authors": [], "references": [], **paper} for paper in papers]
    table = pl.DataFrame(rows, PAPERS).sort("id")
    ids = table["authors"].explode().drop_nulls().unique().sort()
    return Bibliography(table, pl.DataFrame({"id": ids, "name": ids}))


def links(edges):
    ends = edges.ids[edges.follower], edges.ids[edges.influencer]
    return pytest.approx(
        dict(zip(map("".join, zip(*ends, strict=True)), edges.weight, strict=True))
    )


SMALL = bibliography(
    {"id": "p", "year": 2000, "authors": ["a", "b"]},
    {"id": "q", "year": 2005, "authors": ["c", "a", "b"], "references": ["p", "q", "outside"]},
    {"id": "r", "authors": ["d"], "references": ["p", "q"]},
)


def test_a_joint_paper_counts_one_over_the_other_authors():
    assert links(SMALL.coauthors()) == {"ab": 1.5, "ac": 0.5, "bc": 0.5}


def test_citations_stay_inside_the_bibliography():
    assert links(SMALL.citations()) == {"qp": 1, "rp": 1, "rq": 1}


def test_author_citations_leave_out_papers_with_an_author_in_common():
    assert links(SMALL.author_citations()) == {
        "da": 1 / 2 + 1 / 3,
        "db": 1 / 2 + 1 / 3,
        "dc": 1 / 3,
    }


def test_a_junior_influences_a_senior_less():
    assert SMALL.first_years().to_list() == [2000, 2000, 2005, None]
    arcs = favour_seniors(sparse.csr_array(1 - np.eye(4)), SMALL.first_years().to_numpy())
    assert arcs.toarray().tolist() == [[0, 1, 0.1, 1], [1, 0, 0.1, 1], [1, 1, 0, 1], [1, 1, 1, 0]]


def test_a_crowded_paper_counts_for_its_authors_but_links_nobody():
    crowd = [f"{k:04}" for k in range(3000)]
    papers = bibliography(
        {"id": "crowded", "authors": crowd, "references": ["large"]},
        {"id": "large", "authors": [f"x{k}" for k in range(MOST_AUTHORS)]},
    )
    assert papers.crowded_papers() == 1
    assert len(papers.coauthors().weight) == MOST_AUTHORS * (MOST_AUTHORS - 1) // 2
    assert (len(papers.author_citations().weight), len(papers.citations().weight)) == (0, 1)
    assert papers.paper_counts().min() == 1


def test_a_later_record_sets_what_it_has_and_empties_nothing():
    later = bibliography({"id": "q", "title": "Found"}, {"id": "o", "authors": ["e"]})
    whole = SMALL.updated(later)
    assert whole.papers["id", "title", "year", "authors"].rows() == [
        ("o", None, None, ["e"]),
        ("p", None, 2000, ["a", "b"]),
        ("q", "Found", 2005, ["c", "a", "b"]),
        ("r", None, None, ["d"]),
    ]
    assert whole.people["id"].to_list() == list("abcde")


def test_a_poorer_record_loses_no_author_reference_or_name():
    def named(papers, name):
        return Bibliography(papers.papers, papers.people.with_columns(name=pl.lit(name)))

    later = bibliography({"id": "q", "authors": ["c"], "references": ["r", "p"]})
    whole = named(SMALL, "Coral Finch").updated(later)
    assert whole.papers["authors", "references"].row(1) == (list("cab"), ["p", "q", "outside", "r"])
    for name, kept in (("CORAL FINCH", "Coral Finch"), ("Coral A. Finch", "Coral A. Finch")):
        assert whole.updated(named(later, name)).people.row(2) == ("c", kept)
