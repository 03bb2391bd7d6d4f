"""RIS, as databases and reference managers write it."""

import re

import polars as pl

from ..reports import Remarks
from .rows import Record, gather
from .sources import doi_in, scopus_id
from .tagged import DASH, SPACE, Fields, by_tag, first_of, one_line, read_tagged
from .web_of_science import accession_number

# A wrapped line may start "UK - based", so only well-known tags may be spaced carelessly.
_KNOWN = "TY|ER|AU|A[1-4BDN]|ED|TI|T[1-3]|PY|Y[12]|DA|DO|J[FOA2]|KW|N[12]|UR|VL|IS|SP|EP|SN|PB|ID"
_TAG = re.compile(
    rf"\n{SPACE}*+([A-Z][A-Z0-9](?={SPACE}{{2}}{DASH})|(?:{_KNOWN})(?={SPACE}++{DASH}(?!\S))"
    rf"|ER(?= *+(?:\n|\Z))){SPACE}*+{DASH}?"
)
_REFERENCES = re.compile(r"(?:^|\n|; )References: ")
_EDITOR = re.compile(r"[\[(](eds?|editors?)\.?[\])]$", re.IGNORECASE)


def read_ris(remarks: Remarks) -> pl.DataFrame:
    return gather(_record(*each) for each in read_tagged(remarks, _TAG, once=("TY",), end="ER"))


def _record(line: int, fields: Fields) -> Record:
    values = by_tag(fields)
    links = " ".join(link for tag in ("UR", "L3", "M3", "LK") for link in values.get(tag, ()))
    title = first_of(values, "TI", "T1", "CT")
    return Record(
        line=line,
        id=_id(values, links),
        doi=first_of(values, "DO", "DI") or doi_in(links),
        title=title or first_of(values, "BT", "ST"),
        abstract=one_line("\n".join(values.get("AB") or values.get("N2", ()))),
        venue=first_of(values, "T2", "JF", "JO", "JA", "J2", "J1", *(["BT"] if title else [])),
        year=first_of(values, "PY", "Y1", "DA"),
        volume=first_of(values, "VL"),
        pages=first_of(values, "SP"),
        # EndNote writes its keywords one a line under a single tag.
        tags=_items("\n".join(values.get("KW", ())).replace(";", "\n")),
        # An edited book has its editors where others have their authors.
        names=[] if first_of(values, "TY") == "EDBOOK" else _names(fields, values),
        references=_items("\n".join(values.get("CR", ()))),
        reference_list=_reference_list(values.get("N1", [])),
    )


def _id(values: dict[str, list[str]], links: str) -> str | None:
    number = first_of(values, "AN")
    if number.isdigit() and first_of(values, "DB").lower() in ("pubmed", "medline"):
        return f"pmid:{number}"
    return scopus_id(links) or (
        accession_number(number) if number.startswith(("WOS:", "ISI:", "MEDLINE:")) else None
    )


def _names(fields: Fields, values: dict[str, list[str]]) -> list[str]:
    tags = ("AU",) if values.get("AU") == values.get("A1") else ("AU", "A1")
    names = []
    for value in (value for tag, value in fields if tag in tags):
        lines = _items(value)
        if not all("," in line.rstrip(",") for line in lines):
            lines = [" ".join(lines)]
        for name in (name.strip() for line in lines for name in line.split(";")):
            if name.endswith(",") and name.count(",") == 1:  # EndNote marks an organisation so.
                names.append(f"{{{name[:-1]}}}")
            elif name and not _EDITOR.search(name):
                names.append(name.rstrip(", "))
    return names


def _reference_list(notes: list[str]) -> str:
    found = (_REFERENCES.split(note, 1) for note in notes if "References: " in note)
    return one_line(" ".join(parts[1] for parts in found if len(parts) > 1))


def _items(lines: str) -> list[str]:
    return [*filter(None, map(str.strip, lines.split("\n")))]
