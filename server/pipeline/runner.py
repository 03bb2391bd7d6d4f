"""The one way in which a network changes: as a run, under its dataset's lease."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from tap_core.errors import InputError

from ..errors import ConflictError
from ..store import Store, models, networks, runs
from ..store.lease import BusyError, Lease
from ..store.runs import Run, Target
from . import (
    analysis,
    attaching,
    bibliographies,
    capacity,
    cleaning,
    importing,
    learning,
    provenance,
    requests,
    uploads,
    workspace,
)
from .holding import finish_previous, holding, recover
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
        with holding(store, job, stages) as held:
            finish_previous(held, stages)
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
        if job["kind"] == "analyze":
            capacity.check_import(intake, Options.parse(job["settings"]))
        networks.create_dataset(store, job["dataset"])
    with holding(store, job, stages) as held:
        finish_previous(held, stages, superseded=bool(intake and intake.replace))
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
    with holding(store, job, stages) as held:
        if len(held.networks()) > 1:
            finish_previous(held, stages)
        if current := networks.find(store, job["network"]):
            cleaning.drop(held, current, stages)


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
            last = Options.parse(network.published["settings"])
            options = replace(last, learning=None, scheduler=None)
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
