"""A comparison of topic models as small multiples."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from ..errors import InputError
from .evaluation import Measures
from .names import MODELS

FORMATS = (".svg", ".png", ".pdf")

_PANELS = {
    "perplexity": ("Held-out perplexity", "lower is better"),
    "train_entropy": ("Entropy, training papers", "bits; lower is purer"),
    "test_entropy": ("Entropy, held-out papers", "bits; lower is purer"),
    "words_at_10": ("Ranking of words, k = 10", "higher is better"),
    "authors_at_10": ("Ranking of authors, k = 10", "higher is better"),
    "coherence": ("Coherence", "NPMI; higher is better"),
}
# Okabe and Ito's colours, for colour-blind readers; the marks serve in grey print.
_COLOURS = ("#0072B2", "#E69F00", "#D55E00", "#009E73", "#CC79A7", "#56B4E9")
_MARKS = "osD^vP"
_INK, _FAINT = "#222222", "#666666"


def plot(rows: Sequence[Measures], path: Path) -> None:
    """A panel for each measure and a line for each model. The file's ending gives its format."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"{path}: a plot's name must end in one of {', '.join(FORMATS)}.")
    if not rows:
        raise InputError("There is nothing to plot.")
    table: list[dict[str, Any]] = [{**row} for row in sorted(rows, key=lambda row: row["topics"])]
    measures = [key for key in _PANELS if table[0][key] is not None]
    columns = len(measures) // 2
    spacing = ConstrainedLayoutEngine(w_pad=0.15, h_pad=0.12)
    with rc_context({"font.size": 9, "text.color": _INK, "svg.hashsalt": "fixed"}):
        figure = Figure((3.6 * columns, 6.6), dpi=160, layout=spacing)
        for axes, measure in zip(figure.subplots(2, columns).flat, measures, strict=True):
            _draw(axes, table, measure)
        lines, names = figure.axes[0].get_legend_handles_labels()
        figure.legend(lines, names, loc="outside upper center", ncols=len(names), frameon=False)
        figure.supxlabel("Number of topics", fontsize=9, color=_FAINT)
        try:
            figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
        except OSError as error:
            raise InputError(f"{path}: the plot cannot be written ({error.strerror}).") from None


def _draw(axes: Axes, table: list[dict[str, Any]], measure: str) -> None:
    for model, colour, mark in zip(MODELS, _COLOURS, _MARKS, strict=True):
        if points := [(row["topics"], row[measure]) for row in table if row["model"] == model]:
            x, y = zip(*points, strict=True)
            axes.plot(x, y, color=colour, marker=mark, markersize=4.5, label=model.upper())
    title, hint = _PANELS[measure]
    axes.set_title(title, loc="left", fontsize=10, fontweight="bold", pad=18)
    axes.text(0, 1.03, hint, color=_FAINT, transform=axes.transAxes)
    if len(counts := sorted({row["topics"] for row in table})) <= 6:
        axes.set_xticks(counts)
    axes.grid(axis="y", color="#E6E6E6")
    axes.tick_params(length=0, labelcolor=_FAINT)
    for side, spine in axes.spines.items():
        spine.set(visible=side == "bottom", color="#BBBBBB")
