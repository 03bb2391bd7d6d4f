"""Files of papers, in any format, read as one bibliography."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from ..bibliography import Bibliography
from ..errors import InputError
from ..identity.catalogue import Catalogue, Resolved, as_entries, resolve
from ..identity.keys import doi_as_id, doi_in, tidy
from ..text.escapes import plain_text
from .aliases import read_aliases
from .bibliographies import read_records, recognise
from .reports import PaperReport, Remarks, quoted
from .table import MAX_ID_BYTES

_BLANK = "no id, DOI, title, abstract or authors"
_LISTS = ("references", "tags")


def is_bibliography(path: Path, columns: Mapping[str, str] = {}) -> bool:
    """An unreadable file raises `InputError`."""
    return recognise(path, columns) is not None


def read_papers(
    paths: Sequence[Path], columns: Mapping[str, str] = {}, aliases: Path | None = None
) -> tuple[Bibliography, PaperReport]:
    """The bibliography does not depend on the order of files or records."""
    _, resolved, report = read_catalogue(paths, columns, aliases)
    return resolved.bibliography, report


def read_catalogue(
    paths: Sequence[Path], columns: Mapping[str, str] = {}, aliases: Path | None = None
) -> tuple[Catalogue, Resolved, PaperReport]:
    """What the files give, which can be added to a stored catalogue, and what they make alone."""
    if not paths:
        raise InputError("No file of papers was given.")
    merges = read_aliases(aliases) if aliases else Catalogue().aliases
    remarks = [Remarks(path) for path in paths]
    given = Catalogue(_read_files(remarks, columns), aliases=merges)
    resolved = resolve(given)
    papers = resolved.bibliography.papers.filter(~pl.col("stub"))
    report = PaperReport(
        records=len(given.records) + sum(file.records_skipped for file in remarks),
        author_mentions=resolved.mentions,
        merged=len(given.records) - len(papers),
        skipped=[skip for file in remarks for skip in file.skipped],
        notes=[note for file in remarks for note in file.notes] + resolved.notes,
        without_text=int((papers["title"].is_null() & papers["abstract"].is_null()).sum()),
        without_authors=int((papers["authors"].list.len() == 0).sum()),
    )
    return given, resolved, report


def _read_files(remarks: list[Remarks], columns: Mapping[str, str]) -> pl.DataFrame:
    """All are tidied at once, since a folder may have a file for each paper."""
    parts = [read_records(file, columns) for file in remarks]
    records = pl.concat(parts, rechunk=len(parts) > 1)
    records = records.with_columns(file=np.repeat(np.arange(len(parts)), [*map(len, parts)]))
    records = records.with_columns(
        *(tidy(pl.col(field)) for field in ("id", "title", "venue")),
        pl.col("abstract", "year", "volume", "pages").str.strip_chars().replace("", None),
        pl.col("names", *_LISTS).fill_null([]),
        doi=pl.coalesce(doi_in(pl.col("doi")), doi_as_id(pl.col("id").str.strip_chars())),
    )
    records = records.with_columns(
        pl.col(field).list.eval(tidy(pl.element())).list.drop_nulls()
        for field in _LISTS
        if records[field].list.len().sum()
    )
    names = records["names"].explode()
    if len(latex := names.filter(names.str.contains("\\", literal=True)).unique()):
        plain = pl.element().replace(latex, [plain_text(name) for name in latex])
        records = records.with_columns(pl.col("names").list.eval(plain))
    empty = records.select(
        pl.all_horizontal(pl.col("id", "doi", "title", "abstract").is_null())
        & (pl.col("names").list.len() == 0)
    ).to_series()
    for (file,), blank in records.filter(empty).group_by("file", maintain_order=True):
        if len(blank) == len(parts[file]):
            raise remarks[file].fault(
                "no record has an id, a DOI, a title, an abstract or authors."
            )
        remarks[file].skip_records(blank["line"], _BLANK)
    records = records.filter(~empty)
    _refuse_long_ids(records, remarks)
    return as_entries(_with_years(records, remarks))


def _refuse_long_ids(records: pl.DataFrame, remarks: list[Remarks]) -> None:
    cause = f"an id or a name is over the limit of {MAX_ID_BYTES:,} bytes."
    for field in ("id", "doi", "names", "author_ids"):
        values = records["file", "line", field]
        if values[field].dtype == pl.List:
            values = values.explode(field)
        for file, line, _ in values.filter(values[field].str.len_bytes() > MAX_ID_BYTES)[:1].rows():
            raise remarks[file].fault(cause, line)


def _with_years(records: pl.DataFrame, remarks: list[Remarks]) -> pl.DataFrame:
    # A spreadsheet may group a year's thousands, and a date may have nothing between its parts.
    odd = r"^([12])[,.' \xa0\u202f]?([0-9]{3})(?:[01][0-9][0-3][0-9])?$"
    years = records["year"].str.extract(r"(?:^|\D)([12][0-9]{3})(?:\D|$)").cast(pl.Int32)
    if years.null_count() > records["year"].null_count():
        digits = records["year"].str.extract(odd, 1) + records["year"].str.extract(odd, 2)
        years = years.fill_null(digits.cast(pl.Int32))
    unread = records.filter(years.is_null(), pl.col("year").is_not_null())
    for (file,), rows in unread.group_by("file"):
        others = f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""
        remarks[file].note(
            f"left out a year that is not one, such as {quoted(rows['year'][0])} "
            f"(line {rows['line'][0]}{others})."
        )
    return records.with_columns(years)
