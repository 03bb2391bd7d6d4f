"""TAP against NumPy sweeps, and two workers against one: python -m benchmarks.propagation ACL"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse

import tap_core
from tap_core.propagation.arcs import share_arcs
from tap_core.propagation.map_reduce import solve_topics
from tap_core.propagation.reference import propagate
from tap_core.propagation.relevance import relevant
from tap_core.workers import processes, wait_for_all

from .acl import coauthors
from .timing import seconds, side_by_side

Matrix = sparse.csr_array


def one_topic(matrix: Matrix, importance: np.ndarray) -> None:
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


def many_topics(matrix: Matrix, importance: np.ndarray) -> None:
    def on_threads(count: int) -> float:
        return seconds(lambda: tap_core.influence(matrix, importance, min_share=0, workers=count))

    def on_processes(count: int) -> float:
        """As in a run, where the workers have started while the links were read."""
        topics = relevant(Matrix(importance), min_share=0)
        with tempfile.TemporaryDirectory() as folder, processes(count, Path(folder)) as workers:
            arcs = share_arcs(matrix, workers.folder)
            list(workers.map(wait_for_all, [()] * count))
            list(solve_topics(workers, arcs, topics[:count]))
            return seconds(lambda: [len(each.mu) for each in solve_topics(workers, arcs, topics)])

    for name, run in (("tap_core.influence", on_threads), ("worker processes", on_processes)):
        print(f"{importance.shape[1]} topics, {name}")
        one, two = side_by_side({"1 worker": partial(run, 1), "2 workers": partial(run, 2)}, 5)
        print(f"  {one / two:.2f}x")


if __name__ == "__main__":
    acl = coauthors(Path(sys.argv[1]))[1].tocsr()
    print(f"{acl.shape[0]:,} nodes, {acl.nnz:,} arcs")
    weights = np.random.default_rng(0).uniform(0.01, 1, (acl.shape[0], 50))
    one_topic(acl, weights[:, 0].copy())
    many_topics(acl, weights)
