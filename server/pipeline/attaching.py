"""Analysing a graph of the user's own where it is: checks first, and again at each run."""

from dataclasses import replace
from difflib import get_close_matches
from typing import TypedDict

import polars as pl

from tap_core.errors import InputError
from tap_core.readers.reports import quoted

from ..errors import ConflictError
from ..store import Store, attached, graph, networks
from ..store.attachment import Attachment
from ..store.layout import PLAIN
from ..store.lease import Lease
from ..store.networks import FORMAT, Network
from . import node_properties, plain_networks
from .stages import Stages

_USUAL_NAMES = ("name", "fullname", "displayname", "title", "label")


class Survey(TypedDict):
    """What a graph holds, and what analysing it adds to the database."""

    network: str
    nodes: int
    links: int
    directed: bool
    example: str
    notes: list[str]
    adds: list[str]


def plan(store: Store, name: str, asked: Attachment, directed: bool) -> tuple[Network, Survey]:
    """Check everything that can be checked without writing."""
    networks.check_name(name)
    attachment = _completed(store, asked)
    if (stored := networks.find(store, name)) or networks.find_dataset(store, name):
        before = stored and stored.attachment
        if not before or (before.labels, before.keys) != (attachment.labels, attachment.keys):
            raise InputError(
                f"A network called {name} exists, with other nodes. Choose another name, or "
                f"`tap drop {name}` first."
            )
    network = Network(name, name, PLAIN, FORMAT, directed, attached=attachment.stored())
    nodes, links, notes = _check(store, network, attachment)
    node_properties.read(store, network)
    indexes = attached.missing_indexes(store, attachment)
    return network, Survey(
        network=name,
        nodes=nodes,
        links=links,
        directed=directed,
        example=attached.example(store, network),
        notes=notes,
        adds=[
            "INFLUENCES relationships between your nodes, each with the id of its run",
            "HAS_TOPIC relationships from your nodes to TapTopic nodes",
            "nodes whose labels start with Tap, for topics and runs",
            *(
                f"the {'full-text ' * index.words}index {index.name} on "
                f":{'|'.join(index.labels)}({', '.join(index.properties)})"
                for index in indexes
            ),
        ],
    )


def register(lease: Lease, network: Network) -> None:
    before = lease.state().attached
    if lease.networks() and not before:
        raise ConflictError(f"Another command has just made a network called {network.name}.")
    if before and network.attachment and before != network.attached:
        old, new = Attachment.parse(before), network.attachment
        attached.drop_indexes(lease.store, lease.dataset, old, keep=new)
        if (old.topics, old.texts) != (new.topics, new.texts):
            lease.update_dataset(model=None)
        lease.mark_changed()
    lease.update_dataset(attached=network.attached)
    lease.put_network(network.name, graph=PLAIN, directed=network.directed)


def refresh(lease: Lease, network: Network, stages: Stages) -> list[int]:
    """Take in what the user has changed. Return the census to publish with the results."""
    assert network.attachment
    with stages("Checking your graph"):
        census = networks.census(lease.store, network.attachment)
        nodes, links, _ = _check(lease.store, network, network.attachment)
        found = node_properties.read(lease.store, network)
    with stages("Indexing"):
        attached.create_indexes(lease.store, network.attachment)
    lease.put_network(network.name, nodes=nodes, links=links)
    before, _ = plain_networks.write_topics(lease, found.weights)
    if before and not found.weights:  # The user has taken the weights away.
        lease.mark_changed()
        lease.update_dataset(model=None)
    if (digest := found.digest()) != lease.state().digest:
        if lease.state().digest and not found.weights:
            lease.mark_changed()
        lease.update_dataset(digest=digest)
    return census


def confirm_nodes(store: Store, network: Network, read: pl.DataFrame) -> None:
    """Neo4j reuses a deleted node's number, so results may have been written to a stranger."""
    now = graph.network_nodes(store, network)
    if len(gone := read.join(now, on=["handle", "id"], how="anti")):
        raise ConflictError(
            f"Nodes of {network.name} were deleted or given other keys during the run, such as "
            f"{quoted(gone['id'][0])}. Nothing was published. Run it again."
        )


def _completed(store: Store, asked: Attachment) -> Attachment:
    """Refuse what the database lacks, and find where it keeps names."""
    labels, types = attached.schema(store)
    _require("label", asked.labels, [label for label in labels if not label.startswith("Tap")])
    _require("relationship type", asked.relationships, types)
    known = [key for label in asked.labels for key in attached.properties(store, label)]
    for label, key in zip(asked.labels, asked.keys, strict=True):
        _require(f"property of :{label} nodes", (key,), attached.properties(store, label, key))
    for key in filter(None, (*asked.names, asked.topics, *asked.texts)):
        among = [each for label in asked.labels for each in attached.properties(store, label, key)]
        _require("property of these nodes", (key,), among)
    spelt = {key: key.lower().replace("_", "") for key in known}
    usual = [key for name in _USUAL_NAMES for key in spelt if spelt[key] == name]
    return replace(asked, names=tuple(dict.fromkeys(asked.names or usual or asked.keys)))


def _require(what: str, wanted: tuple[str, ...], known: list[str]) -> None:
    for name in (name for name in wanted if name not in known):
        near = [each for each in known if each.lower() == name.lower()]
        near = near or get_close_matches(name, known)
        hint = f"Did you mean {quoted(*near)}?" if near else f"It has {quoted(*known) or 'none'}."
        raise InputError(f"The database has no {what} called {quoted(name)}. {hint}")


def _check(store: Store, network: Network, attachment: Attachment) -> tuple[int, int, list[str]]:
    """The counts of nodes and links, and what the user should know."""
    ids = graph.network_nodes(store, network)["id"]
    if len(twice := ids.filter(ids.is_duplicated()).unique().sort()):
        raise InputError(
            f"The key must tell nodes apart, but several share {quoted(*twice[:6])} "
            f"({len(twice):,} in all). Merge those nodes, or choose another --key."
        )
    notes = [
        f"{count:,} :{label} nodes have no {key}, and take no part."
        for label, key in zip(attachment.labels, attachment.keys, strict=True)
        if (count := attached.without_key(store, label, key))
    ]
    counts = attached.links(store, network)
    if not counts["links"]:
        raise InputError(
            f"No {' or '.join(attachment.relationships)} relationship joins two of these nodes. "
            "Give a --label for each kind of node that they join."
        )
    if counts["unusable"]:
        raise InputError(
            f"On {counts['unusable']:,} relationships, {attachment.weight} is negative, infinite "
            "or no number."
        )
    if attachment.weight and not counts["weighted"]:
        raise InputError(f"None of these relationships has the property {attachment.weight!r}.")
    if attachment.weight and (unweighted := counts["links"] - counts["weighted"]):
        notes.append(f"{unweighted:,} relationships have no {attachment.weight}, and count as 1.")
    return len(ids), counts["links"], notes
