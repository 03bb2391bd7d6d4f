"""A Dask cluster as a pool of workers, which share no memory or disk with the caller."""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import metadata
from typing import Any

from .arena import Arena
from .errors import InputError, TapError
from .workers import Result, Workers

try:
    import dask
    import distributed
    from distributed.utils import silence_logging_cmgr
except ImportError:
    raise InputError(
        "--scheduler needs Dask: install this package with its extra [dask]."
    ) from None

PATIENCE = 30
"""Seconds to wait for a cluster that has no workers. A silent scheduler gets a third of it."""

_PACKAGE = "topical-influence"


@dataclass(frozen=True)
class _Cluster(Workers):
    client: Any = None

    @property
    def shares_memory(self) -> bool:
        return False

    def map(
        self, task: Callable[..., Result], arguments: Iterable[tuple[Any, ...]]
    ) -> Iterator[Result]:
        sent: dict[Arena[Any], Any] = {}

        def remote(value: Any) -> Any:
            if not isinstance(value, Arena):
                return value
            # A task's result, not scattered data, so that the scheduler can replace a lost copy.
            if value not in sent:
                pickled = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
                sent[value] = self.client.submit(pickle.loads, pickled, pure=False)
            return sent[value]

        calls = [[*map(remote, each)] for each in arguments]
        return self._finished({self.executor.submit(task, *each) for each in calls})

    def _finished(self, pending: set[futures.Future[Result]]) -> Iterator[Result]:
        while pending:
            done, pending = futures.wait(pending, 1, futures.FIRST_COMPLETED)
            if not done:
                self.client.wait_for_workers(1, PATIENCE)
            while done:
                yield done.pop().result()


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Whoever can reach a Dask scheduler can run code on its workers and its clients."""
    quiet = {"distributed.admin.large-graph-warning-threshold": "1 TB"}
    try:
        client = distributed.Client(address, timeout=PATIENCE / 3)
    except (OSError, ValueError) as error:
        raise TapError(f"No Dask scheduler answers at {address}: {error}") from error
    # Dask would log a page of tracebacks for each failure that is put into words here.
    with silence_logging_cmgr(logging.CRITICAL), client, dask.config.set(quiet):
        try:
            client.wait_for_workers(1, PATIENCE)
            _check_versions(client)
            count = sum(client.nthreads().values())
            yield _Cluster(client.get_executor(pure=False), count, client=client)
        except distributed.exceptions.WorkerStartTimeoutError:
            raise TapError(f"The Dask cluster at {address} has no workers.") from None
        except distributed.KilledWorker as error:
            raise TapError("A topic killed several Dask workers, probably for memory.") from error
        except Exception as error:
            cut = isinstance(error, futures.CancelledError | distributed.comm.core.CommClosedError)
            if cut or client.status != "running":
                raise TapError(f"The Dask scheduler at {address} was lost.") from error
            raise


def _check_versions(client: Any) -> None:
    """The scheduler unpickles the tasks, so it needs the package too."""

    def version() -> str | None:  # A local function travels whole, and needs no import there.
        return next((each.version for each in metadata.distributions(name=_PACKAGE)), None)

    ours = version()
    theirs = {f"worker {name}": each for name, each in client.run(version).items()}
    for place, installed in {"scheduler": client.run_on_scheduler(version), **theirs}.items():
        if installed != ours:
            raise TapError(f"Install {_PACKAGE} {ours} on the Dask {place}.")
