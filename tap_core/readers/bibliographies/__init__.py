"""Bibliographies of every format, told apart by their content and read into `RECORDS`."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

import polars as pl

from ...errors import InputError
from ..records import MAX_AUTHORS
from ..reports import Remarks, quoted
from ..text import read_start
from ..xml import root_name
from . import dblp, tables
from .aminer import read_aminer
from .bibtex import read_bibtex
from .fields import FIELD_NAMES
from .json_papers import read_json, recognise_json
from .json_values import COMMENT, TITLE
from .medline import read_medline
from .ris import read_ris
from .tagged import DASH, SPACE
from .web_of_science import read_plain_text

__all__ = ["read_records", "recognise"]

_JSON = re.compile(rf'(?:[\s\ufeff\x1e\[]|{COMMENT}|null,)*+\{{\s*["}}]')
_FIRST_RECORDS = {
    "BibTeX": r"^[^\S\n]*+@[ \t]*+[a-zA-Z]++\s*+(\{|\([^()\n]*+$|\([^()\n=]*+=)",
    "RIS": rf"^{SPACE}*+(TY{SPACE}++{DASH}|(AU|A1|TI|T1)  - )",
    "MEDLINE": rf"^PMID ?{DASH}{SPACE}*\d",
    "Web of Science": r"^(FN (Clarivate|Thomson|ISI)|PT [A-Z] *\n+(A[UFN]|TI|B[AEF]|CA|GP) \S\S)",
    "AMiner text": r"^#(\*[^*\n].*\n\s*+#(@|t|year)|index ?\w+ *\n\s*+#\*)",
}
_READERS: dict[str, Callable[[Remarks], pl.DataFrame]] = {
    "BibTeX": read_bibtex,
    "RIS": read_ris,
    "MEDLINE": read_medline,
    "Web of Science": read_plain_text,
    "AMiner text": read_aminer,
    "dblp XML": dblp.read_dblp,
}


def recognise(path: Path, columns: Mapping[str, str] = {}) -> str | None:
    """The name of a file's format, or None if it is no bibliography.

    `columns` gives the user's own column or key for a field, as in `{"title": "Titel"}`.
    """
    _check_fields(columns)
    syntax = _syntax(read_start(Remarks(path)))
    if syntax == "JSON":
        return recognise_json(path)
    return None if syntax == "XML" else syntax or tables.recognise(path, columns)


def read_records(remarks: Remarks, columns: Mapping[str, str] = {}) -> pl.DataFrame:
    """A row for each record. Those that cannot be read count in `remarks.records_skipped`."""
    _check_fields(columns)
    start = read_start(remarks)
    syntax = _syntax(start)
    if syntax is None:
        records = tables.read_records(remarks, columns)
    elif syntax == "XML":
        raise remarks.fault(
            f"this is XML of the kind {quoted(root_name(start) or '')}, and only dblp's is read as "
            "a bibliography. Export the papers as RIS, BibTeX or in PubMed format."
        )
    elif syntax == "JSON":
        records = read_json(remarks, columns)
    else:
        if columns:
            remarks.note(f"did not use `--column`: {syntax} names its own fields.")
        records = _READERS[syntax](remarks)
    if records.is_empty():
        for skip in remarks.skipped[:1]:
            raise remarks.fault(f"no record can be read: {skip['reason']}.", skip["line"])
        raise remarks.fault("the file holds no records.")
    for line in records["line"].filter(records["names"].list.len() > MAX_AUTHORS).head(1):
        raise remarks.fault(f"the paper has over {MAX_AUTHORS:,} authors, the limit.", line)
    return records


def _syntax(start: str) -> str | None:
    """None for what may be a table."""
    if "\0" in start:
        return None
    if _JSON.match(start) or TITLE.match(start):
        return "JSON"
    if root := root_name(start):
        return "dblp XML" if root in dblp.ROOTS else "XML"
    found = []
    for name, pattern in _FIRST_RECORDS.items():
        first = re.search(pattern, start.replace("\ufeff", ""), re.MULTILINE)
        if first and not _is_in_cell(first.string[: first.start()]):
            found.append((first.start(), name))
    return min(found)[1] if found else None


def _is_in_cell(before: str) -> bool:
    """Whether this text leaves a quoted cell open: a table may have a column of BibTeX."""
    return before.count('"') % 2 == 1 and re.search(r'(?m)^[^%\n]*[,;\t]"', before) is not None


def _check_fields(columns: Mapping[str, str]) -> None:
    if unknown := [field for field in columns if field not in FIELD_NAMES]:
        raise InputError(
            f"A paper has no field {quoted(*unknown)}. Its fields are {', '.join(FIELD_NAMES)}."
        )
