"""The catalogue of datasets and their networks."""

import re
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, TypeVar

from tap_core.errors import InputError

from ..errors import AmbiguousError, ConflictError, NotFoundError
from . import layout, schema
from .attachment import Attachment, quote, reworded
from .connection import Store
from .statements import nest, statement

FORMAT = 1
"""The version of the stored graph that this code reads and writes."""


@dataclass(frozen=True)
class Dataset:
    """A `TapDataset` node: what was imported under one name."""

    name: str
    format: int
    bibliography: bool = False
    generated: bool = False
    model: int | None = None
    """The topics that the next run will use, unless it learns new ones."""
    changed: bool = False
    """Data has come since those topics were learned."""
    staged: str | None = None
    """The workspace that holds an unfinished import."""
    attached: str | None = None
    """The `Attachment`, where the nodes and links are the user's own."""
    digest: str | None = None
    """Of an attached graph's text and categories, as they were last read."""


@dataclass(frozen=True)
class Network:
    """A `TapNetwork` node: one of a dataset's graphs, and its results."""

    name: str
    dataset: str
    graph: str
    format: int
    directed: bool = True
    generated: bool = False
    nodes: int = 0
    links: int = 0
    run: int | None = None
    """The published run."""
    published: dict[str, Any] | None = None
    revision: int | None = None
    """Counts the renamings of topics."""
    stale: bool = False
    """Its data has changed since the published run."""
    dropping: bool = False
    activity: str | None = None
    """The kind of change that is under way, or was cut short."""
    attached: str | None = None
    """As its dataset's."""
    census: list[int] | None = None
    """An attached graph's `census` when it was last read."""

    @cached_property
    def attachment(self) -> Attachment | None:
        return Attachment.parse(self.attached) if self.attached else None

    @property
    def kind(self) -> layout.Kind:
        return layout.GRAPHS[self.graph].start

    @property
    def label(self) -> str:
        return layout.label(self.dataset, self.kind)

    @property
    def search_index(self) -> str:
        return self.attachment.search_index if self.attachment else f"{self.label}_words"

    def statement(self, name: str, /, **identifiers: str) -> str:
        """The named statement, for this network's nodes and links."""
        if self.attachment:
            return reworded(statement(name, **identifiers), self.attachment)
        links = layout.GRAPHS[self.graph]
        return statement(
            name, label=self.label, link=links.type, weight=links.weight, **identifiers
        )


Entry = TypeVar("Entry", Dataset, Network)


def check_name(name: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise InputError(
            f"{name!r} cannot name a network. Use up to 40 lower-case letters, digits and "
            "underscores, starting with a letter."
        )


def every(store: Store) -> list[Network]:
    stored = (_entry(Network, row["network"]) for row in store.rows(statement("networks.all")))
    return [
        replace(network, stale=True)
        if network.attachment and network.census != census(store, network.attachment)
        else network
        for network in stored
    ]


def census(store: Store, graph: Attachment) -> list[int]:
    """The size of each label and type, which shows most changes to a user's graph at no cost."""
    counted = [("nodes", label) for label in graph.labels]
    counted += [("relationships", each) for each in graph.relationships if each != "INFLUENCES"]
    return [
        store.value(nest(statement(f"attached.count_{what}"), "name", quote(name)))
        for what, name in counted
    ]


def find(store: Store, name: str) -> Network | None:
    return next((_readable(each) for each in every(store) if each.name == name), None)


def get(store: Store, name: str | None) -> Network:
    """The network of that name or, with no name, the only one."""
    networks = every(store)
    matches = [each for each in networks if name in (None, each.name)]
    if len(matches) == 1:
        return _readable(matches[0])
    if not networks:
        raise NotFoundError(
            "There are no networks yet. Try `tap demo`, or `tap analyze FILE -n NAME`."
        )
    candidates = [{"id": each.name, "name": each.name} for each in networks]
    if matches:
        raise AmbiguousError("There are several networks; choose one with --network.", candidates)
    raise NotFoundError(f"There is no network called {name!r}.", candidates)


def find_dataset(store: Store, name: str) -> Dataset | None:
    found = store.value(statement("networks.dataset"), dataset=name)
    return _readable(_entry(Dataset, found)) if found else None


def create_dataset(store: Store, name: str) -> None:
    """Register an empty dataset, unless it is there already."""
    check_name(name)
    schema.ensure(store)
    for label in (layout.label(name, kind) for kind in layout.KINDS):
        if store.value(statement("networks.label_in_use", label=label), dataset=name):
            raise InputError(
                f"The database already has :{label} nodes of its own. Choose another name."
            )
    store.rows(statement("networks.create_dataset"), dataset=name, format=FORMAT)


def _entry(kind: type[Entry], properties: dict[str, Any]) -> Entry:
    return kind(
        **{each.name: properties[each.name] for each in fields(kind) if each.name in properties}
    )


def _readable(entry: Entry) -> Entry:
    if entry.format > FORMAT:
        raise ConflictError(
            f"{entry.name} was stored by a newer release of Topical Influence. Upgrade to use it."
        )
    return entry
