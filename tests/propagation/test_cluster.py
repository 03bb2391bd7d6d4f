"""A real Dask scheduler and worker processes, on loopback."""

import threading
import time

import numpy as np
import pytest

from benchmarks.cluster import on_loopback
from tap_core.cluster import cluster
from tap_core.errors import TapError
from tap_core.workers import threads
from tests.propagation.test_map_reduce import solve


@pytest.fixture(scope="module")
def dask():
    """The scheduler's address, its process, and two workers', which the tests kill in turn."""
    with on_loopback(2) as started:
        yield started


def test_a_command_publishes_the_same_scores(dask, tap, example, save):
    links = save("follower,influencer,weight\n1,0,1\n2,1,3\n2,4,2\n3,1,1\n")
    weights = save("id,all\n0,.6\n1,.3\n2,.5\n3,.2\n4,.4\n", "weights.csv")
    tap("analyze", links, "--topic-weights", weights, "-n", "clustered", "--scheduler", dask[0])
    here, there = (
        [row["mu"] for row in tap.json("influencers", 2, "-t", 0, "-n", name)["influencers"]]
        for name in (example, "clustered")
    )
    tap("drop", "clustered")
    assert there == here == pytest.approx([9 / 17, 8 / 17], abs=0.001)


def test_another_version_is_refused(dask, tmp_path, monkeypatch):
    (folder := tmp_path / "topical_influence-99.dist-info").mkdir()
    (folder / "METADATA").write_text("Name: topical-influence\nVersion: 99\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(TapError, match="influence 99 on the Dask scheduler"), cluster(dask[0]):
        pass


def test_scores_are_the_same_though_a_worker_is_killed(dask):
    address, _, processes = dask
    with threads(1) as one, cluster(address) as workers:
        workers.client.wait_for_workers(2)
        expected = solve(one, 5)
        np.testing.assert_equal(solve(workers, 5, split_arcs=0), expected)

        class Killing:
            """Kills a worker that holds the arcs and has a task under way."""

            count, folder, shares_memory = 2, None, False

            def map(self, task, arguments):
                def slowly(*each):
                    time.sleep(0.4)
                    return task(*each)

                results = workers.map(slowly, arguments)
                yield next(results)
                assert sum(map(len, workers.client.processing().values())) > 1
                processes[0].kill()
                yield from results

        np.testing.assert_equal(solve(Killing(), 5), expected)
        assert len(workers.client.nthreads()) == 1


def test_losing_the_last_worker_is_an_error(dask, monkeypatch):
    address, _, processes = dask

    def lose_them():
        with cluster(address) as workers:
            monkeypatch.setattr("tap_core.cluster.PATIENCE", 0.1)
            results = workers.map(time.sleep, [(0,), (60,)])
            for process in processes:
                process.kill()
                process.wait()
            list(results)

    with pytest.raises(TapError, match="has no workers"):
        lose_them()


def test_losing_the_scheduler_while_waiting_for_workers_is_an_error(monkeypatch):
    monkeypatch.setattr("tap_core.cluster.PATIENCE", 3)
    with on_loopback(0) as (address, scheduler, _):
        threading.Timer(0.5, scheduler.kill).start()
        with pytest.raises(TapError, match=r"scheduler .*at tcp"), cluster(address):
            pass


def test_an_address_that_is_none_is_an_error():
    with pytest.raises(TapError, match="No Dask scheduler answers"), cluster("tcp://127.0.0.1:x"):
        pass
