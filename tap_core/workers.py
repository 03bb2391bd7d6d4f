"""Where map tasks run: on processes for the pipeline, on threads inside someone else's program."""

import importlib
import multiprocessing
import os
import pickle
import signal
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, TypeVar

from .errors import TapError

Result = TypeVar("Result")

_worker = threading.local()


@dataclass(frozen=True)
class Workers:
    """A pool of `count` workers. Processes share arrays through a `folder`; threads need none."""

    executor: futures.Executor
    count: int
    folder: Path | None = None

    @property
    def shares_memory(self) -> bool:
        """Whether several workers can work on one `Arena`, and `wait_for_all`."""
        return True

    def map(
        self, task: Callable[..., Result], arguments: Iterable[tuple[Any, ...]]
    ) -> Iterator[Result]:
        """Start `task(*each)` for all of `arguments` now, and yield the results as they finish."""
        if self.folder is None:
            return _finished([self.executor.submit(task, *each) for each in arguments])
        # Only file names cross the pipes: a worker killed half-way through sending a long message
        # would leave the reader waiting for ever. Results also wait on disk, not in memory.
        calls = (_post((task, each), self.folder) for each in arguments)
        return map(_collect, _finished([self.executor.submit(_call, call) for call in calls]))


@dataclass(frozen=True)
class Part:
    """A worker's part in a task that `count` workers run together."""

    index: int
    count: int

    def of(self, length: int) -> slice:
        return slice(length * self.index // self.count, length * (self.index + 1) // self.count)

    def wait(self) -> None:
        """Block until every part has come this far."""
        if self.count > 1:
            wait_for_all()


ALONE = Part(0, 1)


def default_count() -> int:
    """One worker for each core that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def wait_for_all() -> None:
    """In a task that every worker is running: block until all of them have come this far."""
    _worker.barrier.wait()


@contextmanager
def threads(count: int) -> Iterator[Workers]:
    """Threads start at once, copy nothing and need no `__main__` guard; kernels release the GIL."""
    barrier = threading.Barrier(count)
    pool = futures.ThreadPoolExecutor(count, "tap", setattr, (_worker, "barrier", barrier))
    try:
        yield Workers(pool, count)
    finally:
        barrier.abort()
        pool.shutdown(cancel_futures=True)


@contextmanager
def processes(count: int, folder: Path, preload: Sequence[str] = ()) -> Iterator[Workers]:
    """Processes that import `preload` while the caller goes on, and never outlive the caller."""
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    pool = futures.ProcessPoolExecutor(
        count, context, _start_process, (context.Barrier(count), lifeline, preload)
    )
    try:
        for _ in range(count):  # The pool starts a process only when all that it has are busy.
            pool.submit(wait_for_all)
        yield Workers(pool, count, folder)
    except futures.BrokenExecutor as error:
        raise TapError(
            "A worker process died, most likely killed for lack of memory. "
            "Run again, with fewer --workers if memory is short."
        ) from error
    finally:
        held_end.close()
        pool.shutdown()
        lifeline.close()


def _start_process(barrier: object, lifeline: Connection, preload: Sequence[str]) -> None:
    def end_with_caller() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the caller's to handle.
    threading.Thread(target=end_with_caller, daemon=True).start()
    _worker.barrier = barrier
    for module in preload:
        importlib.import_module(module)


def _finished(started: list[futures.Future[Result]]) -> Iterator[Result]:
    return (future.result() for future in futures.as_completed(started))


def _call(call: Path) -> Path:
    task, arguments = _collect(call)
    return _post(task(*arguments), call.parent)


def _post(value: object, folder: Path) -> Path:
    path = folder / f"{uuid.uuid4().hex}.pickle"
    with path.open("xb") as file:
        pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)
    return path


def _collect(path: Path) -> Any:
    with path.open("rb") as file:
        path.unlink()
        return pickle.load(file)
