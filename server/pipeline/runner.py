"""The one way in which a network changes: as a run, under its dataset's lease."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path

from tap_core.errors import InputError, TapError
from tap_core.progress import Progress

from ..errors import ConflictError
from ..store import Store, lease, networks, runs
from ..store.lease import BusyError, Lease
from ..store.runs import Run, Target
from . import analysis, bibliographies, cleaning, importing, learning, staging, workspace
from .importing import Changes
from .intake import Intake
from .options import Learning, Options
from .stages import Stages


def run(
    store: Store, target: Target, intake: Intake | None, options: Options | None, stages: Stages
) -> Changes | None:
    """Import `intake`, analyse with `options`, or both. Return what the import changed."""
    recover(store, stages, besides=target.dataset if intake and intake.replace else None)
    if intake and intake.replace and options and networks.find_dataset(store, target.dataset):
        # What is replaced cannot come back, so an analysis that would be refused is refused now.
        if intake.papers:
            bibliographies.required_edges(intake.papers, target.graph)
        if not intake.topics:
            learning.check_learnable(intake.documents(), options.learning or Learning())
    if intake:
        networks.create_dataset(store, target.dataset)
    kind: runs.Kind = "analyze" if options else "import"
    job = runs.create(store, target, kind, asdict(options) if options else {})
    return execute(store, job, stages, intake)


def queue(store: Store, target: Target, options: Options) -> Run:
    """Leave an analysis for `tap worker`."""
    return runs.create(store, target, "analyze", asdict(options), queued=True)


def execute(store: Store, job: Run, stages: Stages, intake: Intake | None = None) -> Changes | None:
    """Carry out a run that has not started. Raising from a progress hook cancels it."""
    changes = None
    with _holding(store, job, stages) as held:
        _finish_previous(held, stages, superseded=bool(intake and intake.replace))
        folder = workspace.create(job["workspace"])
        if intake:
            changes = importing.begin(held, intake, job["graph"], folder, stages)
        if job["kind"] != "analyze":
            return changes
        try:
            _analyze(held, job, folder, stages)
        except InputError as error:
            if intake:
                raise InputError(f"{error} The import itself is stored.") from error
            raise
    _share_topics(store, job, stages)
    return changes


def drop(store: Store, network: networks.Network, stages: Stages) -> None:
    recover(store, stages, besides=network.dataset)
    with _holding(store, runs.create(store, Target.of(network), "drop", {}), stages) as held:
        if len(held.networks()) > 1:
            _finish_previous(held, stages)
        if current := networks.find(store, network.name):
            cleaning.drop(held, current, stages)


def recover(store: Store, stages: Stages, besides: str | None = None) -> None:
    """Finish or undo whatever killed commands left, in any dataset."""
    holders = lease.holders(store)
    abandoned = {name: holder for name, holder in holders.items() if lease.has_lapsed(holder)}
    dropping = [
        each for each in networks.every(store) if each.dropping and each.dataset not in holders
    ]
    targets = {name: Target(name, holder["graph"]) for name, holder in abandoned.items()}
    for name, target in (targets | {each.dataset: Target.of(each) for each in dropping}).items():
        if name == besides:
            continue
        stages.progress.notice(f"Tidying {name} after a run that was cut short.")
        with suppress(ConflictError):  # Someone else is seeing to it, or a newer release must.
            networks.find_dataset(store, name)
            with _holding(store, runs.create(store, target, "recover", {}), stages) as held:
                for network in held.networks():
                    if network.dropping:
                        cleaning.drop(held, network, stages)
                if networks.find_dataset(store, name):
                    _finish_previous(held, stages)


def _analyze(held: Lease, job: Run, folder: Path, stages: Stages) -> None:
    if held.state().staged:
        raise ConflictError(f"The last import into {held.dataset} did not finish. Import it again.")
    existing = networks.find(held.store, job["network"])
    if held.state().bibliography and not (existing and existing.links):
        bibliographies.add_graph(held, job["graph"], stages)
    network = networks.get(held.store, job["network"])
    analysis.analyze(held, network, Options.parse(job["settings"]), folder, stages)


def _share_topics(store: Store, job: Run, stages: Stages) -> None:
    """Rerun the dataset's other networks that are on older topics, so that numbers agree."""
    dataset = networks.find_dataset(store, job["dataset"])
    for network in networks.every(store):
        if not dataset or network.dataset != dataset.name or not network.published:
            continue
        if network.published["model"] != dataset.model and not dataset.changed:
            stages.progress.notice(f"{network.name} shares these topics, and is analysed again.")
            options = replace(Options.parse(network.published["settings"]), learning=None)
            with suppress(BusyError):  # Whoever holds it will do so.
                run(store, Target.of(network), None, options, stages)
            return  # That run has seen to any others.


def _finish_previous(held: Lease, stages: Stages, superseded: bool = False) -> None:
    cleaning.sweep(held, stages)
    staged = held.state().staged
    if staged and not superseded and (found := staging.load(workspace.locate(staged))):
        stages.progress.notice(
            f"Finishing an import into {held.dataset} that was cut short. "
            "`tap drop` or --replace would abandon it."
        )
        importing.finish(held, *found, stages)


@contextmanager
def _holding(store: Store, job: Run, stages: Stages) -> Iterator[Lease]:
    """Hold the job's dataset, record how the job ends, and leave the dataset tidy."""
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
        if networks.find_dataset(store, held.dataset):  # A drop may leave nothing to tidy.
            held.end("done")
            cleaning.sweep(held, stages)
            held.release()
