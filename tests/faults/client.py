"""A client that asks the same question throughout a trial."""

import hashlib
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import requests

from .rig import NODES, until

ASKED_NODES = 60


def answer(rig, name):
    """The run and a digest of the scores of nodes from all over the network, or else a status."""
    nodes = [str(node) for node in range(0, NODES[name], NODES[name] // ASKED_NODES)]
    try:
        response = rig.server.post(f"networks/{name}/influencers", nodes=nodes, limit=100)
    except requests.RequestException:
        return "no connection"
    if not response.ok:
        return response.status_code
    found = response.json()
    scores = [[(row["id"], row["mu"]) for row in each["influencers"]] for each in found["answers"]]
    assert any(scores)
    return found["run"], hashlib.sha256(repr(scores).encode()).hexdigest()


def settled_answer(rig, name):
    return until(lambda: isinstance(found := answer(rig, name), tuple) and found, "an answer")


class Client:
    def __init__(self, rig, name):
        self.rig, self.name = rig, name
        self.answers, self.failures = [], Counter()
        self._enough = threading.Event()

    def __enter__(self):
        self._pool = ThreadPoolExecutor(1)
        self._polling = self._pool.submit(self._poll)
        return self

    def __exit__(self, *_):
        self._enough.set()
        self._pool.shutdown()
        self._polling.result()

    def _poll(self):
        while not self._enough.wait(0.05):
            if isinstance(found := answer(self.rig, self.name), tuple):
                self.answers.append(found)
            else:
                self.failures[found] += 1
