"""A few of the trials. `python -m tests.faults` runs them all."""

import pytest

from tests.faults.rig import Rig
from tests.faults.suite import strike


@pytest.fixture(scope="module")
def rig(store, tmp_path_factory):
    with Rig(tmp_path_factory.mktemp("faults")) as rig:
        yield rig


@pytest.mark.parametrize(
    ("fault", "stage"),
    [
        ("cancel a job", "fit"),
        ("kill a pool worker", "solve"),
        ("kill the job's process", "import"),
        ("kill the job worker", "write-back"),
        ("kill the command", "clean-up"),
    ],
)
def test_readers_see_whole_answers_and_nothing_is_left(rig, fault, stage):
    *_, last = strike(rig, fault, stage, seed=0, known={})
    assert (last.hit, last.answers > 0) == (stage, True)
