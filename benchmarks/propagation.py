"""TAP against NumPy sweeps, two workers against one, and what a hub costs."""

import argparse
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse

import tap_core
from tap_core.generator import generate
from tap_core.propagation.arcs import share_arcs
from tap_core.propagation.map_reduce import solve_topics
from tap_core.propagation.reference import propagate
from tap_core.propagation.relevance import Members, degree_importance, relevant
from tap_core.workers import processes

from .acl import coauthors
from .generated import Matrix, as_stored, of_the_papers_size
from .timing import seconds, side_by_side

MILLION = 1_000_000


@contextmanager
def on_processes(count: int) -> Iterator[Callable[[Matrix, list[Members]], Callable[[], float]]]:
    """Gives timers. As in a run, the workers have started and the arcs are shared beforehand."""
    with tempfile.TemporaryDirectory() as folder, processes(count, Path(folder)) as workers:

        def timer(matrix: Matrix, topics: list[Members]) -> Callable[[], float]:
            arcs = share_arcs(matrix, workers.folder)
            rounds, checksum = 0, 0
            for each in solve_topics(workers, arcs, topics):
                rounds, checksum = max(rounds, each.rounds), checksum ^ zlib.crc32(each.mu)
            print(f"  on {count}: {rounds} rounds, and the scores' checksum is {checksum:08x}")
            return lambda: seconds(lambda: [s.rounds for s in solve_topics(workers, arcs, topics)])

        yield timer


def against_numpy(matrix: Matrix, importance: np.ndarray) -> None:
    arcs = matrix.tocoo()
    i, j = arcs.row.astype(np.intp), arcs.col.astype(np.intp)

    def mu_of(result: tap_core.Influence, name: np.ndarray) -> np.ndarray:
        return Matrix((result.mu, (result.follower, result.influencer)), matrix.shape)[
            name[i], name[j]
        ]

    fast = partial(tap_core.influence, matrix, importance, workers=1)
    plain = partial(propagate, i, j, arcs.data, importance)
    result, (expected, _, rounds) = fast(), plain()
    mu = mu_of(result, np.arange(len(importance)))
    print(f"One topic: {result.rounds[0]} rounds; the reference took {rounds}")
    print(f"  within 0.01 of the reference: {np.mean(np.abs(mu - expected) <= 0.01):.4%} of arcs")

    rng = np.random.default_rng(1)
    name, rows = rng.permutation(len(importance)), rng.permutation(len(i))
    moved = sparse.coo_array((arcs.data[rows], (name[i[rows]], name[j[rows]])), matrix.shape)
    change = mu_of(tap_core.influence(moved, importance[np.argsort(name)]), name) - mu
    print(f"  largest change with rows shuffled and nodes renamed: {np.abs(change).max():.1g}")

    slow, quick = side_by_side(
        {"NumPy reference": partial(seconds, plain), "tap_core.influence": partial(seconds, fast)},
        3,
    )
    print(f"  {slow / quick:.0f}x")


def two_against_one(matrix: Matrix, importance: Matrix, turns: int) -> None:
    topics = relevant(importance, min_share=0)
    print(f"{len(topics)} unfiltered, on worker processes")
    with on_processes(1) as one, on_processes(2) as two:
        _ratio(one(matrix, topics), two(matrix, topics), turns)
    print(f"{len(topics)} unfiltered, with tap_core.influence")
    influence = partial(tap_core.influence, matrix, importance, 0)
    _ratio(*(partial(seconds, partial(influence, count)) for count in (1, 2)), turns)


def _ratio(on_one: Callable[[], float], on_two: Callable[[], float], turns: int) -> None:
    one, two = side_by_side({"1 worker": on_one, "2 workers": on_two}, turns)
    print(f"  {one / two:.2f}x")


def hubs(directed: bool, turns: int) -> None:
    """A million more links, between random pairs or all at one node."""
    base = as_stored(generate(1_100_000, 2_500_000, 200, directed=directed, seed=1))[0]
    some, others = (np.random.default_rng(seed).permutation(base.shape[0]) for seed in (0, 1))
    hub, some, others = np.full(MILLION, some[-1]), some[:MILLION], others[:MILLION]
    added = {"no hub": (some, others), "a million followers": (some, hub)}
    if directed:
        added["a million candidates"] = (hub, some)
    with ExitStack() as stack:
        pools = {count: stack.enter_context(on_processes(count)) for count in (1, 2)}
        timers = {}
        for name, ends in added.items():
            more = Matrix((np.ones(MILLION), ends), base.shape)
            matrix = base + (more if directed else more + more.T)
            print(f"{'Directed' if directed else 'Undirected'}, {name}: {matrix.nnz:,} arcs")
            topics = relevant(degree_importance(matrix))
            timers |= {f"{name}, on {n}": timer(matrix, topics) for n, timer in pools.items()}
        side_by_side(timers, turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", help="split, hubs, or a bibliography such as acl.jsonl.gz")
    parser.add_argument("--turns", type=int, default=5)
    options = parser.parse_args()
    if options.what == "split":
        matrix = as_stored(of_the_papers_size("citation"))[0]
        two_against_one(matrix, degree_importance(matrix), options.turns)
    elif options.what == "hubs":
        for directed in (True, False):
            hubs(directed, options.turns)
    else:
        matrix = coauthors(Path(options.what))[1].tocsr()
        print(f"{matrix.shape[0]:,} nodes, {matrix.nnz:,} arcs")
        weights = np.random.default_rng(0).uniform(0.01, 1, (matrix.shape[0], 50))
        against_numpy(matrix, weights[:, 0].copy())
        two_against_one(matrix, Matrix(weights), options.turns)
