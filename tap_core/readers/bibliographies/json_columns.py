"""JSON objects into `RECORDS`, a column at a time, which is much faster than one by one."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import chain
from operator import itemgetter
from types import NoneType
from typing import Any

import polars as pl

from ..records import RECORDS
from ..reports import Remarks
from .author_cells import split_authors
from .author_ids import paired
from .json_fields import as_list, as_people, as_references, as_text, as_texts
from .json_keys import Keys
from .json_sources import Paper
from .lists import split_citations, split_list

_SINGLE = tuple(field for field, kind in RECORDS.items() if kind == pl.String)
_LISTS = ("authors", "author_ids", "orcids", "references", "tags")
# Polars splits a text many times faster than it takes in a list from Python.
_JOINT = "\x1f\x1e"
_FRAME_ROWS = 2_000


class Columns:
    def __init__(self, remarks: Remarks, named: Mapping[str, str], author_prefix: str) -> None:
        self._remarks, self._prefix = remarks, author_prefix
        self._keys = Keys(remarks, named)
        self._frames: list[pl.DataFrame] = []
        self._waiting: defaultdict[str, list[Any]] = defaultdict(list)

    def add(self, papers: list[tuple[int, Paper]]) -> None:
        alike = defaultdict(list)
        for row, (_, paper) in enumerate(papers):
            alike[tuple(paper)].append(row)
        values: dict[str, list[Any]] = {field: [] for field in _SINGLE + _LISTS}
        for shape, rows in alike.items():
            chosen = self._keys.choose(shape, papers[rows[0]][0])
            group = [papers[row][1] for row in rows]
            for field, column in values.items():
                column += _values(group, chosen.get(field, []), field == "tags")
        order = list(chain.from_iterable(alike.values()))
        batch = _Batch(values, self._prefix)
        columns = {"line": [papers[row][0] for row in order], **batch.columns()}
        if batch.faults or len(alike) > 1:
            rows = sorted(range(len(order)), key=order.__getitem__)
            for row in filter(batch.faults.__contains__, rows):
                self._remarks.skip_records([columns["line"][row]], batch.faults[row])
            kept = [row for row in rows if row not in batch.faults]
            columns = {name: [*map(each.__getitem__, kept)] for name, each in columns.items()}
        for name, column in columns.items():
            self._waiting[name] += column
        if len(self._waiting["line"]) >= _FRAME_ROWS:
            self._flush()

    def _flush(self) -> None:
        if self._waiting:
            schema = dict.fromkeys(self._waiting, pl.String()) | {"line": pl.Int64()}
            self._frames.append(pl.DataFrame(self._waiting, schema))
            self._waiting.clear()

    def finish(self) -> pl.DataFrame:
        self._flush()
        if not self._frames:
            return RECORDS.to_frame()
        self._keys.report()
        table = pl.concat(self._frames).with_columns(
            pl.when(pl.col(_SINGLE) != "").then(pl.col(_SINGLE)),
            pl.col(_LISTS).str.split(_JOINT).fill_null([]),
        )

        def ambiguous(row: int, cause: str) -> Exception:
            return self._remarks.fault(f"`authors` {cause}", table["line"][row])

        splits: dict[str, Callable[[pl.Series], pl.Series]] = {
            "authors": lambda texts: split_authors(texts, ambiguous),
            "references": split_citations,
        }
        for field in _LISTS:
            if (written := table[f"{field} as text"]).is_not_null().any():
                split = splits.get(field, split_list)(written)
                split = split.list.eval(pl.element().str.strip_chars())
                table = table.with_columns(table[field].zip_with(written.is_null(), split))
        table = paired(table.rename({"authors": "names"}), self._remarks, strict=True)
        return table.select(RECORDS.names())


class _Batch:
    """Some papers' values as columns of text. A column that is as it should be is taken whole."""

    def __init__(self, values: dict[str, list[Any]], author_prefix: str) -> None:
        self.faults: dict[int, str] = {}
        self._values, self._prefix = values, author_prefix

    def columns(self) -> dict[str, list[Any]]:
        texts = {field: self._single(field) for field in _SINGLE}
        for field in _LISTS:
            texts[f"{field} as text"], texts[field] = self._listed(field)
        return texts

    def _single(self, field: str) -> list[Any]:
        column = self._values[field]
        kinds = {*map(type, column)}
        if kinds == {int}:
            return [*map(str, column)]
        return column if kinds <= {str, NoneType} else self._read(field, as_text)

    def _listed(self, field: str) -> tuple[list[Any], list[Any]]:
        """The lists that are written as one text, and the others, joined."""
        column = self._values[field]
        kinds = {*map(type, column)}
        written: list[Any] = [None] * len(column)
        if str in kinds:
            written = [value if type(value) is str else None for value in column]
            column[:] = [None if type(value) is str else value for value in column]
        if kinds <= {list, str, NoneType}:
            with suppress(TypeError):
                return written, _joined(column)
        if field == "authors":
            return written, _joined(self._names())
        convert = as_references if field == "references" else as_texts
        return written, _joined(self._read(field, convert))

    def _names(self) -> list[Any]:
        """Authors who are written as objects may bring their own ids."""
        lists = []
        all_ids, all_orcids = self._values["author_ids"], self._values["orcids"]
        for row, people in enumerate(self._read("authors", as_people)):
            names, ids, orcids = zip(*people, strict=True) if people else ((), (), ())
            lists.append(names)
            if any(ids) and not all_ids[row]:
                all_ids[row] = [self._prefix + id if id else "" for id in ids]
            if any(orcids) and not all_orcids[row]:
                all_orcids[row] = [orcid or "" for orcid in orcids]
        return lists

    def _read(self, field: str, convert: Callable[[Any], Any]) -> list[Any]:
        converted = []
        for row, value in enumerate(self._values[field]):
            try:
                converted.append(convert(value))
            except ValueError as error:
                self.faults.setdefault(row, f"`{field}` {error}")
                converted.append(convert(None))
        return converted


def _values(papers: list[Paper], keys: list[str], together: bool) -> list[Any]:
    """Of several keys the first that is filled counts, unless all count `together`."""
    column = [*map(itemgetter(keys[0]), papers)] if keys else [None] * len(papers)
    for key in keys[1:]:
        pairs = zip(column, map(itemgetter(key), papers), strict=True)
        if together:
            column = [_items(best) + _items(other) for best, other in pairs]
        else:
            # A lesser key, such as `source` or `date`, may hold something else altogether.
            column = [
                other if best in (None, "", []) and not isinstance(other, dict | bool) else best
                for best, other in pairs
            ]
    return column


def _items(value: Any) -> list[Any]:
    return value.split(";") if isinstance(value, str) else as_list(value)


def _joined(lists: list[Any]) -> list[str | None]:
    return [_JOINT.join(items) if items else None for items in lists]
