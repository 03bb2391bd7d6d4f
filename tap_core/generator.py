"""Seeded networks that behave like real ones, for demonstrations, tests and benchmarks.

Each topic has a community. A node's activity is heavy-tailed and decides both how often it is
linked and how important it is; each community's most active nodes are its planted influencers.
"""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from .errors import InputError
from .network import EdgeList, TopicTable

_SUBJECTS = """data mining, machine learning, databases, information retrieval, computer vision,
natural language processing, robotics, cryptography, computer graphics, distributed systems,
bioinformatics, programming languages, visualization, computer networks, quantum computing,
game theory"""
_ADJECTIVES = """Amber Ashen Azure Bold Brisk Bronze Calm Cobalt Copper Crimson Dapper Dusky Eager
Emerald Fleet Frosty Gentle Golden Hardy Indigo Ivory Jolly Keen Lively Lofty Lunar Mellow Merry
Nimble Ochre Plucky Quiet Russet Saffron Silver Snowy Solar Tawny Teal Velvet"""
_BIRDS = """Albatross Avocet Bittern Bobolink Bulbul Condor Cormorant Cuckoo Curlew Dipper Dunlin
Egret Eider Falcon Flamingo Fulmar Gannet Godwit Goldcrest Grebe Heron Hoopoe Hornbill Ibis Jackdaw
Kestrel Kingfisher Kiwi Lapwing Linnet Lorikeet Magpie Nightjar Nuthatch Oriole Osprey Owl Pelican
Petrel Pipit Plover Puffin Quetzal Sandpiper Siskin Stork Tanager Toucan Wagtail Warbler"""

_TEAM_SIZES, _TEAM_ODDS = (2, 3, 4, 5, 6), (0.4, 0.32, 0.17, 0.08, 0.03)
_TAIL = 1.35  # Pareto index of activity; degrees then fall off with an exponent near 2.35.
_SHARES = (0.58, 0.22, 0.14, 0.06)  # The mean shares of a node's own topic and three others.
_LEAST_SHARES = (0.12, 0.06, 0.06, 0.01)
_NEARBY = 10  # How many topics on either side of one count as related to it.

Nodes = NDArray[np.int64]


@dataclass(frozen=True)
class GeneratedNetwork:
    edges: EdgeList
    topics: TopicTable
    """Its rows are in the order of `edges.ids`."""
    planted: list[NDArray[np.int64]]
    """Each topic's planted influencers, strongest first, as row numbers."""
    community: NDArray[np.int64]
    """Each node's own topic."""

    def write(self, folder: Path) -> tuple[Path, Path]:
        """Write an edge list that states its direction, and a long topic table."""
        folder.mkdir(parents=True, exist_ok=True)
        edge_file, topic_file = folder / "edges.csv", folder / "topics.csv"
        edges, topics = self.edges, self.topics
        ends = ("follower", "influencer") if edges.directed else ("source", "target")
        links = pl.DataFrame([edges.follower, edges.influencer, edges.weight], [*ends, "weight"])
        if not edges.directed:
            links = links.with_columns(type=pl.lit("Undirected"))
        links.sample(fraction=1, shuffle=True, seed=0).write_csv(edge_file)

        cells = topics.importance.tocoo()
        rows = pl.DataFrame({"node": cells.row, "topic": cells.col, "weight": cells.data})
        rows = rows.sample(fraction=1, shuffle=True, seed=0)
        # A reader numbers topics as they first appear, so one row of each leads, in order.
        lead = pl.when(pl.col("topic").is_first_distinct()).then("topic")
        rows = rows.sort(lead, nulls_last=True, maintain_order=True)
        rows = rows.with_columns(topic=pl.Series(topics.labels).gather(rows["topic"]))
        if topics.names is not None:
            rows.insert_column(1, topics.names.gather(rows["node"]).alias("name"))
        rows.write_csv(topic_file)
        return edge_file, topic_file


