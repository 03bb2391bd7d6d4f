"""A real `tap serve` with two small networks, and all that can be seen of it from outside."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import polars as pl
import psutil

from tap_core.generator import generate
from tap_server import database, settings
from tap_server.errors import DatabaseError
from tap_server.store import lease, networks, queue
from tap_server.store.connection import store_at
from tests.serving import Server

TABLE, TEXTS = "faults_table", "faults_texts"
"""One network is given its topics. The other learns them, which takes longer."""
NODES = {TABLE: 2500, TEXTS: 400}
PATIENCE = 240


def until(condition, what, pause=0.03):
    """Return the condition's first true value. Neo4j may be down meanwhile."""
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(DatabaseError):
            if value := condition():
                return value
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(pause)


def command_of(process):
    """Empty once it has ended."""
    with suppress(psutil.Error):
        return " ".join(process.cmdline())
    return ""


class Rig:
    """Uses the TAP_HOME and the database of the environment, and `folder` for all else."""

    def __init__(self, folder):
        self.folder, self.home = folder, settings.home()
        self.temporary = folder / "tmp"
        self.temporary.mkdir()
        self.log = (folder / "log").open("a")
        self.started = []
        self.weights = {}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self):
        self._write_files()
        try:
            self.serve()
            for name in NODES:
                self.create(name)
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, failure, *_):
        try:
            for name in NODES if not failure else ():
                self.outcome(self.server.request("DELETE", f"networks/{name}").json()["id"])
        finally:
            self.stop()
        until(lambda: not self.processes(), "every process to end")

    def stop(self):
        for process in self.started:
            process.terminate()
            process.wait()
        self.log.close()

    @property
    def store(self):
        return store_at(database.running())

    def tap(self, *arguments, errors=subprocess.PIPE):
        process = subprocess.Popen(
            [Path(sys.executable).with_name("tap"), *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            env=os.environ | {"TMPDIR": str(self.temporary)},
        )
        self.started.append(process)
        return process

    def serve(self):
        self.server = Server(self.tap("serve", "--port", self.port, errors=self.log))

    def create(self, name):
        side = {TABLE: ("topic_weights", "topics.csv"), TEXTS: ("node_text", "texts.csv")}[name]
        files = {"files": self.edges(name, 0), side[0]: self.folder / name / side[1]}
        job = self.submit(name, files, {"topics": 3} if name == TEXTS else {})
        assert (ended := self.outcome(job.json()["id"]))["state"] == "done", ended

    def edges(self, name, version):
        return self.folder / name / f"edges-{version}.csv"

    def submit(self, name, files, options):
        parts = {field: (path.name, path.read_bytes()) for field, path in files.items()}
        body = {"files": parts, "data": options} if files else {"json": options}
        return self.server.request("POST", f"networks/{name}/jobs", **body)

    def outcome(self, job):
        def ended():
            found = self.server.get(f"jobs/{job}").json()
            assert found.get("status", 503) == 503, found
            return found.get("state") in ("done", "failed", "cancelled") and found

        return until(ended, f"job {job} to end", pause=0.1)

    def processes(self, words=""):
        """Those that descend from the rig's own, even if their parents are dead. Not Neo4j."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                own = process.environ().get("TMPDIR") == str(self.temporary)
                command = command_of(process) if own else ""
                if command and words in command and "org.neo4j" not in command:
                    found.append(process)
        return found

    def stored_version(self, name):
        """Which edge list the network has, wholly."""
        query = f"MATCH (:{name}_Node)-[link:LINK]->() RETURN count(link), sum(link.weight)"
        [links] = self.store.rows(query)
        assert (name, *links) in self.weights, "An import was left half done."
        return self.weights[name, *links]

    def rest(self, name):
        """Wait until all is over, see that nothing is left, and return the published run."""
        until(lambda: name not in self._busy(), "rest")
        until(lambda: not self._stray_files(), "the files of runs and uploads to go")
        until(lambda: not self._stray_processes(), "stray processes to end")
        if not (network := networks.find(self.store, name)):
            assert not self.store.value(f"RETURN EXISTS {{ (:{name}_Node) }}")
            return None
        found = SimpleNamespace(**self.store.rows(_LEFT % {"name": name}, name=name)[0].data())
        assert found.runs == [network.run], f"Results of {found.runs}, not only of {network.run}."
        assert found.influences == network.published["influences"]
        assert (found.models, found.writers, found.batches, network.activity) == (1, 0, 0, None)
        return network.run

    def _busy(self):
        return {run["dataset"] for run in queue.unfinished(self.store)} | {
            *lease.holders(self.store)
        }

    def _stray_files(self):
        temporary = [*self.temporary.iterdir()]
        metrics = [path for path in temporary if path.name.startswith("tap-metrics-")]
        own = [*self.home.glob("runs/*"), *self.home.glob("uploads/*")]
        return own + [path for path in temporary if path not in metrics[:1]]

    def _stray_processes(self):
        family = []
        for process in (each for each in self.started if each.poll() is None):
            family += [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
        return [
            process
            for process in self.processes()
            if process not in family or "--multiprocessing-fork" in command_of(process)
        ]

    def _write_files(self):
        rng = np.random.default_rng(0)
        for name, nodes in NODES.items():
            made = generate(nodes, 6 * nodes, 3, directed=True)
            links = pl.read_csv(made.write(self.folder / name)[0])
            for version in 0, 1:  # They differ in every weight.
                weights = 2 * rng.integers(1, 5, len(links)) + version
                links.with_columns(weight=weights).write_csv(self.edges(name, version))
                self.weights[name, len(links), weights.sum()] = version
        words = [[f"{stem}{end}" for end in "abcdefghijklmnopq"] for stem in ("zor", "vel", "quo")]
        texts = [" ".join(rng.choice(words[node % 3], 40)) for node in range(NODES[TEXTS])]
        table = pl.DataFrame({"id": range(len(texts)), "text": texts})
        table.write_csv(self.folder / TEXTS / "texts.csv")


_LEFT = """
RETURN COLLECT {
         MATCH (:%(name)s_Node)-[result:INFLUENCES|HAS_TOPIC]->() RETURN DISTINCT result.run
       } AS runs,
       COUNT { (:%(name)s_Node)-[:INFLUENCES]->() } AS influences,
       COUNT { (:TapModel {dataset: $name}) } AS models,
       COUNT { (:TapWriter {dataset: $name}) } AS writers,
       COUNT { (batch:TapBatch) WHERE NOT EXISTS { (:TapRun {id: batch.run, has_results: true}) } }
         AS batches"""
