"""A run's own folder under TAP_HOME, for its staged import and its memory-mapped arrays."""

import shutil
from pathlib import Path

from .. import settings


def locate(name: str) -> Path:
    return settings.folder("runs", name)


def create(name: str) -> Path:
    folder = locate(name)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def remove(name: str) -> None:
    shutil.rmtree(locate(name), ignore_errors=True)
