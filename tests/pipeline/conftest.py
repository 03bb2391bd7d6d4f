import re

import pytest

from tap_core.progress import Progress
from tap_server.pipeline import intake, runner
from tap_server.pipeline.options import Options
from tap_server.pipeline.stages import Stages
from tap_server.store import networks


class Scratch:
    """A network of one test's own, changed through the pipeline and inspected with plain Cypher."""

    def __init__(self, store, name, save):
        self.store, self.name, self.save = store, name, save

    def load(self, edges, topics=None, **options):
        """Import the text of an edge list and of a topic table."""
        table = topics and self.save(topics, "topics.csv")
        return self.run(intake.read([self.save(edges, "edges.csv")], table, **options)[0])

    def analyze(self, progress=None, **options):
        self.run(None, Options(**options), progress)

    def run(self, given, options=None, progress=None):
        return runner.run(self.store, self.name, given, options, Stages(progress or Progress()))

    def drop(self):
        runner.drop(self.store, self.name, Stages(Progress()))

    def network(self):
        return networks.find(self.store, self.name)

    def rows(self, query, **parameters):
        query = query.replace(":Node", f":{self.name}_Node")
        return [tuple(row) for row in self.store.rows(query, network=self.name, **parameters)]

    def links(self):
        found = self.rows("MATCH (a:Node)-[link:LINK]->(b) RETURN a.id, b.id, link.weight")
        return sorted(found)

    def influences(self):
        query = "MATCH (a:Node)-[i:INFLUENCES]->(b) RETURN a.id, b.id, i.topic, i.mu"
        found = self.rows(query)
        mu = {row[:3]: row[3] for row in found}
        assert len(mu) == len(found)
        return mu

    def runs_stored(self):
        """The runs that have any result in the graph."""
        query = "MATCH (:Node)-[result:INFLUENCES|HAS_TOPIC]->() RETURN DISTINCT result.run"
        return {run for [run] in self.rows(query)}

    def count(self, label):
        return self.rows(f"MATCH (node:{label} {{network: $network}}) RETURN count(node)")[0][0]


@pytest.fixture
def scratch(store, save, request):
    network = Scratch(store, re.sub(r"\W", "_", request.node.name.lower())[:40], save)
    yield network
    if network.network():
        network.drop()
