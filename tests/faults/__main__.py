"""The whole fault suite, in a TAP_HOME of its own: `python -m tests.faults`."""

import argparse
import os
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from tap_server import database

from . import disks
from .faults import FAULTS
from .rig import Rig
from .suite import strike
from .trial import STAGES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="of each fault at each stage")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fault", action="append", choices=FAULTS, help="only this; repeatable")
    parser.add_argument("--stage", action="append", choices=STAGES, help="only this; repeatable")
    asked = parser.parse_args()
    plan = [
        (name, stage, seed)
        for name in asked.fault or FAULTS
        for stage in FAULTS[name][1]
        if stage in (asked.stage or STAGES)
        for seed in range(asked.seed, asked.seed + asked.rounds)
    ]
    random.Random(asked.seed).shuffle(plan)

    disks.enter_own_mounts()
    with tempfile.TemporaryDirectory(prefix="tap-faults-") as temporary:
        folder = Path(temporary)
        os.environ |= {"TAP_HOME": str(folder / "home"), "NEO4J_URI": ""}
        # A Neo4j that is killed this often never gains from the optimising compiler.
        os.environ.setdefault(
            "JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m"
        )
        with disks.mounted(folder / "home") as real:
            print(f"{len(plan)} trials. A full disk is {'a tmpfs' if real else 'RLIMIT_FSIZE'}.")
            try:
                with Rig(folder) as rig:
                    run(rig, plan)
            except Exception:
                log = (folder / "log").read_text(errors="replace").splitlines()
                print(*[line for line in log if '"status"' not in line][-40:], sep="\n")
                raise
            finally:
                database.stop()


def run(rig, plan):
    hits, known, answers, started = Counter(), {}, 0, time.monotonic()
    for name, stage, seed in plan:
        print(f"{name}, at {stage}, seed {seed}:", end="", flush=True)
        for trial in strike(rig, name, stage, seed, known):
            print(f" hit {trial.hit}; {trial.outcome} ({trial.seconds:.0f} s).", end="", flush=True)
            hits[name, trial.hit if trial.hit == stage else "missed"] += 1
            answers += trial.answers
        print()
    columns = (*STAGES, "missed")
    print(f"\n{'':30}", *(f"{column:>10}" for column in columns))
    for name in (name for name in FAULTS if name in {name for name, _ in hits}):
        print(f"{name:30}", *(f"{hits[name, column] or '':>10}" for column in columns))
    minutes = (time.monotonic() - started) / 60
    print(f"\nAll passed in {minutes:.0f} minutes. The client had {answers:,} answers, all whole.")


if __name__ == "__main__":
    main()
