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
from .json_sources import Paper, Source, find_source, value_at
from .json_values import MAX_DEPTH, read_values

_SAMPLE = 100
_BATCH = 4_000
# Pages of OpenAlex, Semantic Scholar, Crossref, Zotero and dblp, and what people write themselves.
_ENVELOPES = frozenset(
    "results data papers items message works records publications articles documents docs entries "
    "recommendedPapers citingPaper citedPaper result hits hit info response _source".split()
)
_OWN = frozenset(("title", "Title", "abstract", "authors", "author", "authorships", "paperId"))
_OF_A_PAPER = frozenset(FIELD_NAMES["title"] + FIELD_NAMES["abstract"] + FIELD_NAMES["authors"])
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
        if type(value) is dict and line != last_line and _ENVELOPES.isdisjoint(value):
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
    inner = []
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        inner = value
    elif isinstance(value, dict):
        keys = [key for key in value if key in _ENVELOPES and _holds_objects(value[key])]
        # A list of papers may itself have a title, but a paper has no list of papers.
        if not _OWN.isdisjoint(value):
            keys = [key for key in keys if key == "papers" and isinstance(value[key], list)]
        if keys and depth < MAX_DEPTH:
            held = value[keys[0]]
            for item in held if isinstance(held, list) else [held]:
                yield from _unwrapped(item, depth + 1)
            return
    for item in inner:
        yield from _unwrapped(item, depth + 1)
    if not inner:
        yield value


def _holds_objects(value: object) -> bool:
    if isinstance(value, list):
        return not value or any(isinstance(item, dict) for item in value)
    return isinstance(value, dict)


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
