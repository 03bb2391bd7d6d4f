"""Java, Maven and Node: the machine's own where they will do, else conda-forge's.

setup.py imports this too, before the product's dependencies are installed.
"""

import asyncio
import os
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tap_core.errors import TapError
from tap_core.progress import Progress

from .cache import cached


@dataclass(frozen=True)
class Tool:
    """A program, the versions of it that will do, and the conda packages that provide one."""

    name: str
    command: str
    accepts: Callable[[tuple[int, int]], bool]
    packages: tuple[str, ...]
    home_variable: str = ""


JAVA = Tool("Java 21", "java", lambda v: v[0] in (17, 21), ("openjdk=21",), "JAVA_HOME")
MAVEN = Tool("Maven", "mvn", lambda v: v >= (3, 6), ("maven=3", "openjdk=21"))
NODE = Tool("Node 22", "node", lambda v: (20, 19) <= v < (21, 0) or v >= (22, 12), ("nodejs=22",))


def find(tool: Tool, progress: Progress, environment: dict[str, str] | None = None) -> Path:
    """The tool's executable, installed first if the machine has none that works."""
    folders = os.get_exec_path()
    if home := os.environ.get(tool.home_variable):
        folders.insert(0, f"{home}/bin")
    for folder in folders:
        found = shutil.which(tool.command, path=folder)
        if found and _works(tool, Path(found), environment):
            return Path(found).absolute()

    executable = Path("bin", tool.command)
    prefix = cached(
        tool.packages[0].replace("=", "-"),
        lambda prefix: _install(tool, prefix, progress),
        lambda prefix: (prefix / executable).exists(),
    )
    return prefix / executable


def _works(tool: Tool, executable: Path, environment: dict[str, str] | None) -> bool:
    # Being on PATH proves nothing: macOS has a `java` that only says where to get one.
    try:
        answer = subprocess.check_output(
            [executable, "--version"],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            timeout=60,
        )
    except (OSError, subprocess.SubprocessError):
        return False
    version = re.search(rb"(\d+)(?:\.(\d+))?", re.sub(rb"\x1b\[[\d;]*m", b"", answer))
    return version is not None and tool.accepts((int(version[1]), int(version[2] or 0)))


def _install(tool: Tool, prefix: Path, progress: Progress) -> None:
    import rattler

    stage = f"Downloading {tool.name}"

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"], tool.packages, virtual_packages=rattler.VirtualPackage.detect()
        )
        progress.start(stage)
        await rattler.install(records, prefix, show_progress=False)

    try:
        asyncio.run(install())
    except Exception as error:
        raise TapError(f"{tool.name}: {error}") from error
    progress.finish(stage)
