"""The right to change a dataset, held by one run at a time."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tap_core.workers import default_count

from ..errors import ConflictError, DatabaseError
from . import networks, presence
from .connection import Store
from .networks import Dataset, Network
from .runs import Run, Target
from .statements import statement

MOST_RECOVERIES = 3
"""After so many have died in a row, tidying is left to the dataset's next run."""


class BusyError(ConflictError):
    """Another run holds the dataset."""

    def __init__(self, holder: Run) -> None:
        super().__init__(
            f"{holder['network']} is busy: process {holder['pid']} on {holder['host']} is running "
            f"`{holder['kind']}`. Try again when it has finished, or `tap cancel {holder['id']}`."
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

    def revise(self) -> None:
        """Tell servers that the names which they remember are out of date."""
        self._run("networks.revise")

    def delete_dataset(self) -> None:
        self._held("runs.delete_dataset")

    def put_network(self, name: str, /, **changes: Any) -> None:
        self._held("networks.put", name=name, changes=changes)

    def delete_network(self, name: str) -> None:
        self._held("runs.delete_network", name=name)

    def update_run(self, **changes: Any) -> None:
        self._run("runs.update", changes=changes)

    def publish(self, **summary: Any) -> None:
        """Make this run's results the network's, all at once."""
        self._held("runs.publish", summary=summary)

    def drain(self) -> None:
        """Wait for any batch that is still in flight, though its caller has given up."""
        self._run("runs.drain")

    def _held(self, name: str, /, **parameters: Any) -> None:
        if not self._run(name, **parameters):
            raise LostLeaseError(self.dataset)

    def _run(self, name: str, /, **parameters: Any) -> bool:
        return bool(
            self.store.rows(statement(name), dataset=self.dataset, run=self.run, **parameters)
        )


@contextmanager
def hold(store: Store, run: Run) -> Iterator[Lease]:
    """Take a run's dataset, from a holder that has lapsed if need be.

    A lease that is not released lapses on exit, which tells the next command to tidy up.
    """
    lease = Lease(store, run)
    try:
        _acquire(lease, patient=bool(run.get("submitted")))
        yield lease
    finally:
        with suppress(DatabaseError):  # Silence has the same effect, later.
            lease.update_run(let_go=True)


def holders(store: Store) -> dict[str, Run]:
    """The run that holds each held dataset."""
    return {row["run"]["dataset"]: row["run"] for row in store.rows(statement("runs.holders"))}


def has_lapsed(holder: Run) -> bool:
    return bool(holder.get("let_go")) or presence.is_gone(holder)


def abandoned(store: Store) -> list[Target]:
    """A network of each dataset that a run has left untidy."""
    held = holders(store)
    untidy = {
        each.dataset: Target.of(each)
        for each in networks.every(store)
        if each.dropping and each.dataset not in held
    }
    for name, holder in held.items():
        if has_lapsed(holder) and holder.get("recoveries", 0) < MOST_RECOVERIES:
            untidy[name] = Target(name, holder["graph"])
    return list(untidy.values())


def _acquire(lease: Lease, patient: bool) -> None:
    while True:
        holder = holders(lease.store).get(lease.dataset)
        if holder and not has_lapsed(holder):
            # Tidying is work that this run would otherwise do itself.
            if not patient and holder["kind"] != "recover":
                raise BusyError(holder)
            time.sleep(0.2)
            continue
        previous = holder["id"] if holder else 0
        if lease._run("runs.acquire", previous=previous, lanes=lease.lanes):
            return
        if holders(lease.store).get(lease.dataset, {"id": 0})["id"] == previous:
            raise LostLeaseError(lease.dataset)  # It was dropped, or this run given up for dead.