def generate(
    nodes: int,
    edges: int,
    topics: int,
    *,
    directed: bool,
    seed: int = 0,
    cohesion: float = 0.6,
    influencers: int = 3,
) -> GeneratedNetwork:
    """Make a network with exactly these counts.

    About `cohesion` of its edges lie inside a community, and most others join related ones. Each
    topic has up to `influencers` planted. Given as many edges as nodes, no node is isolated.

    >>> network = generate(600, 1800, 6, directed=False)
    >>> len(network.edges.weight), network.topics.labels[0]
    (1800, 'data mining')
    """
    pairs = nodes * (nodes - 1) // (1 if directed else 2)
    if not 1 <= topics <= nodes:
        raise InputError(f"{nodes:,} nodes can have from 1 to {nodes:,} topics, not {topics:,}.")
    if not 1 <= edges <= pairs:
        raise InputError(f"{nodes:,} nodes can have from 1 to {pairs:,} edges, not {edges:,}.")
    if not 0 <= cohesion <= 1 or influencers < 0:
        raise InputError("cohesion must be from 0 to 1, and influencers at least 0.")
    random = np.random.default_rng(seed)
    population = _Population(nodes, topics, influencers, cohesion, random)
    follower, influencer, weight = _link(population, edges, directed, random)

    # The population is sorted by community, which ids must not give away.
    row = random.permutation(nodes)
    place = np.argsort(row)
    ids = pl.int_range(nodes, eager=True).cast(pl.String).alias("id")
    ends = (row[end].astype(np.int32) for end in (follower, influencer))
    links = EdgeList(ids, next(ends), next(ends), weight, directed)
    importance = _importance(population, random)[place]
    table = TopicTable(ids, _labels(topics), importance, _names(nodes, random))
    planted = [row[leaders] for leaders in population.planted]
    return GeneratedNetwork(links, table, planted, population.community[place])


class _Population:
    """Nodes in order of community, and how they choose partners."""

    def __init__(
        self,
        nodes: int,
        topics: int,
        influencers: int,
        cohesion: float,
        random: np.random.Generator,
    ) -> None:
        self.nodes, self.topics, self.cohesion, self._random = nodes, topics, cohesion, random
        # Two members of a team are in one community only if both stay, so more of them must.
        self.loyalty = cohesion**0.7
        odds = random.lognormal(sigma=0.2, size=topics)
        sizes = 1 + random.multinomial(nodes - topics, odds / odds.sum())
        self.community = np.repeat(np.arange(topics), sizes)
        starts = np.r_[0, np.cumsum(sizes)]
        # Quantiles, not draws, so that no seed gives one node a large part of all edges.
        rank = np.arange(nodes) - starts[self.community]
        self.activity = (sizes[self.community] / (rank + 2)) ** (1 / _TAIL)
        self.activity *= random.uniform(0.97, 1.03, nodes)
        self.activity[rank < influencers] *= 2
        self.planted = [
            start + np.arange(min(influencers, size))
            for start, size in zip(starts, sizes, strict=False)
        ]
        # A node holds tickets in proportion to its activity, so a draw is a single look-up.
        tickets = np.ceil(4 * self.activity).astype(np.int64)
        self._holder = np.repeat(np.arange(nodes, dtype=np.int32), tickets)
        self._first_ticket = np.r_[0, np.cumsum(tickets)][starts]

    def anyone(self, count: int) -> Nodes:
        return self._holder[self._random.integers(len(self._holder), size=count)].astype(np.int64)

    def partners(self, nodes: Nodes, loyalty: float) -> Nodes:
        """One for each node: from its own community with the chance `loyalty`, else another's."""
        community = self.community[nodes]
        away = np.flatnonzero(self._random.random(len(nodes)) >= loyalty)
        if self.topics > 1:
            step = self._random.choice(_steps(self.topics), len(away), p=_step_odds(self.topics))
            community[away] = (community[away] + step) % self.topics
        low, high = self._first_ticket[community], self._first_ticket[community + 1]
        return np.asarray(self._holder[self._random.integers(low, high)], np.int64)


def _steps(topics: int) -> NDArray[np.int64]:
    """Topics stand in a ring; these lead from one to each other, nearest first."""
    steps = np.arange(1, topics)
    return steps[np.argsort(np.minimum(steps, topics - steps), kind="stable")]


