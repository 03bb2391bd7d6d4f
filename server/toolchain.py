"""Java, Maven and Node: the machine's own where they will do, else conda-forge's.

setup.py imports this too, with only the build's requirements installed.
"""

import asyncio
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory

from tap_core.errors import TapError
from tap_core.progress import Progress

from .cache import cached


class ToolError(TapError):
    """The machine lacks a tool, and it could not be fetched."""


@dataclass(frozen=True)
class Tool:
    """A program, which versions of it will do, and the conda package that provides one."""

    name: str
    commands: tuple[str, ...]  # the first is asked for its version
    accepts: Callable[[tuple[int, int]], bool]
    package: str
    home_variable: str = ""
    with_dependencies: bool = True


JAVA = Tool("Java 21", ("java",), lambda v: v[0] in (17, 21), "openjdk=21", "JAVA_HOME")
# Its one dependency would be a second JDK.
MAVEN = Tool("Maven 3", ("mvn",), lambda v: v >= (3, 6), "maven=3", with_dependencies=False)
# The versions that Vite 8 runs on.
NODE = Tool(
    "Node 22", ("node", "npm"), lambda v: (20, 19) <= v < (21, 0) or v >= (22, 12), "nodejs=22"
)


def find(tool: Tool, progress: Progress, environment: Mapping[str, str] = os.environ) -> Path:
    """The tool's executable, installed first if the machine has none that works."""
    folders = os.get_exec_path(environment)
    if home := environment.get(tool.home_variable):
        folders.insert(0, f"{home}/bin")
    for folder in folders:
        if _works(tool, Path(folder), environment):
            return Path(folder, tool.commands[0]).absolute()

    executable = Path("bin", tool.commands[0])
    prefix = cached(
        tool.package.replace("=", "-"),
        lambda prefix: _install(tool, prefix, progress),
        lambda prefix: (prefix / executable).exists(),
    )
    return prefix / executable


def first_on_path(executable: Path) -> dict[str, str]:
    """An environment in which scripts such as `mvn` and `npm` run on this executable."""
    return {**os.environ, "PATH": os.pathsep.join([str(executable.parent), *os.get_exec_path()])}


def _works(tool: Tool, folder: Path, environment: Mapping[str, str]) -> bool:
    if not all(shutil.which(command, path=folder) for command in tool.commands):
        return False
    # Being there proves nothing: macOS has a `java` that only says where to get one.
    try:
        answer = subprocess.check_output(
            [folder.absolute() / tool.commands[0], "--version"],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            timeout=60,
        )
    except (OSError, subprocess.SubprocessError):
        return False
    version = re.search(rb"[ v](\d+)(?:\.(\d+))?", answer)
    return version is not None and tool.accepts((int(version[1]), int(version[2] or 0)))


def _install(tool: Tool, prefix: Path, progress: Progress) -> None:
    stage = f"Downloading {tool.name}"
    try:
        # On a thread, because a notebook's own already runs an event loop.
        with TemporaryDirectory(dir=prefix) as scratch, ThreadPool(1) as pool:
            pool.apply(asyncio.run, [_from_conda(tool, prefix, Path(scratch), stage, progress)])
    except Exception as error:
        raise ToolError(
            f"This needs {tool.name}, and fetching it from conda-forge failed: {error}\n"
            f"Check the network connection and try again, or install {tool.name} yourself."
        ) from error
    progress.finish(stage)


async def _from_conda(
    tool: Tool, prefix: Path, scratch: Path, stage: str, progress: Progress
) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [tool.package],
        gateway=rattler.Gateway(cache_dir=scratch),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    if not tool.with_dependencies:
        records = [record for record in records if rattler.MatchSpec(tool.package).matches(record)]
    received: dict[int, int] = {}

    class Reporter(rattler.InstallerReporter):
        def on_populate_cache_start(self, operation: int, package_name: str) -> int:
            return operation

        def on_download_start(self, cache_entry: int) -> int:
            return cache_entry

        def on_download_progress(self, download_idx: int, done: int, total: int | None) -> None:
            progress.advance(stage, done - received.get(download_idx, 0))
            received[download_idx] = done

    progress.start(stage, sum(record.size or 0 for record in records))
    reporter = Reporter()  # type: ignore[abstract]  # the other hooks are meant to do nothing
    await rattler.install(records, prefix, cache_dir=scratch, reporter=reporter)


if __name__ == "__main__":  # the Makefile asks where Node is
    print(find(NODE, Progress()).parent)
