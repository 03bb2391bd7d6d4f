"""What is worked out from a published run, kept under TAP_HOME for every process to share.

It is not state: a part that is missing is built again.
"""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

from filelock import FileLock

from . import settings
from .store import networks
from .store.view import View, remembered

Part = TypeVar("Part")

_FORMAT = 2
"""Raise it when a part's contents change, so that an upgrade builds the parts again."""


def per_run(build: Callable[[View], Part]) -> Callable[[View], Part]:
    """Build a dataclass of arrays once for each published run, whichever process asks first.

    `tap_core.array_folder` says what it may hold. A process keeps it for as long as the view. That
    costs no statement, so an answer that makes none of its own must call `view.confirm()`.
    """
    kind: type[Part] = build.__annotations__["return"]

    @remembered(1)
    @wraps(build)
    def part(view: View) -> Part:
        return load(view, name_of(build), kind, lambda: build(view))

    return part


def noted(build: Callable[[View], Part]) -> Callable[[View], Part]:
    """As `per_run`, for a little JSON, which a quick command reads without importing NumPy."""

    @wraps(build)
    def part(view: View) -> Part:
        def write(file: Path) -> None:
            with (draft := file.with_suffix(".draft")).open("w") as stream:
                json.dump(build(view), stream)
                stream.flush()
                os.fsync(stream.fileno())
            draft.rename(file)

        found = _kept(view, name_of(build), lambda file: json.loads(file.read_text()), write)
        return cast(Part, found)

    return part


def is_built(view: View, part: Callable[[View], Any]) -> bool:
    return place(view, name_of(part)).is_dir()


def place(view: View, name: str) -> Path:
    """Of one part."""
    return folder(view) / f"{name}.{_FORMAT}"


def folder(view: View) -> Path:
    return settings.folder("answers", _workspace(view))


def load(view: View, name: str, kind: type[Part], build: Callable[[], Part]) -> Part:
    from tap_core import array_folder

    return _kept(
        view,
        name,
        lambda part: array_folder.load(part, kind),
        lambda part: array_folder.save(part, build()),
    )


def _kept(
    view: View, name: str, read: Callable[[Path], Part], write: Callable[[Path], None]
) -> Part:
    """The part from disk. If it is not there, one process builds it while the others wait."""
    part = place(view, name)
    with suppress(FileNotFoundError):
        return read(part)
    try:
        part.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{part}.lock"):
            with suppress(FileNotFoundError):
                return read(part)
            write(part)
            return read(part)
    finally:
        # The run may have been replaced, and its folder removed, before this one was made.
        now = networks.find(view.store, view.network.name)
        if now is None or now.run != view.run:
            remove(_workspace(view))
        view.confirm()


def remove(workspace: str) -> None:
    """Forget a run that is no longer published."""
    shutil.rmtree(settings.folder("answers", workspace), ignore_errors=True)


def _workspace(view: View) -> str:
    return str((view.network.published or {})["workspace"])


def name_of(part: Callable[[View], Any]) -> str:
    return f"{part.__module__.rpartition('.')[2]}.{part.__name__}"
