"""Looking at a graph of the user's own, and the indexes that it needs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from . import graph, networks
from .attachment import Attachment, index_name, quote
from .connection import Store
from .networks import Network
from .statements import nest, statement


class Index(NamedTuple):
    name: str
    labels: list[str]
    properties: list[str]
    words: bool = False


def schema(store: Store) -> tuple[list[str], list[str]]:
    """The labels and relationship types in use."""
    [(labels, types)] = store.rows(statement("attached.schema"))
    return labels, types


def properties(store: Store, label: str, wanted: str = "") -> list[str]:
    """Those of a sample of the nodes, and `wanted` if any node has it."""
    return [key for [key] in store.rows(_about(label, "properties"), wanted=wanted)]


def without_key(store: Store, label: str, key: str) -> int:
    return int(store.value(_about(label, "without_key"), key=key))


def links(store: Store, network: Network) -> dict[str, int]:
    """How many `links` there are, how many are `weighted`, and how many weights are `unusable`."""
    return dict(store.rows(network.statement("attached.links"))[0])


def example(store: Store, network: Network) -> str:
    return str(store.value(network.statement("attached.example")))


def read_values(store: Store, network: Network) -> Iterator[list[Any]]:
    """Each node's id, the value of its topics property, and those of its text properties."""
    query = network.statement("attached.read_values")
    for some in graph.slices(graph.network_handles(store, network), graph.NODES_A_READ):
        yield from map(list, store.rows(query, handles=some))


def missing_indexes(store: Store, attachment: Attachment) -> list[Index]:
    present = store.rows(statement("attached.indexes"))
    names = {row["name"] for row in present}
    seeks = [(row["labels"], row["properties"]) for row in present if row["type"] == "RANGE"]
    return [
        index
        for index in _indexes(attachment)
        if index.name not in names
        and (index.words or (index.labels, index.properties) not in seeks)
    ]


def create_indexes(store: Store, attachment: Attachment) -> None:
    for index in missing_indexes(store, attachment):
        query = statement(
            f"attached.index_{'words' if index.words else 'property'}", index=index.name
        )
        keys = ", some.".join(map(quote, index.properties))
        query = nest(query, "name", "|".join(map(quote, index.labels)))
        store.rows(nest(query, "property", keys))
        store.rows(statement("attached.await_index"), index=index.name)


def drop_indexes(
    store: Store, dataset: str, attachment: Attachment, keep: Attachment | None = None
) -> None:
    """Those that were added for it, unless another network needs them."""
    others = [each.attachment for each in networks.every(store) if each.dataset != dataset]
    needed = {index.name for other in (keep, *others) if other for index in _indexes(other)}
    for name in {index.name for index in _indexes(attachment)} - needed:
        store.rows(statement("attached.drop_index", index=name))


def _indexes(attachment: Attachment) -> list[Index]:
    seeks = [Index(index_name(label, key), [label], [key]) for label, key in attachment.lookups()]
    words = Index(attachment.search_index, list(attachment.labels), attachment.searched(), True)
    return [*seeks, words]


def _about(label: str, name: str) -> str:
    return nest(statement(f"attached.{name}"), "name", quote(label))
