"""Which records are one paper.

Those with one DOI are, and those with two never are. Otherwise the same id or the same title and
year decide, unless the records contradict each other.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

import polars as pl
from rapidfuzz import fuzz

from .keys import is_generic, is_lasting, plain, title_key
from .spellings import with_spellings

_LIKE = 90  # Of 100: how alike a corrected title is.
_TELLING = 20  # Characters. Many titles begin with a shorter one.
_NUMBERS = re.compile(r"\d+|\b(?:[ivx]{1,4}|[b-z])\b|\ba ?$")
_MOST_COMPARED = 20  # A column that is no id may give every record the same one.


class _Record(NamedTuple):
    row: int
    file: int
    id: str | None
    lasting: bool
    doi: str | None
    key: str | None
    title: str | None
    generic: bool
    year: int | None
    abstract: int | None
    venue: str | None
    families: list[str]
    authors: list[str]


class _Papers:
    """Records joined so far. A paper has at most one DOI."""

    def __init__(self, records: list[_Record]) -> None:
        self._parent = {record.row: record.row for record in records}
        self._doi = {record.row: record.doi for record in records}

    def find(self, row: int) -> int:
        while (parent := self._parent[row]) != row:
            self._parent[row] = row = self._parent[parent]
        return row

    def join(self, one: _Record, other: _Record) -> bool:
        first, second = sorted((self.find(one.row), self.find(other.row)))
        dois = self._doi[first], self._doi[second]
        if None not in dois and dois[0] != dois[1]:
            return False
        self._parent[second], self._doi[first] = first, dois[0] or dois[1]
        return True


def same_papers(
    records: pl.DataFrame, mentions: pl.DataFrame, spellings: pl.DataFrame
) -> pl.Series:
    """For each record, the first row that is of the same paper."""
    rows = pl.int_range(len(records), dtype=pl.UInt32, eager=True).alias("paper")
    suspects = _suspects(records, mentions, spellings)
    papers = _Papers(suspects)
    for same in _sharing(suspects, "doi"):
        for record in same[1:]:
            papers.join(same[0], record)
    for same in _sharing(suspects, "id"):
        distinct: list[_Record] = []
        for record in sorted(same, key=lambda each: (not each.key, each.key or "")):
            near = distinct[-_MOST_COMPARED:]
            if not any(_agree(other, record) and papers.join(other, record) for other in near):
                distinct.append(record)
    for same in _sharing(suspects, "key"):
        if len({papers.find(record.row) for record in same}) > 1:
            _join_by_title(papers, same)
            _join_undated(papers, same)
    found = pl.Series([papers.find(record.row) for record in suspects], dtype=pl.UInt32)
    return rows.scatter([record.row for record in suspects], found) if suspects else rows


def _suspects(
    records: pl.DataFrame, mentions: pl.DataFrame, spellings: pl.DataFrame
) -> list[_Record]:
    """The records that share something with another, which are few."""
    shared = (
        pl.col(key).is_duplicated() & pl.col(key).is_not_null() for key in ("id", "doi", "key")
    )
    some = records.with_row_index("row").with_columns(key=title_key(pl.col("title")))
    some = some.filter(pl.any_horizontal(shared))
    if some.is_empty():
        return []
    families = (
        with_spellings(mentions.join(some, "row", "semi"), spellings)
        .group_by("row")
        .agg(
            families=pl.col("family").drop_nulls().unique().sort(),
            authors=pl.col("key").drop_nulls().str.replace(r"^(.)\S* ", "$1 "),
        )
    )
    some = some.join(families, "row", "left", maintain_order="left").with_columns(
        pl.col("families", "authors").fill_null([]),
        title=plain(pl.col("title")).str.replace_all(r"\W+", " "),
        lasting=is_lasting(pl.col("id")),
        generic=is_generic(pl.col("title")),
        abstract=pl.when(pl.col("abstract").is_not_null()).then(pl.col("abstract").hash()),
    )
    return list(map(_Record._make, some.select(_Record._fields).iter_rows()))


def _sharing(records: list[_Record], field: str) -> Iterator[list[_Record]]:
    value = attrgetter(field)
    for _, same in groupby(sorted(filter(value, records), key=value), value):
        if len(group := list(same)) > 1:
            yield group


def _agree(one: _Record, other: _Record) -> bool:
    """Whether two records with one id are one paper. Two files may each number theirs from 1."""
    if one.lasting or (one.key == other.key and one.key and not one.generic):
        return True
    if one.families and other.families and set(one.families).isdisjoint(other.families):
        return False
    if not (one.title and other.title) or (one.abstract and one.abstract == other.abstract):
        return True
    if one.year and other.year and abs(one.year - other.year) > 1:
        return False
    if one.key == other.key:
        return True
    # A sequel has much the same title, but another number, year or team.
    ours, theirs = set(one.families), set(other.families)
    return (
        (ours <= theirs or theirs <= ours)
        and (one.year == other.year or not (one.year and other.year))
        and _NUMBERS.findall(one.title) == _NUMBERS.findall(other.title)
        and _are_alike(one.title[:500], other.title[:500])
    )


def _are_alike(one: str, other: str) -> bool:
    """Whether two titles differ by a slip, or in that a long one is cut short."""
    short, long = sorted((one.strip(), other.strip()), key=len)
    is_cut = len(short) >= _TELLING and long.startswith(short)
    return is_cut or fuzz.ratio(short, long) >= _LIKE


def _join_by_title(papers: _Papers, same: list[_Record]) -> None:
    """Records of one title and year are one paper if they have an author in common, or one has no
    authors. With a generic title, they must differ in nothing."""
    first: dict[object, _Record] = {}
    written: dict[int | None, _Record] = {}
    # A record with no DOI joins one of those that have one, so these come first.
    for record in sorted(same, key=lambda each: (not each.families, not each.doi)):
        keys: list[object] = [(record.year, family) for family in record.families]
        if record.generic or not (record.year or record.families):
            where = tuple(record.families) or record.venue
            keys = [(record.year, record.id, record.abstract, where)]
        elif record.families:
            written.setdefault(record.year, record)
        elif not _are_volumes(other := written.setdefault(record.year, record), record):
            papers.join(other, record)
        for key in keys:
            if not _are_namesakes(other := first.setdefault(key, record), record):
                papers.join(other, record)


def _join_undated(papers: _Papers, same: list[_Record]) -> None:
    """A paper with no year is the one of its title and an author, unless there are several."""
    dated = {papers.find(record.row) for record in same if record.year}
    by_family: defaultdict[str, dict[int, _Record]] = defaultdict(dict)
    undated: defaultdict[int, list[_Record]] = defaultdict(list)
    for record in (each for each in same if not each.generic):
        if (paper := papers.find(record.row)) in dated:
            for family in record.families:
                by_family[family][paper] = record
        else:
            undated[paper].append(record)
    for records in undated.values():
        fits = {
            paper: (other, record)
            for record in records
            for family in record.families
            for paper, other in islice(by_family[family].items(), 2)
        }
        if len(fits) == 1 and not _are_namesakes(*(pair := fits.popitem()[1])):
            papers.join(*pair)


def _are_volumes(one: _Record, other: _Record) -> bool:
    """Whether a source tells apart two records without authors, as it does a proceedings' parts."""
    return not one.families and one.file == other.file and one.lasting and one.id != other.id


def _are_namesakes(one: _Record, other: _Record) -> bool:
    """Whether one file gives two papers one title: their ids, abstracts and authors differ."""
    pairs = (one.id, other.id), (one.abstract, other.abstract)
    differ = one.file == other.file and all(a and b and a != b for a, b in pairs)
    return differ and not ({*one.authors} <= {*other.authors} or {*other.authors} <= {*one.authors})
