"""Progress on standard error: bars in a terminal, a line for each slow stage elsewhere."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import TYPE_CHECKING, Self

from tap_core.progress import Progress

if TYPE_CHECKING:
    import rich.progress

_WORTH_A_LINE = 1.0  # seconds


class Bars(Progress):
    """Loads and draws nothing until there is something to show."""

    def __init__(self) -> None:
        self._display: rich.progress.Progress | None = None
        self._tasks: dict[str, rich.progress.TaskID] = {}
        self._started: dict[str, float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        if self._display:
            self._display.stop()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The bars would draw over a question."""
        if self._display:
            self._display.stop()
        yield
        if self._display:
            self._display.start()

    def start(self, stage: str, total: float | None = None) -> None:
        self._started[stage] = time.perf_counter()
        if sys.stderr.isatty():
            self._display = self._display or _start_display()
            if stage in self._tasks:
                self._display.remove_task(self._tasks[stage])
            self._tasks[stage] = self._display.add_task(stage, total=total)

    def advance(self, stage: str, amount: float = 1) -> None:
        if self._display:
            self._display.advance(self._tasks[stage], amount)

    def finish(self, stage: str) -> None:
        if self._display:
            self._display.remove_task(self._tasks.pop(stage))
        if (seconds := time.perf_counter() - self._started.pop(stage)) >= _WORTH_A_LINE:
            self.notice(f"{stage}: {seconds:.1f} s")

    def notice(self, message: str) -> None:
        from . import terminal

        if self._display:
            self._display.console.print(terminal.text(message, "dim"), soft_wrap=True)
        else:
            terminal.notice(message)


def _start_display() -> "rich.progress.Progress":
    from rich import progress

    from . import terminal

    display = progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=terminal.console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    display.start()
    return display
