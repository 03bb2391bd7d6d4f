"""Reads that see one published run, whole, while others are written and deleted around it."""

import json
from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from tap_core.errors import InputError
from tap_core.propagation.constants import METHODS

from ..errors import ConflictError, DatabaseError
from . import networks
from .connection import Store
from .statements import nest, statement

Answer = TypeVar("Answer")
Key = ParamSpec("Key")

STORED_LEADERS = 1000
"""How many of a topic's leaders are kept as a list; later ones take a scan of the topic."""
STORED_ARCS = 2000
"""How much of a topic's backbone is kept as a list; more takes a reading of the whole topic."""

_views: dict[tuple[Store, str], "View"] = {}


class _SupersededError(Exception):
    """Another run was published, or a topic renamed, during a read."""


class View:
    """A network at one run."""

    def __init__(self, store: Store, name: str | None) -> None:
        self.store = store
        self.memos: dict[object, Callable[..., Any]] = {}
        self.network = networks.get(store, name)
        if self.network.run is None or not self.network.published:
            raise ConflictError(
                f"{self.network.name} has no results yet. Run `tap analyze -n {self.network.name}`."
            )
        self.run = self.network.run
        self.model: int = self.network.published["model"]
        self.topics: list[dict[str, Any]] = self.ask("topic_labels")
        self.settings: dict[str, Any] = json.loads(self.network.published["settings"])
        self.method: str = self.settings.get("method", METHODS[0])

    def is_outdated(self) -> bool:
        now = networks.find(self.store, self.network.name)
        return not now or (now.run, now.revision) != (self.run, self.network.revision)

    def has_changed(self) -> bool:
        """Whether data has come since the run. A view may be older than that import."""
        return self.network.stale or bool(self.ask("stale"))

    def confirm(self) -> None:
        """Start the read again unless this is still the published run."""
        self.run_checked("RETURN null AS answer")

    def rename_topic(self, topic: int, label: str) -> None:
        self.store.rows(
            statement("models.rename_topic"), model=self.model, topic=topic, label=label
        )

    def ask(self, name: str, /, **parameters: Any) -> Any:
        """Run a statement of answers.cypher."""
        return self.run_checked(self.network.statement(f"answers.{name}"), **parameters)

    def run_checked(self, query: str, /, **parameters: Any) -> Any:
        [(answer, published, revision), *others] = self.store.rows(
            nest(statement("answers.checked"), "body", query),
            network=self.network.name,
            run=self.run,
            **parameters,
        )
        if (published, revision) != (self.run, self.network.revision):
            raise _SupersededError
        if others:
            raise ConflictError(
                f"Several nodes of {self.network.name} now have this key. Make the keys unique."
            )
        return answer


def remembered(
    size: int,
) -> Callable[[Callable[Concatenate[View, Key], Answer]], Callable[Concatenate[View, Key], Answer]]:
    """As `lru_cache`, for a function of a view. What it holds goes when the view does."""

    def decorate(function: Callable[..., Answer]) -> Callable[..., Answer]:
        @wraps(function)
        def recall(view: View, /, *key: Any) -> Any:
            if function not in view.memos:
                view.memos[function] = lru_cache(size)(partial(function, view))
            return view.memos[function](*key)

        return recall

    return decorate


def read(store: Store, name: str | None, answer: Callable[[View], Answer]) -> Answer:
    """Return `answer(view)`, starting it again if another run is published meanwhile.

    The last view of each network is remembered, so that a common answer takes one statement.
    """
    view = _views.get((store, name)) if name else None
    while True:
        try:
            view = view or View(store, name)
            _views[store, view.network.name] = view
            return answer(view)
        except _SupersededError:
            pass
        except (InputError, DatabaseError):
            # A topic, year, index or node may be missing only because the view is out of date.
            if view is None or not view.is_outdated():
                raise
        if view:
            _views.pop((store, view.network.name), None)  # It may hold a dropped network's arrays.
        view = None
