"""Workers and partitions change the time, and nothing else."""

import multiprocessing
import os
import signal

import numpy as np
import pytest
from scipy import sparse

from tap_core.errors import TapError
from tap_core.generator import generate
from tap_core.propagation.arcs import share_arcs
from tap_core.propagation.map_reduce import solve_topics
from tap_core.propagation.relevance import relevant
from tap_core.workers import processes, threads, wait_for_all


def solve(workers, topics, directed=False, **options):
    made = generate(4000, 16_000, 5, directed=directed)
    edges = made.edges
    arcs = sparse.csr_array((edges.weight, (edges.follower, edges.influencer)), (4000, 4000))
    shared = share_arcs(arcs if directed else arcs + arcs.T, workers.folder)
    members = relevant(made.topics.importance)[:topics]
    return sorted(solve_topics(workers, shared, members, **options), key=lambda each: each.topic)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("count", [2, 3, 7])
def test_partitions_on_threads(count, directed):
    with threads(1) as one, threads(count) as several:
        expected = solve(one, 1, directed)
        np.testing.assert_equal(solve(several, 1, directed, split_arcs=0), expected)
    assert expected[0].rounds >= 20  # Long enough for some rows to sleep.


@pytest.mark.parametrize("seed", range(30))
def test_partitions_of_few_nodes_with_hubs_loops_and_zeros(seed):
    rng = np.random.default_rng(seed)
    nodes = rng.integers(1, 40)
    weight = rng.random((nodes, nodes)) * (rng.random((nodes, nodes)) < rng.random() / 4)
    weight[:, rng.integers(nodes)] = weight[rng.integers(nodes)] = seed % 2
    matrix = sparse.csr_array(weight)
    matrix.data[::7] = 0
    importance = sparse.csr_array(rng.random((nodes, 1)) * (rng.random((nodes, 1)) < 0.8))
    arguments = share_arcs(matrix), relevant(importance), 0
    with threads(1) as one, threads(rng.integers(2, 9)) as several:
        [expected], [found] = solve_topics(one, *arguments), solve_topics(several, *arguments)
    np.testing.assert_equal(found, expected)
    member = importance.toarray() > 0
    kept = (matrix.toarray() > 0) & member & member.T & ~np.eye(nodes, dtype=bool)
    ends = np.column_stack([found.follower, found.influencer]).tolist()
    assert sorted(ends) == np.argwhere(kept).tolist()


def test_a_split_topic_of_many_blocks():
    rng = np.random.default_rng(0)
    matrix = sparse.random_array((40_000, 40_000), density=5e-5, format="csr", rng=rng)
    arguments = share_arcs(matrix), relevant(sparse.csr_array(rng.random((40_000, 1)))), 0
    with threads(1) as one, threads(2) as two:
        np.testing.assert_equal(*([*solve_topics(each, *arguments)] for each in (one, two)))


def test_topics_and_partitions_on_processes(tmp_path):
    with threads(1) as one, processes(3, tmp_path) as three:
        np.testing.assert_equal(solve(three, 5), solve(one, 5))
        np.testing.assert_equal(solve(three, 2, split_arcs=0), solve(one, 2))
        assert len(list(tmp_path.iterdir())) == 2  # Each call's arcs, and nothing of its topics.


def test_a_worker_that_dies_while_another_waits_for_it_is_an_error(tmp_path):
    def kill_one():
        with processes(2, tmp_path) as workers:
            list(workers.map(os.getpid, [()]))
            waiting = workers.map(wait_for_all, [()])
            os.kill(multiprocessing.active_children()[0].pid, signal.SIGKILL)
            list(waiting)

    with pytest.raises(TapError, match="worker process died"):
        kill_one()
    assert not multiprocessing.active_children()


def test_a_task_that_fails_while_another_waits_for_it_is_an_error(tmp_path):
    def fail_one(pool):
        with pool as workers:
            workers.map(wait_for_all, [()])
            list(workers.map(int, [("not a number",)]))

    for pool in (threads(2), processes(2, tmp_path)):
        with pytest.raises(ValueError, match="not a number"):
            fail_one(pool)
