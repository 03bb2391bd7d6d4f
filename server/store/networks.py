"""The catalogue of networks."""

import re
from dataclasses import dataclass, fields
from typing import Any, Literal

from tap_core.errors import InputError

from ..errors import AmbiguousError, ConflictError, NotFoundError
from .connection import Store
from .statements import statement

FORMAT = 1
"""The version of the stored graph that this code reads and writes."""


@dataclass(frozen=True)
class Network:
    """A `TapNetwork` node, as it was when it was read."""

    name: str
    label: str
    link: str
    """The type of the relationships that run from follower to influencer."""
    format: int
    directed: bool = True
    generated: bool = False
    nodes: int = 0
    links: int = 0
    model: int | None = None
    """The topics that the next run will use."""
    run: int | None = None
    """The published run."""
    published: dict[str, Any] | None = None
    stale: bool = False
    """Its data has changed since the published run."""
    activity: str | None = None
    """The kind of the run that holds it."""
    unfinished: Literal["import", "drop"] | None = None
    staged: str | None = None
    """The workspace that holds an unfinished import."""

    def statement(self, name: str, **identifiers: str) -> str:
        """The named statement, for this network's nodes and links."""
        return statement(name, label=self.label, link=self.link, **identifiers)


def check_name(name: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise InputError(
            f"{name!r} cannot name a network. Use up to 40 lower-case letters, digits and "
            "underscores, starting with a letter."
        )


def every(store: Store) -> list[Network]:
    known = {field.name for field in fields(Network)}
    return [
        Network(**{key: value for key, value in row["network"].items() if key in known})
        for row in store.rows(statement("networks.all"))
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


def create(store: Store, name: str) -> None:
    """Register an empty network, unless it is there already."""
    check_name(name)
    if not store.value(statement("schema.has_store")):
        for step in ("unique_store", "unique_network", "unique_run", "create_store"):
            store.rows(statement(f"schema.{step}"))
    network = Network(name, label=f"{name}_Node", link="LINK", format=FORMAT)
    if store.value(network.statement("networks.label_in_use"), network=name):
        raise InputError(
            f"The database already has :{network.label} nodes of its own. Choose another name."
        )
    properties = {"label": network.label, "link": network.link, "format": FORMAT}
    store.rows(statement("networks.create"), network=name, properties=properties)


def _readable(network: Network) -> Network:
    if network.format > FORMAT:
        raise ConflictError(
            f"{network.name} was stored by a newer release of Topical Influence. Upgrade to use it."
        )
    return network
