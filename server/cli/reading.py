"""How a command reaches the database, its published results, and lists of names."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from .bars import Bars
from .options import Answer

if TYPE_CHECKING:
    from ..store import Store
    from ..store.view import View


def store() -> "Store":
    from ..store import open_store

    with Bars() as bars:
        return open_store(bars)


def read(network: str | None, answer: Callable[["View"], Answer]) -> Answer:
    from ..store.view import read

    def noting_age(view: "View") -> Answer:
        if view.network.stale:
            from .terminal import notice

            name = view.network.name
            notice(f"{name} has changed since these results. Run `tap analyze -n {name}`.")
        return answer(view)

    return read(store(), network, noting_age)


def search(network: str | None, answer: Callable[["View"], Answer]) -> Answer:
    """As `read`, with a word on the wait if this is the run's first search."""
    from ..answers import search_parts, snapshot
    from ..run_cache import is_built
    from .terminal import notice

    def explained(view: "View") -> Answer:
        if snapshot.has_papers(view) and not is_built(view, search_parts.index):
            notice("Indexing the papers. This is done once after each analysis.")
        return answer(view)

    return read(network, explained)


def read_list(reader: Callable[[Path, list[str]], Answer], path: Path) -> Answer:
    """Names from a file, with what the reader has to say of it."""
    from .terminal import notice

    notes: list[str] = []
    found = reader(path, notes)
    for note in notes:
        notice(note)
    return found
