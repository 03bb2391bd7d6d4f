"""A run's own folder under TAP_HOME, for its staged import and its memory-mapped arrays."""

import shutil
from pathlib import Path

from .. import settings


def locate(name: str) -> Path:
    # The name comes from the database, and must not lead anywhere else.
    return settings.home() / "runs" / bytes.fromhex(name).hex().zfill(32)


def create(name: str) -> Path:
    folder = locate(name)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def remove(name: str) -> None:
    shutil.rmtree(locate(name), ignore_errors=True)
