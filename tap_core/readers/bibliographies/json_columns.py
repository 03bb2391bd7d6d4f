"""JSON objects into `RECORDS`, a column at a time, which is much faster than one by one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from types import NoneType
from typing import Any

import orjson
import polars as pl

from ..header import keyword
from ..records import RECORDS
from ..reports import Remarks, quoted
from .fields import FIELD_NAMES, split_list, split_names
from .json_fields import as_people, as_references, as_text, as_texts
from .json_sources import Paper

_TEXTS = pl.List(pl.String)
_SINGLE = ("id", "doi", "title", "abstract", "venue", "year")
_MAX_SHAPES = 10_000
# Several words and a year: no id looks so.
_CITATION = r"\s\S*\s.*\b(1[5-9]|20)\d\d\b|\b(1[5-9]|20)\d\d\b.*\s\S*\s"


class Columns:
    def __init__(self, remarks: Remarks, named: Mapping[str, str], author_prefix: str) -> None:
        self._remarks, self._named, self._prefix = remarks, named, author_prefix
        self._frames: list[pl.DataFrame] = []
        self._shapes: dict[tuple[str, ...], dict[str, list[str]]] = {}
        self._keys: set[str] = set()
        self._used: set[str] = set()
        self._faults: dict[int, str] = {}

    def add(self, papers: list[tuple[int, Paper]]) -> None:
        alike = defaultdict(list)
        for row, (_, paper) in enumerate(papers):
            alike[tuple(paper)].append(row)
        values: dict[str, list[Any]] = {field: [] for field in FIELD_NAMES}
        for shape, rows in alike.items():
            chosen = self._choose_keys(shape, papers[rows[0]][0])
            group = [papers[row][1] for row in rows]
            for field, column in values.items():
                column += _values(group, chosen.get(field, []), field == "tags")
        order = pl.Series(list(chain.from_iterable(alike.values())))
        lines = pl.Series([line for line, _ in papers], dtype=pl.Int64)[order]
        frame = self._convert(values).with_columns(line=lines)
        for row, cause in self._faults.items():
            self._remarks.skip_records([lines[row]], cause)
        kept = ~pl.int_range(pl.len()).is_in(list(self._faults))
        self._frames.append(frame.with_columns(order=order).filter(kept).sort("order"))
        self._faults = {}

    def finish(self) -> pl.DataFrame:
        if not self._frames:
            return RECORDS.to_frame()
        self._report_keys()
        table = pl.concat(self._frames)
        if (written := table["author_text"]).is_not_null().any():
            names = split_names(
                written,
                lambda row, why: self._remarks.fault(f"`authors` {why}", table["line"][row]),
            )
            table = table.with_columns(
                names.zip_with(written.is_not_null(), table["names"]).alias("names")
            )
        return _sort_references(self._pair_authors(table)).select(RECORDS.names())

    def _choose_keys(self, shape: tuple[str, ...], line: int) -> dict[str, list[str]]:
        """The keys that hold each field, the best first."""
        if shape in self._shapes:
            return self._shapes[shape]
        spelt = defaultdict(list)
        for key in shape:
            spelt[keyword(key)].append(key)
        taken = {keyword(key) for key in self._named.values()}
        chosen = {}
        for field, names in FIELD_NAMES.items():
            if (named := self._named.get(field)) is not None:
                chosen[field] = [named] if named in shape else spelt.get(keyword(named), [])
                continue
            found = [spelt[name] for name in names if name in spelt and name not in taken]
            for keys in found:
                if len(keys) > 1 and "_id" not in keys:  # MongoDB adds its own beside `id`.
                    raise self._remarks.fault(f"the keys {quoted(*keys)} mean the same.", line)
            chosen[field] = [max(keys, key=lambda key: key != "_id") for keys in found]
        self._used.update(*chosen.values())
        if len(self._shapes) < _MAX_SHAPES:
            self._shapes[shape] = chosen
            self._keys.update(shape)
        return chosen

    def _convert(self, values: dict[str, list[Any]]) -> pl.DataFrame:
        def read(field: str, convert: Callable[[Any], Any]) -> list[Any]:
            converted = []
            for row, value in enumerate(values[field]):
                try:
                    converted.append(convert(value))
                except ValueError as error:
                    self._faults.setdefault(row, f"`{field}` {error}")
                    converted.append(convert(None))
            return converted

        def texts(field: str) -> pl.Series:
            plain = _holds_only(values[field], str, NoneType)
            return pl.Series(values[field] if plain else read(field, as_text), dtype=pl.String)

        def lists(field: str, convert: Callable[[Any], list[str]] = as_texts) -> pl.Series:
            if _are_lists_of_text(values[field]):
                return _series(values[field])
            written = _take_texts(values[field])
            return _series(read(field, convert)).zip_with(written.is_null(), split_list(written))

        written = _take_texts(values["authors"])
        if not _are_lists_of_text(values["authors"]):
            for row, people in enumerate(read("authors", as_people)):
                names, ids, orcids = zip(*people, strict=True) if people else ((), (), ())
                values["authors"][row] = list(names)
                if any(ids) and not values["author_ids"][row]:
                    values["author_ids"][row] = [self._prefix + id if id else "" for id in ids]
                if any(orcids) and not values["orcids"][row]:
                    values["orcids"][row] = [orcid or "" for orcid in orcids]
        return pl.DataFrame(
            {
                **{field: texts(field) for field in _SINGLE},
                **{field: lists(field) for field in ("author_ids", "orcids", "tags")},
                "references": lists("references", as_references),
                "names": _series(values["authors"]),
                "author_text": written,
            }
        ).with_columns(pl.col(_SINGLE).replace("", None))

    def _pair_authors(self, table: pl.DataFrame) -> pl.DataFrame:
        named = pl.col("names").list.len()
        for field in ("author_ids", "orcids"):
            known = pl.col(field).list.len()
            unequal = table.filter(named != known, named > 0, known > 0)
            for line, names, ids in unequal.select("line", named, known).head(1).rows():
                raise self._remarks.fault(
                    f"there are {names} `authors` and {ids} `{field}`. Give one for each name, or "
                    "null where it is unknown.",
                    line,
                )
            table = table.with_columns(
                pl.when(known > 0).then(pl.col(field).list.eval(pl.element().replace("", None))),
                names=pl.when(named > 0).then("names").otherwise(pl.lit("").repeat_by(known)),
            )
        return table

    def _report_keys(self) -> None:
        found = f"Its keys are {quoted(*sorted(self._keys))}."
        for field, key in self._named.items():
            if not any(shape[field] for shape in self._shapes.values()):
                raise self._remarks.fault(f"no paper has the key {quoted(key)}. {found}")
        telling = ("id", "doi", "title", "abstract", "authors", "author_ids")
        if not any(shape[field] for shape in self._shapes.values() for field in telling):
            raise self._remarks.fault(
                f"no paper has an `id`, a `title`, an `abstract` or `authors`. {found} Name them "
                "with `--column title=KEY` and the like."
            )
        if unused := self._keys - self._used:
            self._remarks.note(f"did not use the key {quoted(*sorted(unused))}.")


def _values(papers: list[Paper], keys: list[str], joined: bool) -> list[Any]:
    """Of several keys the first that is filled counts, unless their lists are `joined`."""
    column = [paper[keys[0]] for paper in papers] if keys else [None] * len(papers)
    for key in keys[1:]:
        pairs = zip(column, (paper[key] for paper in papers), strict=True)
        if joined:
            column = [_items(best) + _items(other) for best, other in pairs]
        else:
            column = [other if best in (None, "", []) else best for best, other in pairs]
    return column


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        return value.split(";")
    return value if isinstance(value, list) else [] if value is None else [value]


def _take_texts(column: list[Any]) -> pl.Series:
    """Takes out of a column of lists those that are written as one text."""
    texts = [value if type(value) is str else None for value in column]
    column[:] = [None if type(value) is str else value for value in column]
    return pl.Series(texts, dtype=pl.String)


def _series(lists: list[Any]) -> pl.Series:
    if not any(lists):
        return pl.Series([[]], dtype=_TEXTS).new_from_index(0, len(lists))
    # Polars builds a column of lists from JSON many times faster than from Python.
    json = pl.Series([orjson.dumps(lists).decode()])
    return json.str.json_decode(pl.List(_TEXTS)).explode().fill_null([])


def _sort_references(table: pl.DataFrame) -> pl.DataFrame:
    """Those that are text, and not a paper's id, become `citations`."""
    cited, work = pl.col("references"), pl.element()
    if not table["references"].explode().str.contains(_CITATION).any():
        return table.with_columns(citations=pl.lit([], _TEXTS))
    is_text = work.str.contains(_CITATION) & ~work.is_in(table["id"].drop_nulls().implode())
    return table.with_columns(cited.list.filter(~is_text), citations=cited.list.filter(is_text))


def _are_lists_of_text(values: list[Any]) -> bool:
    items = chain.from_iterable(filter(None, values))
    return _holds_only(values, list, NoneType) and _holds_only(items, str)


def _holds_only(values: Iterable[object], *types: type) -> bool:
    return {*map(type, values)} <= {*types}
