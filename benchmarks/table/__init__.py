"""Times every feature through every interface, on generated papers and on a generated edge list,
each at three sizes ten times apart, in a database of its own."""

import argparse
import os
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from ..timing import own_database
from .cases import NODES, PAPERS, SIZES, Subject, generated
from .changes import AFTER, BEFORE
from .interfaces import INTERFACES
from .measuring import measure
from .questions import QUESTIONS
from .report import Times, table

FEATURES = [*BEFORE, *QUESTIONS, *AFTER]
INPUTS = ("papers", "edges")


def main(arguments: Sequence[str], studies: Mapping[str, str]) -> None:
    asked = _parser(studies).parse_args(arguments)
    features = [
        each
        for each in FEATURES
        if {each.name, _kind(each.name)} & set(asked.features or [each.name])
        and not {each.name, _kind(each.name)} & set(asked.without)
    ]
    times = Times()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if asked.networks:
            subjects = [Subject("stored", name) for name in asked.networks]
            os.environ["TAP_JOB_ARCS"] = str(2**62)  # No worker is there to solve a period.
        else:
            stack.enter_context(own_database())
            sizes = [size for size in SIZES if size in asked.sizes]
            subjects = [generated(kind, size, folder) for kind in asked.inputs for size in sizes]
            subjects += [
                Subject("files", f"files_{k}", {"files": [file.resolve()]})
                for k, file in enumerate(asked.files, 1)
            ]
        for interface in asked.interfaces:
            measure(interface, features, subjects, folder, asked.seconds, times)
    print(*table(times, features, asked.interfaces, subjects, asked.percentile), sep="\n")
    if times.failures:
        raise SystemExit(1)


def _kind(feature: str) -> str:
    return feature.partition(",")[0]


def _parser(studies: Mapping[str, str]) -> argparse.ArgumentParser:
    names = list(dict.fromkeys(name for each in FEATURES for name in (_kind(each.name), each.name)))
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog="features:\n  "
        + "; ".join(each.name for each in FEATURES)
        + "\n\nstudies, each run as python -m benchmarks NAME:"
        + "".join(f"\n  {name:<14}{about}" for name, about in studies.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    several = {"nargs": "+", "metavar": "NAME", "default": []}
    add("--features", choices=names, **several, help="a name stands for its variants too")
    add("--without", choices=names, **several, help="features to leave out")
    add("--interfaces", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    add("--inputs", nargs="*", choices=INPUTS, default=INPUTS, help="the generated ones")
    smallest = f"small is {PAPERS} papers, or {NODES} nodes"
    add("--sizes", nargs="+", choices=SIZES, default=SIZES, help=smallest)
    add("--files", nargs="+", type=Path, default=[], help="your own, each as one more network")
    add("--networks", **several, help="only ask questions, of these networks in TAP_HOME")
    add("--seconds", type=float, default=0.1, help="how long to repeat each question")
    add("--percentile", type=float, default=50, help="of the warm times")
    return parser
