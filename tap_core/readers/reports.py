"""What a reader tells the user about the files it read."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError

Layout = Literal["wide", "long", "matrix"]

MAX_LISTED_SKIPS = 100


class Skip(TypedDict):
    """`count` lines of a file were left out for one reason; `line` is the first of them."""

    file: str
    line: int
    reason: str
    count: int


@dataclass(frozen=True)
class EdgeReport:
    records: int
    """Rows of data, those merged or dropped included."""
    merged: int
    """Rows that name a link already seen, the way back of an undirected one included."""
    self_loops: int
    skipped: list[Skip]
    direction: str
    """In words, with how it was decided."""
    example: tuple[str, str]
    """The follower and the influencer of the first arc."""
    notes: list[str]


@dataclass(frozen=True)
class TopicReport:
    records: int
    layout: Layout
    skipped: list[Skip]
    notes: list[str]


@dataclass(frozen=True)
class PaperReport:
    records: int
    """Records read, those merged or skipped included."""
    author_mentions: int
    """Names in those records."""
    merged: int
    """Records of a paper already seen."""
    skipped: list[Skip]
    notes: list[str]
    without_text: int
    without_authors: int


class Remarks:
    """The skips, notes and faults of one file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notes: list[str] = []
        self.records_skipped = 0
        self._skips: dict[str, Skip] = {}
        self._listed: list[Skip] = []

    @property
    def skipped(self) -> list[Skip]:
        return sorted([*self._listed, *self._skips.values()], key=lambda skip: skip["line"])

    def skip(self, lines: ArrayLike, reason: str) -> None:
        numbers = np.asarray(lines)
        if numbers.size:
            first = Skip(file=str(self.path), line=int(numbers[0]), reason=reason, count=0)
            self._skips.setdefault(reason, first)["count"] += numbers.size

    def skip_records(self, lines: ArrayLike, reason: str) -> None:
        """Each of the first records that a file loses is listed apart, so that it can be found."""
        numbers = np.asarray(lines)
        self.records_skipped += numbers.size
        room = MAX_LISTED_SKIPS - len(self._listed)
        for line in numbers[:room].tolist():
            self._listed.append(Skip(file=str(self.path), line=line, reason=reason, count=1))
        self.skip(numbers[room:], reason)

    def note(self, message: str) -> None:
        self.notes.append(f"{self.path.name}: {message}")

    def fault(self, cause: str, line: int | np.integer | None = None) -> InputError:
        place = self.path if line is None else f"{self.path}, line {line}"
        return InputError(f"{place}: {cause}")


def quoted(*values: str) -> str:
    """Values as a message shows them: the first few, and none at great length."""
    shown = (text if len(text) <= 60 else f"{text[:59]}…" for text in values[:5])
    return ", ".join(map(repr, shown)) + (", …" if len(values) > 5 else "")
