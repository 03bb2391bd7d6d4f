"""Every chosen feature through one interface, on subjects that take turns."""

import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from tap_server import run_cache
from tap_server.store import networks, open_store
from tap_server.store.view import View

from .cases import Case, Subject, draw
from .changes import AFTER, BEFORE, analyze
from .feature import Feature
from .interfaces import INTERFACES
from .questions import QUESTIONS
from .report import Times

_MOST_CALLS = 200
_FEWEST_CALLS = {"library": 6, "http": 6}  # The second and third may still import or compile.
_PATIENCE = 3  # Seconds, after which those are enough too.


def measure(
    interface: str,
    features: Sequence[Feature],
    subjects: Sequence[Subject],
    folder: Path,
    seconds: float,
    times: Times,
) -> None:
    """Each interface has networks of its own, so that its first calls are the first after a run.

    A question is then repeated, on other cases, for about `seconds` a subject.
    """
    store = open_store()
    blanks = {
        each.name: Case(f"{each.name}_{interface}" if each.files else each.name, folder, each.files)
        for each in subjects
    }
    changing = {name: [case] for name, case in blanks.items() if case.files}

    def chosen(among: Sequence[Feature]) -> list[Feature]:
        return [each for each in among if each in features and getattr(each, interface) is not None]

    def enough(warm: list[float]) -> bool:
        several = len(warm) >= _FEWEST_CALLS.get(interface, 1) or sum(warm) > _PATIENCE
        return (several and sum(warm) > seconds) or len(warm) >= _MOST_CALLS

    with INTERFACES[interface](bool(changing)) as use:

        def time(feature: Feature, cases: Mapping[str, list[Case]]) -> None:
            if cases:
                print(f"{interface}: {feature.name}", file=sys.stderr, flush=True)
            turns = {(feature.name, interface, name): cycle(each) for name, each in cases.items()}
            while turns:
                for key, supply in list(turns.items()):
                    calls = times.calls.setdefault(key, [])
                    try:
                        calls.append(use(getattr(feature, interface), next(supply)))
                    except Exception as error:  # The other rows are still worth having.
                        times.failures[key] = " ".join(str(error).split())[:300]
                        del times.calls[key]
                    if feature.once or key in times.failures or enough(calls[1:]):
                        del turns[key]

        for feature in chosen(BEFORE):
            time(feature, changing)
        if not chosen(QUESTIONS + AFTER):
            return
        for [case] in changing.values():
            if not networks.find(store, case.network):
                analyze(case)
        views = {name: View(store, case.network) for name, case in blanks.items()}
        drawn = {name: draw(view, blanks[name]) for name, view in views.items()}
        with _caches_restored(list(views.values())):
            for feature in chosen(QUESTIONS):
                fitting = [name for name, view in views.items() if feature.fits(view)]
                time(feature, {name: _cases(feature, *drawn[name]) for name in fitting})
        for feature in chosen(AFTER):
            time(feature, {name: drawn[name][0] for name in changing if feature.fits(views[name])})


def _cases(feature: Feature, anyone: list[Case], hubs: list[Case]) -> list[Case]:
    cases = hubs if feature.hub else anyone
    return [each for each in cases if not feature.one_topic or each.topic == cases[0].topic]


@contextmanager
def _caches_restored(views: Sequence[View]) -> Iterator[None]:
    """The next interface finds a network that is there already as this one found it."""

    def parts() -> set[Path]:
        return {part for view in views for part in run_cache.folder(view).glob("*")}

    before = parts()
    yield
    for part in parts() - before:
        shutil.rmtree(part) if part.is_dir() else part.unlink()
