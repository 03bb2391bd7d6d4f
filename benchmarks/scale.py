"""`tap analyze` on generated networks of the paper's sizes, stage by stage."""

import argparse
import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl
import psutil

from tap_core.generator import GeneratedNetwork, generate
from tap_server import settings

from .timing import own_database, settle, tap

NETWORKS = {"coauthor": (640_134, 1_554_643, False), "citation": (2_329_760, 12_710_347, True)}
TOPICS = 200


def analyze(title: str, *arguments: object) -> None:
    """Print the time and the peak memory of the command with its workers, Neo4j apart."""
    settle()
    started, peak = time.perf_counter(), 0
    with ThreadPoolExecutor(1) as pool:
        command = pool.submit(lambda: (tap("analyze", *arguments, "--json"), time.perf_counter()))
        while not command.done():
            with suppress(psutil.Error):
                ours = psutil.Process().children(recursive=True)
                peak = max(peak, sum(each.memory_info().rss for each in ours))
            time.sleep(0.2)
    output, ended = command.result()
    answer = json.loads(output)
    files = (settings.home() / "neo4j/data/databases").rglob("*")
    disk = sum(each.stat().st_size for each in files)
    writing = answer["seconds"]["Writing influences"]
    print(
        f"  {title}: {ended - started:.1f} s, {peak / 1e9:.2f} GB of memory, a store of "
        f"{disk / 1e9:.2f} GB, {answer['influences']:,} influences at "
        f"{answer['influences'] / writing:,.0f} a second"
    )
    stages = (f"{name.lower()} {taken:.1f}" for name, taken in answer["seconds"].items())
    print("   ", ", ".join(stages), flush=True)


def write_dense(made: GeneratedNetwork, path: Path) -> None:
    """A wide table in which every node has a little of every topic, as a topic model gives."""
    random, table = np.random.default_rng(0), made.topics
    with path.open("wb") as file:
        for start in range(0, len(table.ids), 20_000):
            block = table.importance[start : start + 20_000].toarray()
            block += random.uniform(1e-5, 5e-4, block.shape)
            rows = pl.DataFrame(block, table.labels, orient="row")
            rows.insert_column(0, table.ids[start : start + 20_000].alias("node"))
            rows.write_csv(file, include_header=not start, float_precision=6)


def measure(name: str, folder: Path, dense: bool, runs: list[str]) -> None:
    nodes, edges, directed = NETWORKS[name]
    print(f"{name}: {nodes:,} nodes, {edges:,} edges and {TOPICS} topics, generated")
    made = generate(nodes, edges, TOPICS, directed=directed, seed=1)
    links, table = made.write(folder)
    if dense:
        write_dense(made, table)
    del made
    files, top = (links, "--topic-weights", table, "-n", name), ("--top-nodes", 1000)
    if "default" in runs:
        analyze("From files", *files)
    else:
        analyze("From files, with --top-nodes 1000", *files, *top)
    if "rerun" in runs:
        analyze("A rerun", "-n", name)
    if "top" in runs:
        if "default" in runs or "rerun" in runs:
            analyze("--top-nodes 1000, and removing the results above", "-n", name, *top)
        analyze("--top-nodes 1000", "-n", name, *top)


def main() -> None:
    runs = ["default", "rerun", "top"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--networks", nargs="*", choices=NETWORKS, default=list(NETWORKS))
    parser.add_argument("--runs", nargs="+", choices=runs, default=runs)
    parser.add_argument("--dense", action="store_true", help="a wide, dense topic table")
    parser.add_argument("--papers", nargs="+", default=[], help="bibliographies to time as well")
    asked = parser.parse_args()
    with own_database(), tempfile.TemporaryDirectory() as folder:
        print("Warming Neo4j up: 100,000 nodes")
        links, table = generate(100_000, 250_000, TOPICS, directed=False).write(Path(folder))
        analyze("From files", links, "--topic-weights", table, "-n", "warm")
        analyze("A rerun", "-n", "warm")
        for number, path in enumerate(asked.papers):
            print(Path(path).name)
            analyze("From the file", path, "-n", f"papers{number}")
            analyze("A rerun", "-n", f"papers{number}")
        for name in asked.networks:
            measure(name, Path(folder), asked.dense, asked.runs)
