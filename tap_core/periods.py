"""A bibliography's network in a period of years, on the topics of all its years."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from .bibliography import Bibliography, favour_seniors
from .evidence import written_in
from .network import TopicTable
from .propagation.arcs import share_arcs
from .propagation.methods import solve
from .propagation.relevance import Importance, Members, relevant, weigh
from .propagation.settings import Settings
from .ranking import TopicResult, rank
from .topic_tables import importance_of
from .workers import threads

_ANY_PAPER = 0.001  # A topic that none of a person's papers shows is spread over them evenly.


@dataclass(frozen=True)
class Period:
    """A network that is ready to be solved."""

    nodes: pl.DataFrame
    """id, name, and for people the `papers` that they wrote in the period. Sorted by id."""
    links: "csr_array[np.float64]"
    """Follower × influencer."""
    arcs: "csr_array[np.float64]"
    """The links as the model sees them, with seniors favoured."""
    importance: "csr_array[np.float64]"
    topics: list[Members]
    settings: Settings

    def solve(self, topic: int) -> TopicResult:
        members, settings = self.topics[topic], self.settings
        with threads(1) as pool:
            arcs = share_arcs(self.arcs)
            [scores] = solve(settings.method, pool, arcs, [members], Importance.of(self.importance))
        return rank(members, scores, settings.min_mu, settings.keep_top)


@dataclass(frozen=True)
class History:
    """All that a run was made from."""

    bibliography: Bibliography
    graph: str
    """coauthor, citation or author-citation."""
    node_topics: TopicTable | None
    paper_topics: TopicTable | None
    settings: Settings = field(default_factory=Settings)
    learned: bool = True
    """Whether `node_topics` holds shares, rather than an importance that the user gave."""

    def during(self, first: int, last: int) -> Period:
        """The network that the papers of these years make, with the papers that they cite.

        A person's weight on each topic is divided among their papers, by how far each is on it.
        Papers without a year count only in a period that takes in every year.
        """
        whole = self.bibliography
        inside = written_in(whole, first, last)
        active = inside if self.graph == "coauthor" else inside | (whole.cites.T @ inside > 0)
        authors = (whole.wrote.T @ active > 0) | inside.all()
        papers = cited_by(whole.papers, inside).filter(active)
        edges = Bibliography(papers, whole.people.filter(authors)).edges(self.graph)
        shape = (len(edges.ids), len(edges.ids))
        links = csr_array((edges.weight, (edges.follower, edges.influencer)), shape)
        arcs = links = links if edges.directed else links + links.T

        weights, counts = self._weights, None
        if self.graph == "citation":
            nodes = papers.select("id", name=pl.coalesce("title", "id"), papers=None)
            weights = None if weights is None else weights[active]
        else:
            counts, written = ((whole.wrote.T @ rows)[authors] for rows in (active, inside))
            nodes = whole.people.filter(authors).select("id", "name", papers=written)
            weights = None if weights is None else self._part(weights, active)[authors]
        if self.graph == "coauthor" and self.settings.seniority:
            arcs = favour_seniors(links, self._first_years[authors])
        importance = weigh(weights, self.learned, counts, lambda: links, self.settings)
        topics = relevant(importance, self.settings.min_share, self.settings.top_nodes)
        nodes = nodes.with_columns(pl.col("papers").cast(pl.Int64))
        return Period(nodes, links, arcs, importance.whole(), topics, self.settings)

    def _part(
        self, weights: "csr_array[np.float64]", papers: NDArray[np.bool]
    ) -> "csr_array[np.float64]":
        values = weights.data * (self._credit(weights, papers) / self._whole_credit)
        part = csr_array((values, weights.indices, weights.indptr), weights.shape, copy=True)
        part.eliminate_zeros()
        return part

    def _credit(
        self, weights: "csr_array[np.float64]", papers: NDArray[np.bool]
    ) -> NDArray[np.float64]:
        """For each stored value of `weights`, how much of these papers is on its topic."""
        person = np.repeat(np.arange(weights.shape[0]), np.diff(weights.indptr))
        wrote = self.bibliography.wrote[papers].T.tocsr()
        credit: NDArray[np.float64] = _ANY_PAPER * np.diff(wrote.indptr)[person]
        if self._paper_shares is not None and (cells := np.flatnonzero(credit)).size:
            on_topics = wrote @ self._paper_shares[papers]
            credit[cells] += on_topics[person[cells], weights.indices[cells]]
        return credit

    @cached_property
    def _whole_credit(self) -> NDArray[np.float64]:
        assert self._weights is not None
        credit = self._credit(self._weights, np.ones(len(self.bibliography.papers), bool))
        return np.maximum(credit, _ANY_PAPER)

    @cached_property
    def _weights(self) -> "csr_array[np.float64] | None":
        nodes = self.bibliography.papers if self.graph == "citation" else self.bibliography.people
        return importance_of(self.node_topics, nodes["id"]) if self.node_topics else None

    @cached_property
    def _paper_shares(self) -> "csr_array[np.float64] | None":
        ids = self.bibliography.papers["id"]
        return importance_of(self.paper_topics, ids) if self.paper_topics else None

    @cached_property
    def _first_years(self) -> NDArray[np.float64]:
        return self.bibliography.first_years().cast(pl.Float64).to_numpy()


def cited_by(papers: pl.DataFrame, citing: NDArray[np.bool]) -> pl.DataFrame:
    """The papers, of which only the `citing` ones keep their references."""
    return papers.with_columns(pl.when(pl.Series(citing)).then("references").otherwise([]))
