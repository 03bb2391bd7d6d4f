"""The right to change a dataset, held by one run at a time."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from tap_core.workers import default_count

from ..errors import ConflictError, DatabaseError
from . import networks
from .connection import Store
from .networks import Dataset, Network
from .runs import Run
from .statements import statement

BEAT_SECONDS = 5
LAPSE_SECONDS = 60


class BusyError(ConflictError):
    """Another run holds the dataset."""

    def __init__(self, holder: Run) -> None:
        super().__init__(
            f"{holder['network']} is busy: process {holder['pid']} on {holder['host']} is running "
            f"`{holder['kind']}` (run {holder['id']}). Try again when it has finished."
        )


class LostLeaseError(ConflictError):
    def __init__(self, dataset: str) -> None:
        super().__init__(f"Another run has taken {dataset} over, so this one has stopped.")


class Lease:
    """A run's hold on its dataset. Each write proves that it still has it."""

    def __init__(self, store: Store, run: Run) -> None:
        self.store = store
        self.run: int = run["id"]
        self.dataset: str = run["dataset"]
        self.undo: list[Callable[[], object]] = []
        """The reverse of each step of an import. Each is safe even if its step was cut short."""
        # One writer more than there are cores keeps them busy while another waits on the disk.
        self.lanes = min(default_count() + 1, 8)

    def state(self) -> Dataset:
        if dataset := networks.find_dataset(self.store, self.dataset):
            return dataset
        raise LostLeaseError(self.dataset)

    def networks(self) -> list[Network]:
        return [each for each in networks.every(self.store) if each.dataset == self.dataset]

    def confirm(self) -> None:
        """Raise unless this run still holds the dataset."""
        self.update_dataset()

    def release(self) -> None:
        """Let go of a dataset that is tidy."""
        self._run("runs.release")

    def update_dataset(self, **changes: Any) -> None:
        self._held("networks.update_dataset", changes=changes)

    def mark_changed(self) -> None:
        """Record that the data is about to become newer than its topics and results."""
        self._held("networks.mark_changed")

    def delete_dataset(self) -> None:
        self._held("networks.delete_dataset")

    def put_network(self, name: str, /, **changes: Any) -> None:
        self._held("networks.put", name=name, changes=changes)

    def delete_network(self, name: str) -> None:
        self._held("networks.delete", name=name)

    def update_run(self, **changes: Any) -> None:
        self._run("runs.update", changes=changes)

    def publish(self, **summary: Any) -> None:
        """Make this run's results the network's, all at once."""
        self._held("runs.publish", summary=summary)

    def end(self, state: str, error: str | None = None) -> None:
        """Record how the run ended, unless it has been published."""
        self._run("runs.end", state=state, error=error)

    def _held(self, name: str, /, **parameters: Any) -> None:
        if not self._run(name, **parameters):
            raise LostLeaseError(self.dataset)

    def _run(self, name: str, /, **parameters: Any) -> bool:
        return bool(
            self.store.rows(statement(name), dataset=self.dataset, run=self.run, **parameters)
        )


@contextmanager
def hold(store: Store, run: Run) -> Iterator[Lease]:
    """Start a run that is new or queued, taking its dataset from a holder that has lapsed.

    A lease that is not released lapses on exit, which tells the next command to tidy up.
    """
    lease = Lease(store, run)
    _acquire(lease)
    over = threading.Event()
    threading.Thread(target=_beat, args=(lease, over), daemon=True).start()
    try:
        yield lease
    finally:
        over.set()
        with suppress(DatabaseError):  # Silence has the same effect, later.
            lease.update_run(over=True)


def holders(store: Store) -> dict[str, Run]:
    """The run that holds each held dataset."""
    return {row["run"]["dataset"]: row["run"] for row in store.rows(statement("runs.holders"))}


def has_lapsed(holder: Run) -> bool:
    """Whether it is over, has been silent too long, or was on this machine and is gone."""
    if holder.get("over") or holder["silence"] > LAPSE_SECONDS:
        return True
    if (holder["host"], holder["pid_space"]) != _this_machine():
        return False
    try:
        process = psutil.Process(holder["pid"])
        reused = abs(process.create_time() - holder["process_start"]) > 2
        return bool(reused or process.status() == psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return True
    except psutil.AccessDenied:
        return False


def _this_machine() -> tuple[str, int]:
    """Containers may share a host name, and yet not see each other's processes."""
    space = Path("/proc/self/ns/pid")
    return socket.gethostname(), space.stat().st_ino if space.exists() else 0


def _acquire(lease: Lease) -> None:
    me = psutil.Process()
    host, space = _this_machine()
    process = {"host": host, "pid_space": space, "pid": me.pid, "process_start": me.create_time()}
    while True:
        holder = holders(lease.store).get(lease.dataset)
        if holder and not has_lapsed(holder):
            if holder["kind"] != "recover":
                raise BusyError(holder)
            time.sleep(0.2)  # Tidying is work that this run would otherwise do itself.
            continue
        previous = holder["id"] if holder else 0
        if lease._run("runs.acquire", previous=previous, process=process, lanes=lease.lanes):
            return
        if holders(lease.store).get(lease.dataset, {"id": 0})["id"] in (0, previous):
            raise LostLeaseError(lease.dataset)  # It was dropped, or another worker took this job.


def _beat(lease: Lease, over: threading.Event) -> None:
    while not over.wait(BEAT_SECONDS):
        with suppress(DatabaseError):
            lease._run("runs.beat")
