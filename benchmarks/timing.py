"""Timing, and a database of the benchmark's own."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import psutil

from tap_server import database

TAP = Path(sys.executable).with_name("tap")


def tap(*arguments: object) -> str:
    """Run the command, and return its standard output."""
    done = subprocess.run(
        [TAP, *map(str, arguments)], stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def side_by_side(contenders: Mapping[str, Callable[[], float]], rounds: int) -> list[float]:
    """Take turns, so that a noisy spell hits all alike. Print and return the median seconds."""
    times = zip(*([each() for each in contenders.values()] for _ in range(rounds)), strict=True)
    medians = []
    for name, taken in zip(contenders, times, strict=True):
        medians.append(statistics.median(taken))
        print(
            f"  {name:<46}{medians[-1]:8.3f} s  ({min(taken):.3f} to {max(taken):.3f})", flush=True
        )
    return medians


def settle() -> None:
    """Wait until Neo4j is idle, so that no turn pays for what the last one left it to do."""
    jvm = psutil.Process(database.status()["pid"])
    while jvm.cpu_percent(interval=1) > 10:
        pass


@contextmanager
def own_database() -> Iterator[Path]:
    """A managed Neo4j in a temporary TAP_HOME."""
    os.environ.pop("NEO4J_URI", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ["TAP_HOME"] = home
        try:
            database.start()
            yield Path(home)
        finally:
            database.stop()
