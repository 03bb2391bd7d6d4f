"""Requests a second for "who influences X on z", beside a bare Flask route on the same gunicorn.

    python -m benchmarks load NETWORK [--seconds 10] [--rounds 3]    the two take turns
    python -m benchmarks load NETWORK --long                         five minutes, ours alone
    python -m benchmarks load NETWORK --rerun                        while a job reruns NETWORK

It needs `wrk`, and an analysed network in the managed database of TAP_HOME. Each request names a
random node and one of that node's topics, and each is put to Neo4j: no answer is cached.
"""

import argparse
import json
import os
import random
import shutil
import signal
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import psutil
import requests

from tap_server import database
from tap_server.api import serving
from tap_server.api.secret import token
from tap_server.store import networks, open_store

from .serving import Server, answering, bearer, served

CONNECTIONS = 16
QUESTIONS = 200_000
SCRIPT = """
local requests, next = {}, 0
function init(args)
  for path in io.lines(args[1]) do requests[#requests + 1] = wrk.format("GET", path) end
  next = tonumber(args[2]) % #requests
end
function request()
  next = next % #requests + 1
  return requests[next]
end
function done(summary, latency)
  local e = summary.errors
  print(string.format("[%d, %d, %d, %d, %d]", summary.requests, summary.duration,
    latency:percentile(50), latency:percentile(99),
    e.connect + e.read + e.write + e.status + e.timeout))
end
"""


class Figures(NamedTuple):
    rate: float
    median_ms: float
    p99_ms: float
    errors: int
    server_cpu_ms: float
    neo4j_cpu_ms: float

    def __str__(self) -> str:
        return (
            f"{self.rate:6,.0f} a second, median {self.median_ms:.1f} ms, p99 {self.p99_ms:.1f} ms,"
            f" {self.errors} errors; CPU a request: server {self.server_cpu_ms:.2f} ms,"
            f" Neo4j {self.neo4j_cpu_ms:.2f} ms"
        )


def write_questions(name: str, folder: Path, any_topic: bool) -> None:
    store, chance = open_store(), random.Random(0)
    network = networks.get(store, name)
    members = store.rows(
        f"MATCH (node:{network.label})-[:HAS_TOPIC {{run: $run}}]->(topic) "
        "RETURN node.id, collect(topic.id) ORDER BY node.id",
        run=network.run,
    )
    every_topic = sorted({topic for _, topics in members for topic in topics})
    with (folder / "questions").open("w") as file:
        for node, topics in chance.choices(members, k=QUESTIONS):
            asked = {"node": node, "topic": chance.choice(every_topic if any_topic else topics)}
            print(f"/api/v1/networks/{name}/influencers?{urlencode(asked)}", file=file)
    (folder / "script.lua").write_text(SCRIPT)


def load(
    server: Server, folder: Path, seconds: int, meanwhile: Callable[[], object] | None = None
) -> Figures:
    """Ask for that long, or until `meanwhile` returns."""
    family = psutil.Process(server.pid).children(recursive=True)
    web = [each for each in family if "gunicorn" in each.cmdline()]
    groups = web, [psutil.Process(database.status()["pid"])]

    def cpu() -> list[float]:
        return [sum(sum(each.cpu_times()[:2]) for each in group) for group in groups]

    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}", "-s", str(folder / "script.lua")]
    command += ["-H", f"Authorization: Bearer {token()}", server.url]
    command += ["--", str(folder / "questions"), str(random.randrange(QUESTIONS))]
    before = cpu()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wrk:
        if meanwhile:
            try:
                time.sleep(2)  # wrk reads its questions.
                meanwhile()
            finally:
                wrk.send_signal(signal.SIGINT)
        count, micros, median, p99, errors = json.loads(wrk.communicate()[0].splitlines()[-1])
    spent = [1000 * (b - a) / max(count, 1) for a, b in zip(before, cpu(), strict=True)]
    return Figures(count / micros * 1e6, median / 1000, p99 / 1000, errors, *spent)


def rerun(server: Server, name: str) -> None:
    began, headers = time.perf_counter(), bearer()
    queued = requests.post(f"{server.url}/api/v1/networks/{name}/jobs", json={}, headers=headers)
    queued.raise_for_status()
    job = queued.json()
    while job["state"] in ("queued", "running"):
        time.sleep(0.5)
        job = requests.get(server.url + queued.headers["Location"], headers=headers).json()
    print(f"  The rerun is {job['state']} after {time.perf_counter() - began:.0f} s.")


@contextmanager
def bare(name: str) -> Iterator[Server]:
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
    with socket.create_server(("127.0.0.1", 0)) as listener:
        application = f"benchmarks.bare:create_app({name!r})"
        gunicorn = serving.gunicorn(application, listener, tempfile.mkdtemp())
        try:
            yield answering(f"http://127.0.0.1:{listener.getsockname()[1]}", os.getpid())
        finally:
            gunicorn.stop()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("network")
    parser.add_argument("--seconds", type=int, default=10, help="of each turn")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--warm", type=int, default=30, help="seconds for Neo4j's compiler")
    parser.add_argument("--any-topic", action="store_true", help="most answers are then empty")
    parser.add_argument("--long", action="store_true")
    parser.add_argument("--rerun", action="store_true")
    asked = parser.parse_args()
    if not shutil.which("wrk"):
        parser.error("wrk is not installed.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        write_questions(asked.network, folder, asked.any_topic)
        servers = {"tap serve": stack.enter_context(served(asked.rerun))}
        if not (asked.long or asked.rerun):
            servers["bare route"] = stack.enter_context(bare(asked.network))
        for server in servers.values():
            load(server, folder, asked.warm)
        server = servers["tap serve"]
        if asked.long:
            print(f"  five minutes    {load(server, folder, 300)}")
        if asked.rerun:
            figures = load(server, folder, 1800, lambda: rerun(server, asked.network))
            print(f"  during a rerun  {figures}")
        if len(servers) > 1:
            rates: dict[str, list[float]] = {name: [] for name in servers}
            for name, server in list(servers.items()) * asked.rounds:
                figures = load(server, folder, asked.seconds)
                rates[name].append(figures.rate)
                print(f"  {name:<16}{figures}", flush=True)
            share = statistics.median(rates["tap serve"]) / statistics.median(rates["bare route"])
            print(f"  tap serve has {share:.0%} of the bare route's requests a second.")
