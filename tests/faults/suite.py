"""Trials, each repeated until its fault strikes at the stage that it was meant for."""

import random
import time

from .faults import FAULTS
from .trial import Trial

TRIES = 5


def strike(rig, name, stage, seed, known):
    """Yield each try. One that misses its stage must pass every check all the same."""
    for attempt in range(TRIES):
        started = time.monotonic()
        trial = Trial(rig, stage, random.Random(f"{name} {stage} {seed}"), haste=4**attempt)
        trial.carry_out(FAULTS[name][0], known)
        trial.seconds = time.monotonic() - started
        yield trial
        if trial.hit == stage:
            return
    raise AssertionError(f"{TRIES} tries all missed the stage {stage}.")
