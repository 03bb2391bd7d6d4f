"""The papers in a JSON file, out of whatever pages and envelopes hold them."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

import polars as pl

from ..header import keyword
from ..reports import Remarks
from .fields import FIELD_NAMES
from .json_columns import Columns
from .json_fields import as_list
from .json_sources import Paper, Source, find_source, value_at
from .json_values import read_values

_SAMPLE = 100
_MAX_ENVELOPES = 10
_BATCH = 120  # So few objects are alive at once that the garbage collector seldom runs.
# Pages of OpenAlex, Semantic Scholar, Crossref, Zotero and dblp, and what people write themselves.
_ENVELOPES = frozenset(
    (
        *("results", "data", "papers", "items", "message", "works", "records", "publications"),
        *("articles", "documents", "docs", "entries", "recommendedPapers", "citingPaper"),
        *("citedPaper", "result", "hits", "hit", "info", "response", "_source"),
    )
)
_OWN = frozenset(("title", "Title", "abstract", "authors", "author", "authorships", "paperId"))
_OF_A_PAPER = frozenset(FIELD_NAMES["title"] + FIELD_NAMES["abstract"] + FIELD_NAMES["authors"])
_ANY_FIELD = frozenset(chain.from_iterable(FIELD_NAMES.values()))
_OF_A_NETWORK = ({"nodes", "links"}, {"nodes", "edges"}, {"network"}, {"source", "target"})


def recognise_json(path: Path) -> str | None:
    sample = [paper for _, paper in islice(_read_papers(Remarks(path)), _SAMPLE)]
    keys = {keyword(key) for paper in sample for key in paper}
    if keys.isdisjoint(_OF_A_PAPER) and any(keys >= each for each in _OF_A_NETWORK):
        return None
    return find_source(sample).name


def read_json(remarks: Remarks, columns: Mapping[str, str]) -> pl.DataFrame:
    papers = _read_papers(remarks)
    sample = list(islice(papers, _SAMPLE))
    source = find_source(paper for _, paper in sample)
    papers = chain(sample, papers)
    if source.flatten or any("." in key for key in columns.values()):
        papers = _flattened(papers, source, columns, remarks)
    table = Columns(remarks, columns, source.author_prefix)
    while batch := list(islice(papers, _BATCH)):
        table.add(batch)
    return table.finish()


def _read_papers(remarks: Remarks) -> Iterator[tuple[int, Paper]]:
    """A paper's place is its line, or its number in the file where it shares one."""
    count = last_line = 0
    for line, value in read_values(remarks):
        if type(value) is dict and 0 < last_line < line and _ENVELOPES.isdisjoint(value):
            count += 1
            yield line, value
        else:
            for paper in _unwrapped(value, 0):
                count += 1
                place = line if paper is value and line != last_line else count
                if isinstance(paper, dict):
                    yield place, paper
                else:
                    remarks.skip_records([place], "not a JSON object, as a paper must be")
        last_line = line


def _unwrapped(value: Any, depth: int) -> Iterator[Any]:
    held = _contents(value) if depth < _MAX_ENVELOPES else None
    if held is None:
        yield value
    for item in held or ():
        yield from _unwrapped(item, depth + 1)


def _contents(value: Any) -> list[Any] | None:
    """What an envelope holds, or None if this is no envelope."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) and dict in map(type, value) else None
    for key in (key for key in value if key in _ENVELOPES):
        items = as_list(value[key])
        if _OWN.isdisjoint(value):
            opens = any(isinstance(item, dict) and item.keys() & _ENVELOPES for item in items)
            if opens or _are_papers(items) or (isinstance(value[key], list) and "id" not in value):
                return items
        elif "authors" not in value and isinstance(value[key], list) and _are_papers(items):
            return items  # A list of papers may have a title of its own.
    if (
        "nodes" in value
        or not _OWN.isdisjoint(value)
        or any(keyword(key) in _ANY_FIELD for key in value)
    ):
        return None
    if value and all(_are_papers([item]) for item in value.values()):
        return [{"id": id, **paper} for id, paper in value.items()]
    lists = [items for items in value.values() if isinstance(items, list) and _are_papers(items)]
    return list(chain.from_iterable(lists)) if lists else None


def _are_papers(items: list[Any]) -> bool:
    return any(isinstance(item, dict) and not _OWN.isdisjoint(item) for item in items)


def _flattened(
    papers: Iterator[tuple[int, Paper]], source: Source, named: Mapping[str, str], remarks: Remarks
) -> Iterator[tuple[int, Paper]]:
    """A key that the user names, such as `journal.name`, is kept beside the source's own."""
    for line, paper in papers:
        try:
            flat = source.flatten(paper) if source.flatten else paper
        except (AttributeError, KeyError, TypeError, ValueError):
            remarks.skip_records([line], f"a field is not as {source.name} has it")
            continue
        for key in named.values():
            if (value := paper.get(key, value_at(paper, *key.split(".")))) is not None:
                flat[key] = value
        yield line, flat
