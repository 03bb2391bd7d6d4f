import numpy as np
import polars as pl
import pytest
from scipy import sparse

from tap_core.bibliography import MOST_AUTHORS, PAPERS, Bibliography, favour_seniors


def bibliography(*papers):
    rows = [
        {"tags": [], "authors": [], "references": [], "stub": False, **paper} for paper in papers
    ]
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


def test_a_stub_has_the_mean_topics_of_its_citers():
    papers = bibliography(
        {"id": "p", "references": ["q"]},
        {"id": "q", "stub": True},
        {"id": "r", "references": ["p", "q"]},
    )
    assert papers.without_stubs.papers["id"].to_list() == ["p", "r"]
    shares = papers.with_stub_topics(sparse.csr_array([[1, 0], [0.5, 0.5]]))
    assert shares.toarray().tolist() == [[1, 0], [0.75, 0.25], [0.5, 0.5]]
