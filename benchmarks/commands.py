"""Whole commands, as a user waits for them: python -m benchmarks.commands [PAPERS...]"""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

from tap_core.generator import generate

from .timing import own_database, seconds, settle, side_by_side

TAP = Path(sys.executable).with_name("tap")


def timed(*command: object) -> float:
    return seconds(lambda: subprocess.run(list(map(str, command)), check=True, capture_output=True))


def analyze(*arguments: object) -> None:
    command = [TAP, "analyze", *map(str, arguments), "--json"]
    outputs = []
    settle()
    taken = seconds(
        lambda: outputs.append(subprocess.run(command, check=True, capture_output=True))
    )
    answer = json.loads(outputs[0].stdout)
    stages = ", ".join(f"{name.lower()} {t:.1f}" for name, t in answer["seconds"].items())
    print(f"  {taken:6.1f} s, {answer['influences']:,} influences: {stages}", flush=True)


def main() -> None:
    with own_database() as home:
        sizes = {"warm_up": (20_000, 60_000, 20), "small": (600, 1800, 6)}
        sizes |= {"medium": (64_000, 155_000, 200), "large": (640_134, 1_554_643, 200)}
        for name, size in sizes.items():
            print(
                "{}: {:,} nodes, {:,} edges, {} topics, generated; then a rerun".format(name, *size)
            )
            edges, topics = generate(*size, directed=False, seed=1).write(home / name)
            analyze(edges, "--topic-weights", topics, "-n", name)
            analyze("-n", name)

        for number, path in enumerate(sys.argv[1:]):
            print(f"{Path(path).name}; then a rerun")
            analyze(path, "-n", f"papers{number}")
            analyze("-n", f"papers{number}")

        print("Starting up")
        commands = {
            'python -c "import neo4j"': (sys.executable, "-c", "import neo4j"),
            "tap --help": (TAP, "--help"),
            "tap influencers, small": (TAP, "influencers", 67, "-n", "small"),
            "tap influencers, large": (TAP, "influencers", 67, "-n", "large"),
            "tap leaders, large": (TAP, "leaders", "--topic", 0, "-n", "large"),
        }
        side_by_side({name: partial(timed, *each) for name, each in commands.items()}, 21)
        export = partial(timed, TAP, "export", "-n", "large", "--out", home / "large.csv")
        side_by_side({"tap export, large": export}, 1)


if __name__ == "__main__":
    main()
