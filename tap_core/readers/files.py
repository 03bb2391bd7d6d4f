"""The files that a user means by some files and folders."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import InputError
from .reports import quoted

MAX_FILES = 100_000

_NO_DATA = re.compile(
    r"[.].*|~\$.*|__MACOSX|_SUCCESS|Thumbs\.db|desktop\.ini"
    r"|(read_?me|licen[cs]e|copying|changelog|manifest|release_notes|(md5|sha\d+)sums)([.].*)?"
    r"|.*(~|[.](dtd|xsd|md|md5|sha\d+|crc|bak|sav|log|pdf|docx?|html?|png|jpe?g|gif|svg"
    r"|py|r|sh|ipynb|tex|bst|cls|sty|aux|bbl|blg))",
    re.IGNORECASE | re.DOTALL,
)


def expand(paths: Iterable[Path], notes: list[str] | None = None) -> list[Path]:
    """Folders become their files, sorted, and each file comes once. A file that is named is always
    kept; `notes` is told of those in a folder that hold no data."""
    files: dict[str, Path] = {}
    for path in paths:
        for file in _files_in(path, [] if notes is None else notes) if path.is_dir() else [path]:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def _files_in(folder: Path, notes: list[str]) -> list[Path]:
    files: list[Path] = []
    passed: list[str] = []
    for path in _walk(folder, {os.path.realpath(folder)}, passed):
        files.append(path)
        if len(files) > MAX_FILES:
            raise InputError(f"{folder}: the folder holds over {MAX_FILES:,} files, the limit.")
    if not files:
        raise InputError(f"{folder}: the folder holds no file of data.")
    if passed:
        notes.append(f"{folder}: passed over {quoted(*passed)} ({len(passed):,} in all).")
    return files


def _walk(folder: Path, seen: set[str], passed: list[str]) -> Iterator[Path]:
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: the folder cannot be read ({error.strerror}).") from None
    for path in entries:
        if _NO_DATA.fullmatch(path.name):
            passed.append(path.name)
        elif path.is_dir():
            if (real := os.path.realpath(path)) not in seen:  # A link may lead back up.
                seen.add(real)
                yield from _walk(path, seen, passed)
        elif path.is_file() and path.stat().st_size:
            yield path
        else:
            passed.append(path.name)
