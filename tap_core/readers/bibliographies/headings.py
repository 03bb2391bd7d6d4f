"""Whether a row is the header of a table of papers, and which column holds each field."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..edge_columns import is_edge_header
from ..header import Header, keyword, named_columns
from .dialects import DIALECTS, PLAIN, WEB_OF_SCIENCE, WEB_OF_SCIENCE_TAGS, Dialect
from .fields import FIELD_NAMES

OTHER_AUTHORS = "(co|other)authors?[0-9]*"
_FIRST_AUTHOR = ("firstauthor", "leadauthor", "mainauthor")


@dataclass(frozen=True)
class Headings:
    row: list[str]
    dialect: Dialect
    places: dict[str, list[int]]
    """The columns of each field that the table has, the best first."""

    def unused(self) -> list[str]:
        used = {place for places in self.places.values() for place in places}
        return [heading for place, heading in enumerate(self.row) if heading and place not in used]


def find_headings(row: list[str], columns: Mapping[str, str]) -> Headings | None:
    """`columns` holds the user's own heading for some fields."""
    words = [keyword(heading) for heading in row]
    known = set(words)
    named = named_columns(row, columns)
    if len(named) < len(columns):
        return None
    marked = (d for d in DIALECTS if any(set(mark.split()) <= known for mark in d.marks))
    dialect = next(marked, PLAIN)
    if dialect is WEB_OF_SCIENCE:
        tags = [WEB_OF_SCIENCE_TAGS.get(word, word.upper()) for word in words]
        places = {tag: [place] for place, tag in enumerate(tags) if len(tag) == 2}
        return Headings(row, dialect, places)

    places = {}
    for field, usual in FIELD_NAMES.items():
        wanted = dict.fromkeys((*dialect.headings.get(field, "").split(), *usual))
        found = [
            k for name in wanted if name in known for k, word in enumerate(words) if word == name
        ]
        found = [place for place in found if place not in named.values()]
        if chosen := [named[field]] if field in named else found:
            places[field] = chosen
    if numbered := [k for k, word in enumerate(words) if re.fullmatch("author[0-9]+", word)]:
        places.setdefault("authors", numbered)
    first = places.get("authors") or [k for k, word in enumerate(words) if word in _FIRST_AUTHOR]
    others = [k for k, word in enumerate(words) if re.fullmatch(OTHER_AUTHORS, word)]
    if first and others and "title" in places and "authors" not in named:
        places["authors"] = first[:1] + others
    if dialect is PLAIN and not columns and not _describes_papers(row, words, places):
        return None
    return Headings(row, dialect, places)


def _describes_papers(row: list[str], words: list[str], places: dict[str, list[int]]) -> bool:
    if "title" in places and "authors" in places:
        return not {"target", "cited"} & {*words}
    if "title" in places:
        enough = bool({"abstract", "references", "doi", "author_ids"} & {*places})
    else:
        enough = "authors" in words and len(places) > 1  # "author" alone may head an edge list.
    return enough and is_edge_header(row, []) is not Header.NAMED
