"""Cells into weights: finite, not negative, with a decimal point or a decimal comma."""

import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..propagation.constants import LARGEST_WEIGHT
from .reports import Remarks, quoted

_NUMBER = re.compile(r"[+-]?(([0-9]+\.?|[0-9]*[.,][0-9]+)(e[+-]?[0-9]+)?|inf(inity)?|nan)", re.I)
_MAY_BE_THOUSANDS = r"^\+?[1-9][0-9]{0,2}[.,][0-9]{3}$"


def is_number(cell: str) -> bool:
    return len(cell) < 400 and _NUMBER.fullmatch(cell) is not None


def to_floats(cells: pl.Series) -> pl.Series:
    """Null where a cell is not a number."""
    return cells.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


class Weights:
    """Reads the weights of one file, whose `1,234` only its other numbers can explain."""

    def __init__(self, remarks: Remarks) -> None:
        self._remarks = remarks
        self._decimal_marks: set[str] = set()
        self._doubtful: dict[str, tuple[str, int]] = {}

    def read(self, cells: pl.DataFrame, lines: NDArray[np.int64]) -> NDArray[np.float64]:
        """An array of the same shape as `cells`."""
        values = cells.cast(pl.Float64, strict=False)
        commas = any(values.null_count().row(0))
        if commas:
            values = pl.DataFrame([to_floats(column) for column in cells])
        weights: NDArray[np.float64] = values.to_numpy(order="c")
        valid = (weights >= 0) & (weights <= LARGEST_WEIGHT)
        if not valid.all():
            row, column = map(int, np.argwhere(~valid)[0])
            raise self._remarks.fault(_why_invalid(cells[row, column]), lines[row])
        for mark in ".," if commas else ".":
            self._watch(mark, cells, lines)
        return weights

    def finish(self) -> None:
        """Refuse numbers that could be a thousand times larger than they were read."""
        for mark, (cell, line) in self._doubtful.items():
            if mark not in self._decimal_marks and (mark == "," or "," in self._decimal_marks):
                raise self._remarks.fault(
                    f"the weight {quoted(cell)} could be {cell.replace(mark, '')} or a fraction. "
                    "Write numbers with a decimal point and no thousands separator.",
                    line,
                )

    def _watch(self, mark: str, cells: pl.DataFrame, lines: NDArray[np.int64]) -> None:
        for column in cells:
            if mark in self._decimal_marks:
                return
            rows = column.str.contains(mark, literal=True).arg_true()
            marked = column.gather(rows)
            if not marked.str.contains(_MAY_BE_THOUSANDS).all():
                self._decimal_marks.add(mark)
            elif len(rows):
                self._doubtful.setdefault(mark, (marked[0], lines[rows[0]]))


def _why_invalid(cell: str) -> str:
    if not cell:
        return "a weight is missing: the row is too short, or a field is empty. Write 0 for none."
    value = float(cell.replace(",", ".")) if is_number(cell) else np.nan
    if np.isnan(value):
        grouped = re.fullmatch(r"[0-9]+([.,'\u2019\s][0-9]+)+", cell)
        advice = " Write it without thousands separators." if grouped else ""
        return f"the weight {quoted(cell)} is not a number.{advice}"
    fault = "negative" if value < 0 else "infinite" if np.isinf(value) else "too large to add up"
    return f"the weight {quoted(cell)} is {fault}."
