"""What a run read, recorded so that its result can be explained and repeated."""

import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from typing_extensions import TypedDict

from .choices import HOW_TO_READ, SIDE_FILES


class InputFile(TypedDict):
    """A folder has the size of its files, and the hash of their hashes. A pipe has neither."""

    option: str
    name: str
    bytes: int | None
    sha256: str | None


class Input(TypedDict):
    files: list[InputFile]
    reading: dict[str, Any]


def describe(request: Mapping[str, Any], file: Callable[[str, Path], InputFile]) -> Input:
    """From the fields of a `Request`. `file(option, path)` describes each of its files."""
    paths = [("files", path) for path in request["files"]]
    paths += [(option, request[option]) for option in SIDE_FILES if request[option]]
    return Input(
        files=[file(*each) for each in paths],
        reading={option: request[option] for option in HOW_TO_READ},
    )


def local_file(option: str, path: Path) -> InputFile:
    from tap_core.readers.files import expand

    size = digest = None
    if path.is_file():
        size, digest = path.stat().st_size, _digest(path)
    elif path.is_dir():
        files = expand([path])
        size = sum(file.stat().st_size for file in files)
        digest = hashlib.sha256("".join(map(_digest, files)).encode()).hexdigest()
    name = str(path.absolute()).encode(errors="replace").decode()
    return InputFile(option=option, name=name, bytes=size, sha256=digest)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
