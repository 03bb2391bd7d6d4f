"""dblp's XML: the whole dump, an excerpt of it, or one person's page."""

from collections.abc import Iterator

import polars as pl

from ..reports import Remarks
from ..xml import Element, line_of, local_name, read_elements, release
from .rows import Record, gather
from .sources import doi_in
from .tagged import first_of

ROOTS = ("dblp", "dblpperson")

_PUBLICATIONS = (
    *("article", "inproceedings", "proceedings", "book", "incollection"),
    *("phdthesis", "mastersthesis", "data", "www"),
)


def read_dblp(remarks: Remarks) -> pl.DataFrame:
    return gather(_records(remarks))


def _records(remarks: Remarks) -> Iterator[Record]:
    for _, element in read_elements(remarks, _PUBLICATIONS):
        line = line_of(element)
        if element.get("key", "").startswith("homepages/"):
            # Its "authors" are the spellings of one name.
            remarks.skip([line], "a person's home page, not a publication")
        else:
            yield _record(line, element)
        release(element)


def _record(line: int, element: Element) -> Record:
    values: dict[str, list[str]] = {}
    ids, orcids = [], []
    for field in element:
        tag = local_name(field)
        text = "".join(map(str, field.itertext())) if len(field) else field.text or ""
        values.setdefault(tag, []).append(text.strip())
        if tag == "author":
            ids.append((pid := field.get("pid")) and f"dblp:{pid}")
            orcids.append(field.get("orcid"))
    return Record(
        line=line,
        id=element.get("key"),
        doi=doi_in(" ".join(values.get("ee", ()))),
        title=first_of(values, "title"),
        venue=first_of(values, "journal", "booktitle", "school"),
        year=first_of(values, "year"),
        volume=first_of(values, "volume"),
        pages=first_of(values, "pages"),
        names=values.get("author", []),
        author_ids=ids if any(ids) else None,
        orcids=orcids if any(orcids) else None,
        references=[key for key in values.get("cite", ()) if key.strip(".")],
    )
