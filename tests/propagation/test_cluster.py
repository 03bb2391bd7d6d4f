"""A real Dask scheduler and worker processes, on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack

import numpy as np
import pytest

from tap_core.cluster import cluster
from tap_core.errors import TapError
from tap_core.workers import threads
from tests.propagation.test_map_reduce import solve


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """The scheduler's address, and its two workers."""
    folder = tmp_path_factory.mktemp("dask")
    card = folder / "scheduler.json"
    with ExitStack() as stack:

        def start(*arguments):
            common = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", card]
            common += ["--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen([sys.executable, "-m", "dask", *arguments, *common])
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        workers = [start("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
        while not (card.exists() and card.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.1)
        yield json.loads(card.read_text())["address"], workers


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


def test_scores_are_the_same_though_a_worker_is_killed(dask):
    address, processes = dask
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


def test_an_address_that_is_none_is_an_error():
    with pytest.raises(TapError, match="No Dask scheduler answers"), cluster("tcp://127.0.0.1:x"):
        pass
