"""What `tap import`, `tap analyze` and an upload share: from a name and files to an answer."""

from typing import Any, NamedTuple

from tap_core.errors import InputError

from ..store import graph as stored
from ..store import networks, open_store
from ..store.runs import Target
from . import intake, targets
from .importing import Changes
from .incoming import FileReport, Intake, Request
from .stages import Stages


class Prepared(NamedTuple):
    target: Target
    intake: Intake | None
    report: FileReport | None


def prepare(
    name: str | None, graph: str | None, request: Request | None, stages: Stages
) -> Prepared:
    """Check the name, read the files and find the network that they are for. Nothing is stored."""
    given = report = linked = None
    if request and request.files:
        if name is None:  # A guess could pour these files into some other network.
            raise InputError("Name the network with -n NAME.")
        if name.endswith("_citation") and (
            known := networks.find(open_store(stages.progress), name)
        ):
            graph = graph or (known.graph if known.name != known.dataset else None)
        else:
            networks.check_name(name)
    elif request and request.node_files():
        store = open_store(stages.progress)
        linked = stored.linked_ids(store, networks.get(store, name))
    if request:
        with stages("Reading files"):
            given, report = intake.read(request, graph, linked)
    return Prepared(targets.resolve(open_store(stages.progress), name, graph, given), given, report)


def import_answer(name: str | None, report: FileReport, changes: Changes | None) -> dict[str, Any]:
    """What `tap import --json` prints. A dry run has no `name` and no `changes`."""
    if changes and changes["nodes_without_topics"] is not None:
        report["nodes_without_topics"] = changes["nodes_without_topics"]
    return {"network": name, **report, "stored": changes}
