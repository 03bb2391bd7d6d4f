"""How a command reaches the database and its published results."""

from collections.abc import Callable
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
            name = view.network.name
            Bars().notice(f"{name} has changed since these results. Run `tap analyze -n {name}`.")
        return answer(view)

    return read(store(), network, noting_age)
