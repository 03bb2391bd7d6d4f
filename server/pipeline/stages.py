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
        with self.timed(name):
            self.progress.start(name, total)
            yield partial(self.progress.advance, name)
            self.progress.finish(name)

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        """For a stage that reports to the hooks by itself."""
        started = time.perf_counter()
        yield
        self.seconds[name] = round(self.seconds.get(name, 0) + time.perf_counter() - started, 3)
