import re

import pytest

from tap_core.progress import Progress
from tap_server.pipeline import intake, runner, targets
from tap_server.pipeline.options import Options
from tap_server.pipeline.stages import Stages
from tap_server.store import models, networks, runs


class Scratch:
    """A network of one test's own, changed through the pipeline and inspected with plain Cypher."""

    def __init__(self, store, name, save):
        self.store, self.name, self.save = store, name, save

    def load(self, edges, topics=None, **options):
        """Import the text of an edge list and of a topic table."""
        table = topics and self.save(topics, "topics.csv")
        request = intake.Request([self.save(edges, "edges.csv")], table, **options)
        return self.run(intake.read(request)[0])

    def analyze(self, progress=None, graph=None, **options):
        self.run(None, Options(**options), progress, graph)

    def run(self, given, options=None, progress=None, graph=None):
        target = targets.resolve(self.store, self.name, graph, given)
        return runner.run(self.store, target, given, options, Stages(progress or Progress()))

    def drop(self, suffix=""):
        runner.drop(self.store, self.network(suffix), Stages(Progress()))

    def network(self, suffix=""):
        return networks.find(self.store, self.name + suffix)

    def model(self):
        return models.read(self.store, networks.find_dataset(self.store, self.name).model)

    def job(self, kind):
        return runs.create(self.store, runs.Target.of(self.network()), kind, {})

    def rows(self, query, **parameters):
        query = re.sub(r":(Node|Person|Paper)\b", rf":{self.name}_\1", query)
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
        query = (
            f"MATCH (:Node|{self.name}_Person)-[r:INFLUENCES|HAS_TOPIC]->() RETURN DISTINCT r.run"
        )
        return {run for [run] in self.rows(query)}

    def count(self, label):
        return self.rows(f"MATCH (node:{label} {{dataset: $network}}) RETURN count(node)")[0][0]


@pytest.fixture
def scratch(store, save, request):
    network = Scratch(store, re.sub(r"\W", "_", request.node.name.lower())[:40], save)
    yield network
    for suffix in ("_citation", "_author_citation", ""):
        if network.network(suffix):
            network.drop(suffix)
