"""Holding a dataset and leaving it tidy, also on behalf of a run that was killed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tap_core.errors import TapError
from tap_core.progress import Progress

from ..errors import ConflictError
from ..store import Store, lease, networks, queue, runs
from ..store.lease import Lease
from ..store.runs import Run
from . import cleaning, importing, staging, uploads, workspace
from .stages import Stages
from .watching import attended


@contextmanager
def holding(store: Store, job: Run, stages: Stages) -> Iterator[Lease]:
    """Hold the job's dataset, and leave it tidy however the job ends."""
    with lease.hold(store, job) as held:
        try:
            yield held
            _leave(held, stages)
        except BaseException:
            with suppress(TapError):  # The first failure is the one to report.
                held.drain()
                _leave(held, Stages(Progress()))  # The caller's hooks might cancel again.
            raise


def recover(store: Store, stages: Stages, besides: str | None = None) -> list[str]:
    """Finish or undo whatever killed runs left, in any dataset. Return the datasets' names."""
    queue.settle(store)
    uploads.tidy(store)
    untidy = [target for target in lease.abandoned(store) if target.dataset != besides]
    for target in untidy:
        stages.progress.notice(f"Tidying {target.dataset} after a run that was cut short.")
        with suppress(ConflictError):  # Someone else is seeing to it, or a newer release must.
            networks.find_dataset(store, target.dataset)
            job, own = runs.create(store, target, "recover", {}), Stages(stages.progress)
            with attended(store, job, own), holding(store, job, own) as held:
                for network in held.networks():
                    if network.dropping:
                        cleaning.drop(held, network, own)
                if networks.find_dataset(store, target.dataset):
                    finish_previous(held, own)
    return [target.dataset for target in untidy]


def finish_previous(held: Lease, stages: Stages, superseded: bool = False) -> None:
    cleaning.sweep(held, stages)
    staged = held.state().staged
    if staged and not superseded and (found := staging.load(workspace.locate(staged))):
        stages.progress.notice(
            f"Finishing an import into {held.dataset} that was cut short. "
            "`tap drop` or --replace would abandon it."
        )
        importing.finish(held, *found, stages)


def _leave(held: Lease, stages: Stages) -> None:
    if dataset := networks.find_dataset(held.store, held.dataset):  # A drop may leave none.
        cleaning.sweep(held, stages)
        if dataset.staged or held.networks():
            held.release()
        else:  # Its first import never began.
            held.delete_dataset()
