"""The inputs, and what is asked about each."""

import random
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import orjson

from tap_core.generator import generate
from tap_server.answers import periods
from tap_server.store import graph
from tap_server.store.attachment import reworded
from tap_server.store.view import View

from .. import papers

SIZES = {"small": 1, "medium": 10, "large": 100}
PAPERS, NODES = 100, 300
"""Of the small inputs."""

_CASES = 100


@dataclass(frozen=True)
class Case:
    """The values that a feature's request is filled in with."""

    network: str
    folder: Path
    """For files that a feature writes."""
    files: dict[str, list[Path]] = field(default_factory=dict)
    """By the option that takes them."""
    label: str = ""
    node: str = ""
    name: str = ""
    topic: str = ""
    influencer: str = ""
    follower: str = ""
    """On `topic`, one of these two is `node`."""
    far: str = ""
    """Any other node."""
    leader: str = ""
    """Another node of `topic`."""
    words: str = ""
    year: int = 0
    """Midway between the first paper and the last."""


@dataclass
class Subject:
    """A network that is timed. Growth is from one subject to the next of the same `series`."""

    series: str
    name: str
    files: dict[str, list[Path]] = field(default_factory=dict)
    """Empty for a network that is there already, and is only asked."""


def generated(series: str, size: str, folder: Path) -> Subject:
    name, scale = f"{series}_{size}", SIZES[size]
    if series == "papers":
        file = folder / f"{name}.jsonl"
        file.write_bytes(b"\n".join(map(orjson.dumps, papers.generate(PAPERS * scale, 40))))
        return Subject(series, name, {"files": [file]})
    network = generate(NODES * scale, 4 * NODES * scale, 20, directed=True, seed=1)
    edges, topics = network.write(folder / name)
    return Subject(series, name, {"files": [edges], "topic_weights": [topics]})


def draw(view: View, blank: Case) -> tuple[list[Case], list[Case]]:
    """Cases about random nodes that have an influencer; and about the one with most followers."""
    chance, network = random.Random(0), view.network
    leaders = {each["id"]: each["leaders"] for each in view.ask("topics", leaders=2)}
    handles = graph.network_handles(view.store, network)
    some = handles[chance.sample(range(len(handles)), min(len(handles), 20 * _CASES))].tolist()
    span = periods.span(view)

    def influences(role: str, finding: str, **parameters: Any) -> list[Any]:
        """Of each node that is found, one influence in which it has this role."""
        query = f"""{finding}
            CALL ({role}) {{
              MATCH (influencer)-[arc:INFLUENCES {{run: $run}}]->(follower)
              RETURN {"follower" if role == "influencer" else "influencer"}, arc LIMIT 1
            }}
            RETURN {role}.id AS node, coalesce({role}.name, {role}.id) AS name, arc.topic AS topic,
                   influencer.id AS influencer, follower.id AS follower"""
        if network.attachment:
            query = reworded(query, network.attachment)
        return view.store.rows(query.replace("$label", network.label), run=view.run, **parameters)

    anyone = influences(
        "follower", "UNWIND $some AS each MATCH (follower) WHERE id(follower) = each", some=some
    )[:_CASES]
    hubs = influences(
        "influencer",
        """UNWIND $ids AS each MATCH (influencer:`$label` {id: each})
           WITH DISTINCT influencer
           ORDER BY COUNT { (influencer)-[:INFLUENCES]->() } DESC LIMIT 1""",
        ids=[leader["id"] for each in leaders.values() for leader in each],
    )

    def case(found: Any) -> Case:
        node, topic = found["node"], found["topic"]
        led = [each["id"] for each in leaders[topic]] + [found["influencer"], found["follower"]]
        return replace(
            blank,
            **dict(found) | {"topic": str(topic)},
            label=network.label,
            far=chance.choice([each["node"] for each in anyone if each["node"] != node]),
            leader=next(each for each in led if each != node),
            words=" ".join(view.topics[topic]["words"][:3]),
            year=(span["first"] + span["last"]) // 2 if span else 0,
        )

    return [case(each) for each in anyone], [case(each) for each in hubs]
