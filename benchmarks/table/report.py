"""The times as one table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from .cases import Subject
from .feature import Feature

_WIDTH = 6


@dataclass
class Times:
    """The seconds of each call, in order."""

    calls: dict[tuple[str, str, str], list[float]] = field(default_factory=dict)
    """By feature, interface and subject."""
    failures: dict[tuple[str, str, str], str] = field(default_factory=dict)


def table(
    times: Times,
    features: Sequence[Feature],
    interfaces: Sequence[str],
    subjects: Sequence[Subject],
    percentile: float,
) -> Iterator[str]:
    """A row for each series and feature. Those that grow most, beyond what they may, are first."""
    series = {each.series: [s for s in subjects if s.series == each.series] for each in subjects}
    columns = max(map(len, series.values()))
    rows = []
    for name, members in series.items():
        yield f"{name}: {', '.join(each.name for each in members)}"
        for feature in features:
            cells, growths = [], []
            for interface in interfaces:
                calls = [times.calls.get((feature.name, interface, s.name)) for s in members]
                warm = [
                    each and float(np.percentile(each[1:] or each, percentile)) for each in calls
                ]
                first = calls[-1][0] if calls[-1] and not feature.once else None
                growth = warm[-1] / warm[-2] if len(warm) > 1 and warm[-1] and warm[-2] else None
                growths += [growth / (10 if feature.whole else 1)] if growth else []
                padded = [None] * (columns - len(warm)) + warm
                cells.append([*map(_short, [*padded, first]), f"×{growth:.1f}" if growth else ""])
            if any(map(any, cells)):
                rows.append((-max(growths, default=0), f"{name}: {feature.name}", cells))

    margin = max((len(title) for _, title, _ in rows), default=0)

    def line(title: str, cells: Sequence[Sequence[str]]) -> str:
        parts = ("".join(text.rjust(_WIDTH) for text in cell) for cell in cells)
        return " |".join([title.ljust(margin), *parts]).rstrip()

    yield "Milliseconds or s: warm on each of these, the first call on the last, the last growth."
    yield line("", [[each.center((columns + 2) * _WIDTH)] for each in interfaces])
    yield line("", [[*[""] * (columns - 1), "warm", "first", "grows"]] * len(interfaces))
    for _, title, cells in sorted(rows):
        yield line(title, cells)
    for (feature, interface, subject), failure in times.failures.items():
        yield f"FAILED: {feature}, {interface}, {subject}: {failure}"


def _short(seconds: float | None) -> str:
    if seconds is None:
        return ""
    value, unit = (seconds, "s") if seconds >= 1 else (1000 * seconds, "")
    return f"{value:.{int(value < 10)}f}{unit}"
