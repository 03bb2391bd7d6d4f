"""What a Dask cluster costs: solving, the bytes shipped, and the overhead for each topic."""

import argparse
import json
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import psutil

from tap_core.cluster import cluster
from tap_core.propagation.arcs import share_arcs
from tap_core.propagation.map_reduce import solve_topics
from tap_core.propagation.relevance import Members, relevant
from tap_core.ranking import rank
from tap_core.workers import Workers, processes

from .generated import NETWORKS, Matrix, as_stored, of_the_papers_size
from .timing import seconds


@contextmanager
def on_loopback(count: int) -> Iterator[tuple[str, psutil.Popen, list[psutil.Popen]]]:
    """A scheduler's address, its process, and those of `count` workers with a thread each."""
    with ExitStack() as stack:
        card = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "scheduler.json"

        def start(*arguments: object) -> psutil.Popen:
            common = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", card]
            common += ["--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *arguments, *common]
            process = stack.enter_context(psutil.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(lambda: process.poll() is None and process.kill())
            return process

        scheduler = start("scheduler", "--port", "0")
        worker = ["worker", "--no-nanny", "--nthreads", "1", "--local-directory", card.parent]
        workers = [start(*worker) for _ in range(count)]
        while not (card.exists() and card.read_text().endswith("}")):
            if scheduler.poll() is not None:
                raise RuntimeError("The Dask scheduler did not start.")
            time.sleep(0.1)
        yield json.loads(card.read_text())["address"], scheduler, workers


def timed(
    workers: Workers, matrix: Matrix, topics: list[Members], busy: dict[str, list[psutil.Process]]
) -> None:
    """Print the time, and the processor time of each group of processes, after a warm-up."""

    def used() -> np.ndarray:
        return np.array([sum(sum(p.cpu_times()[:2]) for p in each) for each in busy.values()])

    tiny, one = Matrix(1 - np.eye(2)), np.ones(2)
    trivial = [Members(z, np.arange(2, dtype=np.int32), one, one) for z in range(len(topics))]
    for title, network, some in (
        (None, tiny, trivial),
        (f"{len(topics)} topics of two nodes", tiny, trivial),
        ("one of them, with the network's arcs", matrix, trivial[:1]),
        ("the network's topics", matrix, topics),
    ):
        arcs, before, started = share_arcs(network, workers.folder), used(), time.perf_counter()
        count = sum(len(each.mu) for each in solve_topics(workers, arcs, some))
        taken = time.perf_counter() - started
        if title:
            shares = (f"{name} {s:.2f}" for name, s in zip(busy, used() - before, strict=True))
            print(f"  {title}: {taken:.2f} s, {count:,} influences; processor: {', '.join(shares)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--network", choices=NETWORKS, default="citation")
    matrix, importance = as_stored(of_the_papers_size(parser.parse_args().network))
    topics, caller = relevant(importance), psutil.Process()

    print("Two worker processes")
    with tempfile.TemporaryDirectory() as folder, processes(2, Path(folder)) as workers:
        timed(workers, matrix, topics, {"caller": [caller], "workers": caller.children()})
        solved = list(solve_topics(workers, share_arcs(matrix, workers.folder), topics))
    ranking = seconds(lambda: [rank(topics[each.topic], each).rounds for each in solved])
    print(f"Ranking, in the caller: {ranking:.2f} s")
    shipped = {
        f"{matrix.nnz:,} arcs, to each worker": share_arcs(matrix),
        f"{sum(len(each.nodes) for each in topics):,} memberships, out": topics,
        "scores, back": solved,
    }
    for title, value in shipped.items():
        print(f"{title}: {len(pickle.dumps(value, pickle.HIGHEST_PROTOCOL)) / 1e6:.0f} MB")

    print("Two Dask workers")
    with on_loopback(2) as (address, scheduler, solvers), cluster(address) as workers:
        workers.client.wait_for_workers(2)
        busy = {"caller": [caller], "scheduler": [scheduler], "workers": solvers}
        timed(workers, matrix, topics, busy)
        for name, process in (("scheduler", scheduler), ("worker", solvers[0])):
            print(f"  a {name}'s memory afterwards: {process.memory_info().rss / 1e6:.0f} MB")
