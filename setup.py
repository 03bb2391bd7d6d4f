"""Builds the front end whenever the package is built. The rest is in pyproject.toml."""

import subprocess
import sys
from pathlib import Path

from setuptools import Command, setup
from setuptools.command.build import build

ROOT = Path(__file__).resolve().parent


class BuildFrontend(Command):
    """Writes server/static, which is package data."""

    def initialize_options(self) -> None:
        pass

    def finalize_options(self) -> None:
        pass

    def run(self) -> None:
        frontend = ROOT / "frontend"
        sys.path.insert(0, str(ROOT))
        from server import toolchain
        from tap_core.progress import Progress

        environment = toolchain.first_on_path(toolchain.find(toolchain.NODE, Progress()))
        # NODE_ENV=production would otherwise leave Vite out.
        for command in (["ci", "--include=dev", "--no-audit", "--no-fund"], ["run", "build"]):
            subprocess.run(["npm", *command], cwd=frontend, env=environment, check=True)


# A step of its own: an editable install hides the errors of a customised build_py.
build.sub_commands.insert(0, ("build_frontend", None))
setup(cmdclass={"build_frontend": BuildFrontend})
