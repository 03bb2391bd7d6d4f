"""The settings of an analysis, as they are recorded with its run."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from tap_core.propagation.settings import Settings


@dataclass(frozen=True)
class Learning:
    """How to find topics. What is None stays as it was last time, or else follows the data."""

    model: str | None = None
    topics: int | None = None
    """0 goes back to following the data."""
    seed: int | None = None
    stop_words: Sequence[str] | None = None
    blend: bool | None = None
    """Whether a node's categories take in its neighbours'."""

    def after(self, last: "Learning") -> "Learning":
        given = {key: value for key, value in asdict(self).items() if value is not None}
        return replace(last, **given)


@dataclass(frozen=True)
class Options(Settings):
    workers: int | None = None
    scheduler: str | None = None
    """The address of a Dask cluster to solve on. Only the command line may name one."""
    learning: Learning | None = None
    """Given, topics are found afresh. Otherwise only if there are none, or the data has changed."""

    @staticmethod
    def parse(recorded: str) -> "Options":
        settings = json.loads(recorded)
        learning = settings.pop("learning")
        return Options(**settings, learning=Learning(**learning) if learning else None)
