"""MEDLINE, which PubMed saves as "PubMed format" and as .nbib."""

import re

import polars as pl
from anyascii import anyascii

from ..reports import Remarks
from .orcids import ORCID
from .rows import Record, gather
from .tagged import DASH, SPACE, Fields, by_tag, first_of, one_line, read_tagged

_TAG = re.compile(rf"\n([A-Z]{{2,4}}){SPACE}{{0,2}}{DASH}(?!\S)")
_ONCE = ("PMID", "OWN", "DP", "TI")


def read_medline(remarks: Remarks) -> pl.DataFrame:
    return gather(_record(*each) for each in read_tagged(remarks, _TAG, _ONCE))


def _record(line: int, fields: Fields) -> Record:
    values = by_tag(fields)
    pmid = first_of(values, "PMID")
    ids = map(one_line, values.get("AID", []) + values.get("LID", []))
    # A heading is "*Neoplasms/drug therapy": a star for a main one, then its qualifiers.
    headings = (one_line(heading).partition("/")[0] for heading in values.get("MH", ()))
    names, orcids = _authors(fields)
    return Record(
        line=line,
        id=pmid and f"pmid:{pmid}",
        doi=next((each[:-5].replace(" ", "") for each in ids if each.endswith("[doi]")), None),
        title=first_of(values, "TI", "TT", "BTI"),
        abstract=first_of(values, "AB", "OAB"),
        venue=first_of(values, "JT", "TA", "BTI"),
        year=first_of(values, "DP", "DEP"),
        volume=first_of(values, "VI"),
        pages=first_of(values, "PG"),
        tags=[tag.lstrip("*") for tag in (*map(one_line, values.get("OT", ())), *headings)],
        names=names,
        orcids=orcids if any(orcids) else None,
    )


def _authors(fields: Fields) -> tuple[list[str], list[str | None]]:
    """A full name, FAU, has its short form, AU, beside it. Older records have only the latter."""
    names: list[str] = []
    orcids: list[str | None] = []
    unpaired, is_author = "", False
    for tag, value in fields:
        if tag in ("FAU", "AU"):
            is_author = True
            if unpaired in ("", tag) or (tag == "FAU" and _family(value) != _family(names[-1])):
                names.append(one_line(value))
                orcids.append(None)
                unpaired = tag
            else:
                names[-1] = one_line(value) if tag == "FAU" else names[-1]
                unpaired = ""
        elif tag in ("FED", "ED", "FIR", "IR", "CN"):
            is_author = False
        elif tag == "AUID" and is_author and "orcid" in value.lower():
            orcids[-1] = found[0] if (found := ORCID.search(value)) else None
    return names, orcids


def _family(name: str) -> str:
    return anyascii(name).strip().replace(",", " ").partition(" ")[0].lower()
