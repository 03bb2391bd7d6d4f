"""Web of Science: its two-letter tags, and the plain text that holds them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from ..reports import Remarks
from .orcids import match_orcids
from .rows import Record, gather
from .tagged import by_tag, one_line, read_tagged

TAGS = (
    *("AU", "AF", "OI", "TI", "AB", "DE", "ID"),
    *("SO", "PY", "EA", "VL", "BP", "DI", "UT", "CR"),
)

# The lines around the records are left to trail a field that is not used.
_TAG = re.compile(r"\n(?!FN |VR |EF\b)([A-Z][A-Z0-9])(?:[ \t]|(?=\n|\Z))")
_ONE_A_LINE = ("AU", "AF", "CR")


def read_plain_text(remarks: Remarks) -> pl.DataFrame:
    return gather(_plain_records(remarks))


def from_tags(table: pl.DataFrame) -> pl.DataFrame:
    """`RECORDS` from a `line` and any of `TAGS`, as text with "; " between the items of a list."""
    rows = table.select("line", *(tag for tag in TAGS if tag in table.columns))
    return gather(_record(row["line"], row) for row in rows.iter_rows(named=True))


def accession_number(text: str) -> str | None:
    """The same id, whichever export it comes from. Older ones say ISI for WOS."""
    found = re.fullmatch(r"(WOS|ISI|MEDLINE|[A-Z]{3,8}):(\S+)", text.strip())
    if found is None:
        return None
    return f"{ {'ISI': 'WOS', 'MEDLINE': 'pmid'}.get(found[1], found[1]) }:{found[2]}"


def _plain_records(remarks: Remarks) -> Iterator[Record]:
    for line, fields in read_tagged(remarks, _TAG, once=("PT", "TI", "UT"), end="ER"):
        values = {
            tag: "\n".join(parts).replace("\n", "; ") if tag in _ONE_A_LINE else one_line(parts[0])
            for tag, parts in by_tag(fields).items()
            if tag in TAGS
        }
        yield _record(line, values)


def _record(line: int, values: Mapping[str, Any]) -> Record:
    def items(tag: str, separator: str = ";") -> list[str]:
        return [*filter(None, map(str.strip, (values.get(tag) or "").split(separator)))]

    full, short = items("AF"), items("AU")
    names = full if len(full) >= len(short) else short
    return Record(
        line=line,
        id=accession_number(values.get("UT") or "") or values.get("UT"),
        doi=values.get("DI"),
        title=values.get("TI"),
        abstract=values.get("AB"),
        venue=values.get("SO"),
        year=values.get("PY") or values.get("EA"),  # An early-access paper has no other date.
        volume=values.get("VL"),
        pages=values.get("BP"),
        tags=items("DE") + items("ID"),
        names=names,
        orcids=match_orcids(names, values["OI"]) if values.get("OI") else None,
        references=items("CR", "; "),  # A DOI may hold a bare semicolon.
    )
