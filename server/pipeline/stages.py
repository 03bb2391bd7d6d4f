"""Timed stages of a run."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from tap_core.progress import Progress


class Stages:
    """Reports each stage to the progress hooks, and keeps how long it took."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.seconds: dict[str, float] = {}

    @contextmanager
    def __call__(self, name: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
        """Yield the function that advances the stage."""
        started = time.perf_counter()
        self.progress.start(name, total)
        yield partial(self.progress.advance, name)
        self.progress.finish(name)
        self.seconds[name] = round(self.seconds.get(name, 0) + time.perf_counter() - started, 3)
