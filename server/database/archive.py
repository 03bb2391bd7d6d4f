"""A backup's file: a zip of a stopped database's store, with a description of it."""

import errno
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from tap_core.errors import InputError, TapError
from tap_core.progress import Progress

from .instance import VERSION

_MANIFEST = "tap-backup.json"
_MANIFEST_BYTES = 2**24
_FOLDERS = ("databases/neo4j", "transactions/neo4j")  # The system database holds the password.
_MEMBER = re.compile(rf"({'|'.join(_FOLDERS)})(/\w[\w.+-]*)+", re.ASCII)
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BLOCK = 2**22
# What zipfile raises for a flipped bit in one place or another. Pydantic's error is a ValueError.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)
WRITING, CHECKING = "Writing the backup", "Checking the backup"


class Versions(TypedDict):
    """What every release's manifest has. `format` is that of the stored graph."""

    format: int
    neo4j: str


class Contents(Versions):
    created: str
    networks: list[str]


class _Manifest(Contents):
    files: dict[str, int]
    """The size of each. The zip has their checksums, but would not show that one is missing."""


def write(data: Path, file: Path, contents: Contents, progress: Progress) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    paths = [path for each in _FOLDERS for path in (data / each).rglob("*") if path.is_file()]
    sizes = {path.relative_to(data).as_posix(): path.stat().st_size for path in paths}
    progress.start(WRITING, sum(sizes.values()))
    with tempfile.TemporaryDirectory(prefix=f".{file.name[:100]}.", dir=file.parent) as folder:
        (draft := Path(folder, "draft")).touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
            manifest = _Manifest(**contents, files=sizes)
            packed.writestr(_MANIFEST, TypeAdapter(_Manifest).dump_json(manifest, indent=1))
            for name in sizes:
                with (
                    (data / name).open("rb") as source,
                    packed.open(name, "w", force_zip64=True) as member,
                ):
                    while block := source.read(_BLOCK):
                        member.write(block)
                        progress.advance(WRITING, len(block))
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(file)
    progress.finish(WRITING)


def unpack(file: Path, data: Path, format: int, progress: Progress) -> Contents:
    """Fill the folder `data` from a backup of at most that format, checking every byte."""
    with _opened(file) as packed:
        manifest = _manifest(packed, file, format)
        needed, free = sum(manifest["files"].values()), shutil.disk_usage(data).free
        if needed > free:
            raise TapError(f"The backup needs {needed:,} bytes, and {data.parent} has {free:,}.")
        progress.start(CHECKING, needed)
        for name in manifest["files"]:
            (data / name).parent.mkdir(parents=True, exist_ok=True)
            with packed.open(name) as member, (data / name).open("wb") as target:
                while block := member.read(_BLOCK):
                    target.write(block)
                    progress.advance(CHECKING, len(block))
                target.flush()
                os.fsync(target.fileno())  # The store that it replaces will be deleted.
    progress.finish(CHECKING)
    return TypeAdapter(Contents).validate_python(manifest)


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        source = file.open("rb")
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from error
    try:
        with source, zipfile.ZipFile(source) as packed:
            if any(each.compress_type not in _METHODS for each in packed.infolist()):
                raise zipfile.BadZipFile
            yield packed
    except InputError:
        raise
    except (*_DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.errno != errno.EINVAL:  # A seek before the start.
            raise
        raise InputError(
            f"{file} is damaged, or was not made by `tap db backup`. Nothing was changed."
        ) from error


def _manifest(packed: zipfile.ZipFile, file: Path, format: int) -> _Manifest:
    with packed.open(_MANIFEST) as member:
        text = member.read(_MANIFEST_BYTES)
    versions = TypeAdapter(Versions).validate_json(text)
    if versions["format"] > format or _series(versions["neo4j"]) > _series(VERSION):
        raise InputError(
            f"{file} was made by a newer release of Topical Influence: it has format "
            f"{versions['format']} on Neo4j {versions['neo4j']}, and this release reads up to "
            f"format {format} on Neo4j {VERSION}. Upgrade to restore it. Nothing was changed."
        )
    manifest = TypeAdapter(_Manifest).validate_json(text)
    sizes = manifest["files"]
    if f"{_FOLDERS[0]}/neostore" not in sizes or not all(
        _MEMBER.fullmatch(name) and packed.getinfo(name).file_size == size
        for name, size in sizes.items()
    ):
        raise zipfile.BadZipFile
    return manifest


def _series(version: str) -> list[int]:
    return [int(part) for part in version.split(".")[:2]]