def _step_odds(topics: int) -> NDArray[np.float64]:
    odds = 1 / (1 + np.arange(topics - 1) // 2) ** 2
    return np.asarray(odds / odds.sum())


def _link(
    population: _Population, edges: int, directed: bool, random: np.random.Generator
) -> tuple[Nodes, Nodes, NDArray[np.float64]]:
    """Draw links until `edges` are distinct. A link weighs as many times as it was drawn."""
    nodes = population.nodes
    keys, weight = np.empty(0, np.int64), np.empty(0)
    draw = _citations if directed else _teams
    tail, head = _first_links(population, edges, directed, random)
    while True:
        if not directed:
            tail, head = np.minimum(tail, head), np.maximum(tail, head)
        drawn = (tail * nodes + head)[tail != head]
        before = len(keys)
        keys, weight = _add(keys, weight, drawn, edges)
        if len(keys) == edges:
            return keys // nodes, keys % nodes, weight
        if len(keys) - before < len(drawn) / 4:
            # Hubs and communities are full, so favouring them would never finish.
            tail, head = np.divmod(_unused(keys, nodes, directed, random), nodes)
        else:
            tail, head = draw(population, int(1.2 * (edges - len(keys))) + 50, random)


def _first_links(
    population: _Population, edges: int, directed: bool, random: np.random.Generator
) -> tuple[Nodes, Nodes]:
    """A link for everyone. Co-authors start in small teams, each around one mentor."""
    everyone = random.permutation(population.nodes)
    # In a sparse network the edges run out before team mates are linked.
    mates_linked = 0 if directed else edges / population.nodes - 1
    loyalty = np.interp(mates_linked, (0, 1), (population.cohesion, population.loyalty))
    mentor = population.partners(everyone, float(loyalty))
    team = np.arange(population.nodes)
    if not directed:
        order = np.argsort(population.community[mentor], kind="stable")
        team = np.maximum.accumulate(team * (random.random(len(team)) < 0.5))
        everyone, mentor = everyone[order], mentor[order][team]
    while (alone := everyone == mentor).any():
        mentor[alone] = population.partners(everyone[alone], population.cohesion / 2)
    tails, heads = [everyone], [mentor]
    for gap in range(1, max(_TEAM_SIZES) - 1):
        mates = np.flatnonzero(team[gap:] == team[:-gap])
        tails.append(everyone[mates])
        heads.append(everyone[mates + gap])
    return np.concatenate(tails), np.concatenate(heads)


def _citations(
    population: _Population, count: int, random: np.random.Generator
) -> tuple[Nodes, Nodes]:
    """The active cite somewhat more than others, and are cited far more."""
    citing = np.where(
        random.random(count) < 0.3,
        population.anyone(count),
        random.integers(population.nodes, size=count),
    )
    return citing, population.partners(citing, population.cohesion)


def _teams(population: _Population, count: int, random: np.random.Generator) -> tuple[Nodes, Nodes]:
    """About `count` pairs, team after team: all the co-authors of a paper are linked."""
    largest = max(_TEAM_SIZES)
    left, right = np.triu_indices(largest, 1)
    sizes = random.choice(_TEAM_SIZES, count // 4 + 1, p=_TEAM_ODDS)
    lead = population.anyone(len(sizes))
    team = np.column_stack(
        [lead, *(population.partners(lead, population.loyalty) for _ in range(1, largest))]
    )
    present = right < sizes[:, None]
    return team[:, left][present], team[:, right][present]


def _unused(keys: Nodes, nodes: int, directed: bool, random: np.random.Generator) -> Nodes:
    """Links that are not yet taken, in random order."""
    tried = random.choice(nodes**2, min(nodes**2, 8 * len(keys) + 50), replace=False)
    tail, head = np.divmod(tried, nodes)
    return tried[(tail != head if directed else tail < head) & ~np.isin(tried, keys)]


def _add(
    keys: Nodes, weight: NDArray[np.float64], drawn: Nodes, limit: int
) -> tuple[Nodes, NDArray[np.float64]]:
    """Count in the drawn links, in order, until there are `limit` distinct ones."""
    links = pl.DataFrame({"key": np.r_[keys, drawn], "weight": np.r_[weight, np.ones(len(drawn))]})
    links = links.group_by("key", maintain_order=True).sum().head(limit)
    return links["key"].to_numpy(), links["weight"].to_numpy()


def _importance(population: _Population, random: np.random.Generator) -> "csr_array[np.float64]":
    """Activity, shared between a node's own topic and a few related ones."""
    nodes, topics = population.nodes, population.topics
    count = min(len(_SHARES), topics)
    related = _steps(topics)[: 2 * _NEARBY]
    # Dividing exponential draws by the odds and sorting samples without replacement.
    race = random.exponential(size=(nodes, len(related))) / np.sqrt(
        _step_odds(topics)[: len(related)]
    )
    steps = np.column_stack([np.zeros(nodes, np.int64), related[np.argsort(race)[:, : count - 1]]])
    shares = -np.sort(-random.dirichlet(12 * np.array(_SHARES[:count]), nodes))
    for leaders in population.planted:
        shares[leaders] = np.array(_SHARES[:count]) ** 2 / np.square(_SHARES[:count]).sum()
    floor = np.array(_LEAST_SHARES[:count])
    shares = floor + (1 - floor.sum()) * shares
    values = np.round(shares * population.activity[:, None], 4)
    columns = ((population.community[:, None] + steps) % topics).astype(np.int32)
    starts = np.arange(nodes + 1, dtype=np.int32) * count
    importance = csr_array((values.ravel(), columns.ravel(), starts), shape=(nodes, topics))
    importance.sort_indices()
    return importance


def _labels(topics: int) -> list[str]:
    subjects = [subject.strip() for subject in _SUBJECTS.split(",")]
    return subjects[:topics] + [f"topic {z}" for z in range(len(subjects), topics)]


def _names(nodes: int, random: np.random.Generator) -> pl.Series | None:
    names = [" ".join(pair) for pair in product(_ADJECTIVES.split(), _BIRDS.split())]
    if nodes > len(names):
        return None
    return pl.Series("name", names).gather(random.permutation(len(names))[:nodes])
