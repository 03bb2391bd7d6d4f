"""What finding people needs of a published run. Each part is built when it is first asked for."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from tap_core.errors import InputError
from tap_core.search.authorship import Authorship
from tap_core.search.experts import Standing
from tap_core.search.index import Index
from tap_core.shares import shares_of
from tap_core.topic_tables import importance_of

from ..run_cache import per_run
from ..store import graph, layout
from ..store.standing import read_importance, read_influences
from ..store.view import View
from . import snapshot
from .finding_shapes import PaperTitle


@dataclass(frozen=True)
class Profiles:
    """The network's nodes that have topics, in order of id."""

    nodes: pl.DataFrame
    """id, name"""
    roots: "sparse.csr_array[np.float64]"
    """Nodes × topics: the square roots of the shares."""


@per_run
def authorship(view: View) -> Authorship:
    bibliography = snapshot.bibliography(view)
    if len((table := snapshot.paper_topics(view)).ids):
        return Authorship.of(bibliography, importance_of(table, bibliography.papers["id"]))
    # A user's table is about people alone, so a paper is taken to be on its authors' topics.
    people = shares_of(importance_of(snapshot.person_topics(view), bibliography.people["id"]))
    return Authorship.of(bibliography, sparse.csr_array(bibliography.wrote @ people))


@per_run
def index(view: View) -> Index:
    papers = snapshot.bibliography(view).papers
    has_authors = pl.col("authors").list.len() > 0  # Not so a work that is only cited.
    return Index.of(papers.select(pl.when(has_authors).then(pl.col("title", "abstract"))))


@per_run
def standing(view: View) -> Standing:
    from tap_core import pagerank  # Numba is slow to import, and only building needs it.

    bibliography = snapshot.bibliography(view)
    edges = bibliography.edges(view.network.graph)
    nodes = graph.network_nodes(view.store, view.network)
    handles = edges.ids.replace_strict(nodes["id"], nodes["handle"], default=None)
    count = len(handles)
    links = sparse.coo_array(
        (np.ones(len(edges.weight)), (edges.follower, edges.influencer)), (count, count)
    )
    influences = read_influences(view, handles)
    plain = pagerank.pagerank(links if edges.directed else links + links.T)
    overall = pagerank.pri(influences, count)
    topical = pagerank.tpri(influences, read_importance(view, handles))
    if view.network.kind == "Paper":  # People then stand as their papers do.
        totals = authorship(view).totals
        of_people = sparse.csr_array(topical @ bibliography.wrote)
        return Standing(totals(plain), totals(overall), of_people)
    return Standing(plain, overall, topical)


@per_run
def profiles(view: View) -> Profiles:
    if not len((table := snapshot.node_topics(view)).ids):
        raise InputError(
            f"This needs topics, and {view.network.name} has none. Give it --topic-weights, "
            "--node-text or categories."
        )
    if snapshot.has_papers(view) and view.network.kind == "Person":
        nodes = authorship(view).people
    else:
        nodes = graph.network_nodes(view.store, view.network, {"name": pl.String}).sort("id")
        nodes = nodes.with_columns(pl.col("name").fill_null(pl.col("id")))
    return Profiles(nodes.select("id", "name"), shares_of(importance_of(table, nodes["id"])).sqrt())


def people_with_papers(view: View) -> Authorship:
    """For answers that look people up, which only a network of people can."""
    if view.network.kind == "Paper":
        dataset = view.network.dataset
        raise InputError(
            f"This needs people, and the nodes of {view.network.name} are papers. Use the network "
            f"{layout.network_name(dataset, 'coauthor')}, which `tap analyze -n {dataset} "
            "--graph coauthor` makes."
        )
    return authorship(view)


def row_of(table: pl.DataFrame, id: str) -> int | None:
    """In a table sorted by id. None for a node that was imported after the run."""
    ids = table["id"]
    row = bisect_left(ids, id)  # For one value, polars' own search costs more to set up.
    return row if row < len(ids) and ids[row] == id else None


def title(authorship: Authorship, paper: int) -> PaperTitle:
    id, title, year = authorship.papers.row(int(paper))
    return PaperTitle(id=id, title=title, year=year)
