"""Files of papers, in any format, read as one bibliography."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from ..bibliography import Bibliography
from ..errors import InputError
from ..identity.catalogue import CONTENT, Catalogue, Resolved, as_file, resolve
from ..identity.keys import doi_as_id, doi_in, tidy
from .aliases import read_aliases
from .bibliographies import read_records, recognise
from .reports import PaperReport, Remarks, quoted
from .table import MAX_ID_BYTES

_BLANK = "no id, DOI, title, abstract or authors"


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
    given = Catalogue(pl.concat(_read_file(file, columns) for file in remarks), aliases=merges)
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


def _read_file(remarks: Remarks, columns: Mapping[str, str]) -> pl.DataFrame:
    records = read_records(remarks, columns)
    absent = [name for name in CONTENT if name not in records.columns]
    records = records.with_columns(pl.lit(None, CONTENT[name]).alias(name) for name in absent)
    records = records.with_columns(
        tidy(pl.col("title", "venue")),
        pl.col("id", "abstract", "year", "volume", "pages").str.strip_chars().replace("", None),
        _distinct("references", pl.element().str.strip_chars().replace("", None)),
        _distinct("citations", tidy(pl.element())),
        _distinct("tags", tidy(pl.element())),
        pl.col("names").fill_null([]),
        doi=pl.coalesce(doi_in(pl.col("doi")), doi_as_id(pl.col("id").str.strip_chars())),
    )
    empty = records.select(
        pl.all_horizontal(pl.col("id", "doi", "title", "abstract").is_null())
        & (pl.col("names").list.len() == 0)
    ).to_series()
    if empty.all():
        raise remarks.fault("no record has an id, a DOI, a title, an abstract or authors.")
    remarks.skip_records(records["line"].filter(empty), _BLANK)
    records = records.filter(~empty)
    _refuse_long_ids(records, remarks)
    return as_file(_with_years(records, remarks))


def _refuse_long_ids(records: pl.DataFrame, remarks: Remarks) -> None:
    for field in ("id", "doi", "names", "author_ids"):
        values = records["line", field]
        if values[field].dtype == pl.List:
            values = values.explode(field)
        for line in values.filter(pl.col(field).str.len_bytes() > MAX_ID_BYTES)["line"].head(1):
            raise remarks.fault(
                f"an id or a name is over the limit of {MAX_ID_BYTES:,} bytes.", line
            )


def _with_years(records: pl.DataFrame, remarks: Remarks) -> pl.DataFrame:
    year = pl.col("year").str.extract(r"(?:^|\D)([12][0-9]{3})(?:\D|$)").cast(pl.Int32)
    years = records.select(year).to_series()
    if len(unread := records.filter(years.is_null(), pl.col("year").is_not_null())):
        others = f" and {len(unread) - 1:,} more" if len(unread) > 1 else ""
        remarks.note(
            f"left out a year that is not one, such as {quoted(unread['year'][0])} "
            f"(line {unread['line'][0]}{others})."
        )
    return records.with_columns(years)


def _distinct(column: str, item: pl.Expr) -> pl.Expr:
    items = pl.col(column).fill_null([]).list.eval(item).list.drop_nulls()
    return items.list.unique(maintain_order=True)
