"""BibTeX and BibLaTeX, with the fields that Scopus and Web of Science add."""

import re
from collections.abc import Iterator

import polars as pl

from ...text.escapes import plain_text
from ..reports import Remarks
from ..text import NOT_UTF8
from .bibtex_entries import Entry, read_entries
from .bibtex_names import are_editors, read_names
from .orcids import match_orcids
from .rows import Record, gather
from .sources import doi_in, scopus_id
from .web_of_science import accession_number

_SURROGATE = re.compile("[\ud800-\udfff]")
_KEYWORDS = ("author_keywords", "keywords", "keyword", "keywords-plus")
_VENUES = ("journal", "journaltitle", "booktitle", "eventtitle")


def read_bibtex(remarks: Remarks) -> pl.DataFrame:
    keys: list[str] = []
    parents: list[str | None] = []
    edited: list[int] = []

    def records() -> Iterator[Record]:
        for entry in read_entries(remarks):
            keys.append(_SURROGATE.sub("", entry.key.lower()))
            parent = entry.fields.get("crossref")
            parents.append(parent and _SURROGATE.sub("", parent.strip().lower()))
            if are_editors(entry.fields.get("author", "")):
                edited.append(entry.line)
            yield _record(entry)

    table = gather(records(), lambda line: remarks.fault(NOT_UTF8, line))
    if edited:
        remarks.note(
            "left out the names in an `author` field that calls them editors "
            f"(line {edited[0]}; {len(edited):,} in all)."
        )
    return _inherit(table, keys, parents) if any(parents) else table


def _record(entry: Entry) -> Record:
    fields = entry.fields

    def text(*names: str) -> str:
        for name in names:
            if value := fields.get(name):
                return plain_text(value)
        return ""

    links = " ".join(_verbatim(fields[name]) for name in ("url", "ee") if name in fields)
    names = read_names(fields.get("author") or fields.get("authors", ""))
    holders = fields.get("orcid-numbers")
    cited = fields.get("cited-references", "").split("\n")
    return Record(
        line=entry.line,
        id=_id(entry, links),
        doi=_verbatim(fields.get("doi", "")) or doi_in(links),
        title=": ".join(filter(None, (text("title"), text("subtitle")))),
        abstract=text("abstract", "abstractnote"),
        venue=text(*_VENUES),
        year=text("year", "date"),
        volume=text("volume"),
        pages=text("pages"),
        tags=[tag for name in _KEYWORDS if name in fields for tag in _keywords(text(name))],
        names=names,
        orcids=match_orcids(names, plain_text(holders)) if holders else None,
        references=[work for line in cited if (work := _verbatim(line).removesuffix("."))],
        reference_list=text("references"),
    )


def _id(entry: Entry, links: str) -> str | None:
    if number := accession_number(_verbatim(entry.fields.get("unique-id", ""))):
        return number
    if entry.key.startswith("DBLP:"):  # No user's choice, but dblp's own key.
        return entry.key.removeprefix("DBLP:")
    pmid = entry.fields.get("pmid", "").strip()
    return scopus_id(links) or (f"pmid:{pmid}" if pmid.isdigit() else None)


def _verbatim(value: str) -> str:
    """A DOI or an address, where ~ and -- mean themselves."""
    if "\\text" in value:
        value = re.sub(r"\\text[a-z]+ ?", lambda command: plain_text(command[0]), value)
    return value.replace("\\", "").replace("{", "").replace("}", "").strip()


def _keywords(text: str) -> list[str]:
    return [*filter(None, map(str.strip, text.split(";" if ";" in text else ",")))]


def _inherit(table: pl.DataFrame, keys: list[str], parents: list[str | None]) -> pl.DataFrame:
    """A paper takes its venue and year, but no people, from the volume that is its `crossref`."""
    volumes = table.select(
        key=pl.Series(keys), volume=pl.coalesce("venue", "title"), published="year"
    ).unique("key", keep="first")
    children = pl.DataFrame({"key": parents}).select(pl.col("key").replace("", None))
    inherited = children.join(volumes, "key", "left", maintain_order="left")
    return table.with_columns(
        pl.col("venue").fill_null(inherited["volume"]),
        pl.col("year").fill_null(inherited["published"]),
    )
