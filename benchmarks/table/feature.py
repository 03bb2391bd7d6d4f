"""What the table knows of a feature."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tap_server.store.view import View

from .cases import Case


@dataclass(frozen=True)
class Feature:
    """How to use it through each interface that has it. A `{field}` in a text is the case's."""

    name: str
    library: Callable[[Case], object] | None = None
    command: str | None = None
    """The arguments of `tap`."""
    http: str | None = None
    """A method and an address under the network's. A POST sends the query as its body."""
    page: str | Callable[[Any, str, Case], float] | None = None
    """The explorer's address; or what to do, given the page and its root, and how long it took."""
    fits: Callable[[View], object] = bool
    """Whether a network has what it needs."""
    whole: bool = False
    """It is about all of the network, so its time may grow as the network does."""
    once: bool = False
    """It is not repeated."""
    hub: bool = False
    """It is asked about the node with most followers."""
    one_topic: bool = False
    """It reads or solves each topic when that is first asked about, so its cases keep to one."""
