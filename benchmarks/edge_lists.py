"""Edges read a second, by format and kind of id, at one size and at ten times that.

    python -m benchmarks edge_lists [EDGES]

The graphs are random, with a node for every five edges, so that the cache helps little.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np
import polars as pl

from tap_core.readers import read_edges

ROUNDS = 5


def links(count: int, spelling: str) -> pl.DataFrame:
    draw = np.random.default_rng(0)
    ends = {end: draw.integers(count // 5, size=count) for end in ("source", "target")}
    rows = pl.DataFrame({**ends, "weight": draw.integers(1, 1000, count) / 100})
    return rows.with_columns(pl.format(spelling, end).alias(end) for end in ends)


CASES: dict[str, Callable[[int, Path], None]] = {
    "SNAP, numbers": lambda count, path: (
        links(count, "{}").drop("weight").write_csv(path, separator="\t", include_header=False)
    ),
    "CSV, short text ids, weights": lambda count, path: links(count, "user_{}").write_csv(path),
    "CSV, names, weights": lambda count, path: links(count, "Amber Héron {}").write_csv(path),
    "CSV, quoted names, weights": lambda count, path: links(count, "Heron, A. {}").write_csv(path),
    "Parquet, names, weights": lambda count, path: links(count, "Amber Heron {}").write_parquet(
        path
    ),
}


def measure(path: Path) -> tuple[float, float]:
    """The median seconds, by the clock and of all processors."""
    times = []
    for _ in range(ROUNDS):
        clock, processor = time.perf_counter(), time.process_time()
        read_edges([path], directed=True)
        times.append((time.perf_counter() - clock, time.process_time() - processor))
    return median(each[0] for each in times), median(each[1] for each in times)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("edges", type=int, nargs="?", default=1_000_000, help="the smaller size")
    count = parser.parse_args().edges
    print(f"{'Million edges a second':<32}{'edges':>12}{'clock':>8}{'CPU':>8}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edges")
        for name, write in CASES.items():
            for size in count, 10 * count:
                write(size, path)
                rates = "".join(f"{size / seconds / 1e6:8.2f}" for seconds in measure(path))
                print(f"{name:<32}{size:>12,}{rates}", flush=True)
