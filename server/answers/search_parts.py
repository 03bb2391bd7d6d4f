"""What finding people needs of a published run. Each part is built when it is first asked for."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate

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
from ..store.bulk import read_importance, read_influences
from ..store.view import View, remembered
from . import snapshot
from .finding_shapes import PaperTitle
from .shapes import Node

MOST_SHARES = 50_000_000


@dataclass(frozen=True)
class Names:
    people: pl.DataFrame
    """Those of the `Authorship`, with each name's `first` and `last` word."""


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
    topics = importance_of(snapshot.paper_topics(view), bibliography.papers["id"])
    return Authorship.of(bibliography, topics)


@per_run
def names(view: View) -> Names:
    from tap_core.search.namesakes import reduced_table  # Only reviewers need its imports.

    people = authorship(view).people
    return Names(people.hstack(reduced_table(people["name"])))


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
    table = snapshot.topic_table(view, view.network.kind)
    if any(cells > MOST_SHARES for cells in accumulate(block.nnz for _, block in table.blocks())):
        raise InputError(
            f"This holds all topic weights in memory, and {view.network.name} has more than "
            f"{MOST_SHARES:,}. `influencers` shows the topics in which a node takes part."
        )
    if snapshot.has_papers(view) and view.network.kind == "Person":
        nodes = authorship(view).people
    else:
        nodes = graph.network_nodes(view.store, view.network, {"name": pl.String}).sort("id")
        nodes = nodes.with_columns(pl.col("name").fill_null(pl.col("id")))
    return Profiles(nodes.select("id", "name"), shares_of(importance_of(table, nodes["id"])).sqrt())


@remembered(1)
def for_experts(view: View) -> tuple[Authorship, Index, Standing]:
    """The index is built while the standing waits for Neo4j."""
    with ThreadPoolExecutor(1) as pool:
        walks = pool.submit(standing, view)
        return authorship(view), index(view), walks.result()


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


def node_at(table: pl.DataFrame, row: int) -> Node:
    id, name, *_ = table.row(row)
    return Node(id=id, name=name)


def title(authorship: Authorship, paper: int) -> PaperTitle:
    id, title, year = authorship.papers.row(int(paper))
    return PaperTitle(id=id, title=title, year=year)
