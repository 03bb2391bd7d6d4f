"""The one way in which a network changes: as a run, under its lease."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict

from tap_core.errors import TapError
from tap_core.progress import Progress

from ..errors import NotFoundError
from ..store import Store, lease, networks, runs
from ..store.lease import BusyError, Lease
from ..store.runs import Run
from . import analysis, cleaning, importing, staging, workspace
from .importing import Changes
from .intake import Intake
from .options import Options
from .stages import Stages


def run(
    store: Store, name: str, intake: Intake | None, options: Options | None, stages: Stages
) -> Changes | None:
    """Import `intake`, analyse with `options`, or both. Return what the import changed."""
    recover(store, stages, besides=name if intake and intake.replace else None)
    if intake and intake.edges:
        networks.create(store, name)
    settings = asdict(options) if options else {}
    kind: runs.Kind = "analyze" if options else "import"
    networks.get(store, name)
    job = runs.create(store, name, kind, settings)
    return execute(store, job, stages, intake)


def queue(store: Store, name: str, options: Options) -> Run:
    """Leave an analysis for `tap worker`."""
    return runs.create(store, networks.get(store, name).name, "analyze", asdict(options), True)


def execute(store: Store, job: Run, stages: Stages, intake: Intake | None = None) -> Changes | None:
    """Carry out a run that has not started. Raising from a progress hook cancels it."""
    with _holding(store, job, stages) as held, ExitStack() as stack:
        replacing = bool(intake and intake.replace)
        if held.network().unfinished == "drop" and not replacing:
            raise NotFoundError(f"{held.name} is being dropped.")
        _finish_previous(held, stages, superseded=replacing)
        folder = workspace.create(job["workspace"])
        options = Options(**json.loads(job["settings"])) if job["kind"] == "analyze" else None
        if options:  # The workers start while the import is written.
            new_links = len(intake.edges.weight) if intake and intake.edges else 0
            links = held.network().links + new_links
            workers = stack.enter_context(analysis.start_workers(options, links, folder))
        changes = importing.begin(held, intake, folder, stages) if intake else None
        if options:
            analysis.analyze(held, options, workers, stages)
        return changes


def drop(store: Store, name: str, stages: Stages) -> None:
    networks.get(store, name)
    recover(store, stages, besides=name)
    with _holding(store, runs.create(store, name, "drop", {}), stages) as held:
        cleaning.drop(held, stages)


def recover(store: Store, stages: Stages, besides: str | None = None) -> None:
    """Finish or undo whatever killed commands left, on any network."""
    holders = lease.holders(store)
    for network in networks.every(store):
        holder = holders.get(network.name)
        abandoned = lease.has_lapsed(holder) if holder else network.unfinished == "drop"
        if not abandoned or network.name == besides or network.format > networks.FORMAT:
            continue
        stages.progress.notice(f"Tidying {network.name} after a run that was cut short.")
        with (
            suppress(BusyError, lease.LostLeaseError),  # Someone else is seeing to it.
            _holding(store, runs.create(store, network.name, "recover", {}), stages) as held,
        ):
            if held.network().unfinished == "drop":
                cleaning.drop(held, stages)
            else:
                _finish_previous(held, stages)


def _finish_previous(held: Lease, stages: Stages, superseded: bool = False) -> None:
    cleaning.sweep(held, stages)
    staged = held.network().staged
    if staged and not superseded and (intake := staging.load(workspace.locate(staged))):
        stages.progress.notice(f"Finishing an import into {held.name} that was cut short.")
        importing.finish(held, intake, stages)


@contextmanager
def _holding(store: Store, job: Run, stages: Stages) -> Iterator[Lease]:
    """Hold the job's network, record how the job ends, and leave the network tidy."""
    with lease.hold(store, job) as held:
        try:
            yield held
        except BaseException as error:
            with suppress(TapError):  # The first failure is the one to report.
                failed = isinstance(error, Exception)
                held.end("failed" if failed else "cancelled", str(error) if failed else None)
                cleaning.sweep(held, Stages(Progress()))  # The caller's hooks might cancel again.
                held.release()
            raise
        if networks.find(store, held.name):  # A drop leaves nothing to tidy.
            held.end("done")
            cleaning.sweep(held, stages)
            held.release()
