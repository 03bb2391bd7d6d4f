"""The one way in which a network changes: as a run, under its dataset's lease."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path

from tap_core.errors import InputError, TapError
from tap_core.progress import Progress

from ..errors import ConflictError
from ..store import Store, lease, models, networks, queue, runs
from ..store.lease import BusyError, Lease
from ..store.runs import Run, Target
from . import (
    analysis,
    attaching,
    bibliographies,
    cleaning,
    importing,
    learning,
    provenance,
    requests,
    staging,
    uploads,
    workspace,
)
from .importing import Changes
from .incoming import FileReport, Intake, Request
from .options import Learning, Options
from .stages import Stages
from .watching import attended


def run(
    store: Store,
    target: Target,
    intake: Intake | None,
    options: Options | None,
    stages: Stages,
    request: Request | None = None,
    report: FileReport | None = None,
) -> Changes | None:
    """Import `intake`, analyse with `options`, or both. Return what the import changed.

    The `request` and `report` of the reading are recorded with the run.
    """
    recover(store, stages, besides=target.dataset if intake and intake.replace else None)
    kind: runs.Kind = "analyze" if options else "import"
    job = runs.create(store, target, kind, asdict(options) if options else {})
    with attended(store, job, stages):
        if request:
            given = provenance.describe(vars(request), provenance.local_file)
            runs.update(store, job, input=json.dumps(given))
        changes = execute(store, job, stages, intake, report)
    if options:
        share_topics(store, target.dataset, stages)
    return changes


def attach(store: Store, network: networks.Network, options: Options, stages: Stages) -> None:
    """Register a graph of the user's own, and analyse it."""
    recover(store, stages)
    job = runs.create(store, Target.of(network), "analyze", asdict(options))
    with attended(store, job, stages):
        networks.create_dataset(store, network.name)
        with _holding(store, job, stages) as held:
            _finish_previous(held, stages)
            attaching.register(held, network)
            _analyze(held, job, workspace.create(job["workspace"]), stages)


def execute(
    store: Store,
    job: Run,
    stages: Stages,
    intake: Intake | None = None,
    report: FileReport | None = None,
) -> Changes | None:
    """Carry out an import or analysis that is `attended`. Raising from a progress hook ends it."""
    changes = None
    if report:
        keep_report(store, job, report, None)
    if intake:
        _check_replacement(store, job, intake)
        networks.create_dataset(store, job["dataset"])
    with _holding(store, job, stages) as held:
        _finish_previous(held, stages, superseded=bool(intake and intake.replace))
        folder = workspace.create(job["workspace"])
        if intake:
            changes = importing.begin(held, intake, job["graph"], folder, stages)
        if report:
            keep_report(store, job, report, changes)
        if job["kind"] != "analyze":
            return changes
        try:
            _analyze(held, job, folder, stages)
        except InputError as error:
            if intake:
                raise InputError(f"{error} The import itself is stored.") from error
            raise
    return changes


def keep_report(store: Store, job: Run, report: FileReport, changes: Changes | None) -> None:
    """Record the import's answer. Once it has made its `changes`, no attempt needs the uploads."""
    answer = requests.import_answer(job["network"] if job["changing"] else None, report, changes)
    folder = job.get("uploads")
    if folder:
        answer = uploads.by_own_names(answer, folder, json.loads(job["input"]))
    runs.update(store, job, report=json.dumps(answer), uploads=None if changes else folder)


def drop(store: Store, network: networks.Network, stages: Stages) -> None:
    recover(store, stages, besides=network.dataset)
    job = runs.create(store, Target.of(network), "drop", {})
    with attended(store, job, stages):
        remove(store, job, stages)


def remove(store: Store, job: Run, stages: Stages) -> None:
    """Carry out a drop that is `attended`."""
    with _holding(store, job, stages) as held:
        if len(held.networks()) > 1:
            _finish_previous(held, stages)
        if current := networks.find(store, job["network"]):
            cleaning.drop(held, current, stages)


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
            with attended(store, job, own), _holding(store, job, own) as held:
                for network in held.networks():
                    if network.dropping:
                        cleaning.drop(held, network, own)
                if networks.find_dataset(store, target.dataset):
                    _finish_previous(held, own)
    return [target.dataset for target in untidy]


def share_topics(store: Store, dataset: str, stages: Stages) -> None:
    """Rerun the dataset's other networks that are on older topics, so that numbers agree."""
    if behind := on_old_topics(store, dataset):
        target, options = behind
        stages.progress.notice(f"{target.network} shares these topics, and is analysed again.")
        with suppress(BusyError):  # Whoever holds it will do so.
            run(store, target, None, options, Stages(stages.progress))  # It sees to any others.


def on_old_topics(store: Store, name: str) -> tuple[Target, Options] | None:
    """One of a dataset's networks that is not on its present topics, and how to analyse it."""
    dataset = networks.find_dataset(store, name)
    for network in networks.every(store):
        if not dataset or network.dataset != dataset.name or not network.published:
            continue
        if network.published["model"] != dataset.model and not dataset.changed:
            options = replace(Options.parse(network.published["settings"]), learning=None)
            return Target.of(network), options
    return None


def _check_replacement(store: Store, job: Run, intake: Intake) -> None:
    """What is replaced cannot come back, so an analysis that would be refused is refused now."""
    if intake.replace and job["kind"] == "analyze" and networks.find_dataset(store, job["dataset"]):
        if intake.papers:
            bibliographies.required_edges(intake.papers, job["graph"])
        if not intake.topics:
            asked = Options.parse(job["settings"]).learning
            learning.check_learnable(intake.documents(), asked or Learning())


def _analyze(held: Lease, job: Run, folder: Path, stages: Stages) -> None:
    if held.state().staged:
        raise ConflictError(f"The last import into {held.dataset} did not finish. Import it again.")
    existing = networks.find(held.store, job["network"])
    if held.state().bibliography and not (existing and existing.links):
        bibliographies.add_graph(held, job["graph"], stages)
    network = networks.get(held.store, job["network"])
    census = None
    if network.attached:
        given = provenance.Input(files=[], reading={"attached": json.loads(network.attached)})
        held.update_run(input=json.dumps(given))
        census = attaching.refresh(held, network, stages)
        network = networks.get(held.store, network.name)
    analysis.analyze(held, network, Options.parse(job["settings"]), folder, stages)
    if census:
        held.put_network(network.name, census=census)
    _keep_learning(held)


def _keep_learning(held: Lease) -> None:
    """Record what found the run's own topics. What was not asked for came from earlier runs."""
    model = models.read(held.store, held.state().model)
    if model and model.id > held.run and model.kind not in (models.SUPPLIED, models.DEGREE):
        used = {"model": model.kind, "topics": len(model.labels), "seed": 0}
        given = {key: value for key, value in model.settings.items() if value}
        held.update_run(learned=json.dumps(model.settings | used | given))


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


def _leave(held: Lease, stages: Stages) -> None:
    if dataset := networks.find_dataset(held.store, held.dataset):  # A drop may leave none.
        cleaning.sweep(held, stages)
        if dataset.staged or held.networks():
            held.release()
        else:  # Its first import never began.
            held.delete_dataset()
