"""Features that read files or change a network. Over HTTP and on the page, files are uploads."""

from dataclasses import replace
from typing import Any

from tap_core.progress import Progress
from tap_server.answers import renaming
from tap_server.answers.snapshot import has_papers
from tap_server.pipeline import intake, requests, runner
from tap_server.pipeline.incoming import Request
from tap_server.pipeline.options import Options
from tap_server.pipeline.stages import Stages
from tap_server.store import networks, open_store

from ..timing import seconds
from .cases import Case
from .feature import Feature


def _request(case: Case) -> Request:
    beside = {option: paths[0] for option, paths in case.files.items() if option != "files"}
    return Request(case.files["files"], **beside)


def _run(network: str, request: Request | None, options: Options | None) -> None:
    stages = Stages(Progress())
    target, given, report = requests.prepare(network, None, request, stages)
    runner.run(open_store(), target, given, options, stages, request, report)


def analyze(case: Case) -> None:
    _run(case.network, _request(case), Options())


def _drop(case: Case) -> None:
    runner.drop(open_store(), networks.get(open_store(), case.network), Stages(Progress()))


def _check_on_page(page: Any, root: str, case: Case) -> float:
    """From dropping the files to their report."""
    page.goto(root)
    files = [(option, path) for option, paths in case.files.items() for path in paths]

    def check() -> None:
        page.locator("input[type=file]").set_input_files([path for _, path in files])
        for option, path in files:
            if option != "files":
                page.get_by_label(f"What {path.name} holds").select_option(option)
        _await(page, page.get_by_role("button", name="Analyse", exact=True))

    return seconds(check)


def _analyze_on_page(page: Any, root: str, case: Case) -> float:
    """From the report to the results."""
    _check_on_page(page, root, case)
    page.get_by_label("Name", exact=True).fill(case.network)
    page.get_by_role("button", name="Analyse", exact=True).click()
    return seconds(lambda: _await(page, page.get_by_role("link", name="Explore")))


def _await(page: Any, wanted: Any) -> None:
    alert = page.get_by_role("alert")
    while not wanted.count():  # Playwright's own waiting looks only twice a second.
        if alert.count():
            raise RuntimeError(alert.first.inner_text())
        page.wait_for_timeout(20)


def _changes(*features: Feature) -> list[Feature]:
    return [replace(each, whole=True, once=True) for each in features]


BEFORE = _changes(
    Feature(
        "dry run",
        lambda case: intake.read(_request(case)),
        "import --dry-run {files}",
        "UPLOAD jobs?kind=dry_run",
        _check_on_page,
    ),
    Feature(
        "import",
        lambda case: _run(f"{case.network}_only", _request(case), None),
        "import {files} -n {network}_only",
        "UPLOAD /networks/{network}_only/jobs?kind=import",
    ),
    Feature("analyze", analyze, "analyze {files} -n {network}", "UPLOAD jobs", _analyze_on_page),
)
"""These come before the questions, which are then the first after a run."""

AFTER = _changes(
    Feature(
        "rename",
        lambda case: renaming.rename(open_store(), case.network, "0", "renamed"),
        "rename 0 renamed -n {network}",
        "PATCH topics/0?label=renamed",
    ),
    Feature(
        "rerun",
        lambda case: _run(case.network, None, Options()),
        "analyze -n {network}",
        "POST jobs",
    ),
    Feature(
        "attach",
        command="attach {network}_own --label {label} --key id --relationship LINK --directed",
        fits=lambda view: not has_papers(view),
    ),
    Feature(
        "drop, attached",
        command="drop {network}_own",
        fits=lambda view: networks.find(view.store, f"{view.network.name}_own"),
    ),
    Feature("drop", _drop, "drop {network}", "DELETE /networks/{network}"),
)
