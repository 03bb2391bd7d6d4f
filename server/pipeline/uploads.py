"""A job's uploaded files, under TAP_HOME until it ends. Their own names never become paths.

Several databases may share a TAP_HOME, so a folder's name starts with the mark of its own.
"""

import fcntl
import hashlib
import io
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from .. import settings
from ..store import Store, queue
from .provenance import Input

_KIND = "uploads"


class Upload(io.BufferedWriter):
    """A file that is measured as it arrives."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path, "x"))
        self.path, self.size, self.digest = path, 0, hashlib.sha256()

    def write(self, part: Any, /) -> int:
        self.digest.update(part)
        self.size += (written := super().write(part))
        return written


def mark_of(store: Store) -> str:
    return queue.database_id(store)[:12]


@contextmanager
def receiving(mark: str) -> Iterator[Path]:
    """A new folder, which is removed on failure. A lock keeps `tidy` from it meanwhile."""
    while True:
        folder = settings.folder(_KIND, mark + secrets.token_hex(10))
        folder.mkdir(mode=0o700, parents=True)
        with ExitStack() as stack:
            with suppress(FileNotFoundError):
                stack.enter_context(_locked(folder, fcntl.LOCK_EX))
            if not folder.exists():  # `tidy` had the lock first.
                continue
            try:
                yield folder
            except BaseException:
                remove(folder.name)
                raise
            return


def path_of(folder: str, place: int) -> Path:
    """Where a job's file is, by its place among the input's `files`."""
    return settings.folder(_KIND, folder) / f"{folder}-{place}"


def request_of(folder: str, given: Input) -> dict[str, Any]:
    """The fields of the `Request` that reads a job's files."""
    request: dict[str, Any] = {"files": [], **given["reading"]}
    for place, file in enumerate(given["files"]):
        if file["option"] == "files":
            request["files"].append(path_of(folder, place))
        else:
            request[file["option"]] = path_of(folder, place)
    return request


def by_own_names(said: Any, folder: str, given: Input) -> Any:
    """A message or a report, with each file called what its sender calls it."""
    stored = re.compile(rf"(?:{re.escape(str(settings.folder(_KIND, folder)))}/)?{folder}-(\d+)")

    def rename(part: Any) -> Any:
        if isinstance(part, str):
            return stored.sub(lambda found: given["files"][int(found[1])]["name"], part)
        if isinstance(part, dict):
            return {key: rename(value) for key, value in part.items()}
        return list(map(rename, part)) if isinstance(part, list | tuple) else part

    return rename(said)


def remove(folder: str) -> None:
    shutil.rmtree(settings.folder(_KIND, folder), ignore_errors=True)


def tidy(store: Store) -> None:
    """Remove this database's folders that no request is filling and no job needs."""
    root = settings.home() / _KIND
    if not any(root.glob("*")):
        return
    needed = {
        run.get("uploads")
        for run in queue.unfinished(store)
        if run["state"] in ("queued", "running")
    }
    for folder in [each for each in root.glob(f"{mark_of(store)}*") if each.name not in needed]:
        with (
            suppress(BlockingIOError, FileNotFoundError),
            _locked(folder, fcntl.LOCK_EX | fcntl.LOCK_NB),
        ):
            if not queue.needs_uploads(store, folder.name):  # It may just have been queued.
                remove(folder.name)


@contextmanager
def _locked(folder: Path, how: int) -> Iterator[None]:
    """The kernel lets go however the process ends."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, how)
        yield
    finally:
        os.close(handle)
