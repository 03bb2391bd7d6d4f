"""Bibliographies: JSON Lines with a paper on each line."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from ..bibliography import PAPERS, Bibliography
from ..errors import InputError
from .paper_records import COMMENT, read_records
from .reports import PaperReport, Remarks, quoted
from .table import MAX_ID_BYTES
from .text import Block, read_blocks

_BLANK = "no id, title, abstract or authors"
_SINGLE = ("title", "abstract", "venue", "year")


def is_bibliography(path: Path) -> bool:
    """Whether the file starts as JSON objects do. An unreadable file raises `InputError`."""
    start = next(read_blocks(Remarks(path), table=False), Block(1, "")).text
    return re.match(rf'(\s|{COMMENT})*+(\[\s*)?\{{\s*["}}]', start) is not None


def read_papers(paths: Sequence[Path]) -> tuple[Bibliography, PaperReport]:
    """Read the files as one bibliography, which does not depend on the order of files or lines."""
    if not paths:
        raise InputError("No file of papers was given.")
    remarks = [Remarks(path) for path in paths]
    records = pl.concat(map(_read_file, remarks))
    mentions = records.select(id="authors", name="names").explode("id", "name").drop_nulls("id")
    papers, notes = _merge(records.with_columns(_distinct("authors")))
    people = _people(mentions.filter(pl.col("id").is_in(papers["authors"].explode().implode())))
    bibliography = Bibliography(papers, people)
    skipped = [skip for file in remarks for skip in file.skipped]
    return bibliography, PaperReport(
        records=len(records) + sum(skip["count"] for skip in skipped if skip["reason"] == _BLANK),
        author_mentions=len(mentions),
        merged=len(records) - len(papers),
        skipped=skipped,
        notes=[note for file in remarks for note in file.notes] + notes,
        without_text=int((papers["title"].is_null() & papers["abstract"].is_null()).sum()),
        without_authors=int((papers["authors"].list.len() == 0).sum()),
        references=int(papers["references"].list.len().sum()),
        references_matched=bibliography.cites.nnz,
    )


def person_id(name: pl.Expr, author_id: pl.Expr) -> pl.Expr:
    """Who a mention is: the source's id decides, or else the name, whatever its case."""
    return pl.coalesce(author_id, name.str.normalize("NFKC").str.to_lowercase())


def _read_file(remarks: Remarks) -> pl.DataFrame:
    records = read_records(remarks).with_columns(
        _tidy(pl.col("title", "venue")),
        pl.col("id", "abstract", "year").str.strip_chars().replace("", None),
        _distinct("references", pl.element().str.strip_chars().replace("", None)),
        _distinct("tags", _tidy(pl.element())),
    )
    records = _with_authors(_with_years(records, remarks), remarks)
    empty = records.select(
        pl.all_horizontal(pl.col("id", "title", "abstract").is_null())
        & (pl.col("authors").list.len() == 0)
    ).to_series()
    if empty.all():
        raise remarks.fault("no line has an `id`, a `title`, an `abstract` or `authors`.")
    remarks.skip(records["line"].filter(empty), _BLANK)
    records = _with_ids(records.filter(~empty), remarks)
    longest = pl.concat_list("id", "authors").list.eval(pl.element().str.len_bytes()).list.max()
    for line in records.filter(longest > MAX_ID_BYTES)["line"].head(1):
        raise remarks.fault(f"an id or a name is over the limit of {MAX_ID_BYTES:,} bytes.", line)
    return records


def _with_years(records: pl.DataFrame, remarks: Remarks) -> pl.DataFrame:
    year = pl.col("year").str.extract(r"(?:^|\D)([12][0-9]{3})(?:\D|$)").cast(pl.Int32)
    unread = records.filter(year.is_null() & pl.col("year").is_not_null())
    _note(
        remarks, unread, f"left out a year that is not one, such as {quoted(*unread['year'][:1])}"
    )
    return records.with_columns(year)


def _with_authors(records: pl.DataFrame, remarks: Remarks) -> pl.DataFrame:
    """Adds `authors`, a person's id for each of `names`."""
    name, given, person = pl.col("names"), pl.col("author_ids"), pl.col("authors")
    mentions = (
        records.select("line", "names", "author_ids")
        .explode("names", "author_ids")
        .with_columns(_tidy(name), given.str.strip_chars().replace("", None))
        .with_columns(authors=person_id(name, given))
        .drop_nulls("authors")
    )
    if mentions["author_ids"].is_not_null().any():
        cause = "an author has no id and goes by name, apart from any namesake who has one"
        _note(remarks, mentions.filter(given.is_null()).unique("line"), cause)
    lists = mentions.group_by("line").agg(name, person)
    twice = lists.filter(person.list.n_unique() < person.list.len())
    _note(remarks, twice, "an author who is listed twice counts once")
    records = records.drop("names", "author_ids").join(lists, "line", "left", maintain_order="left")
    return records.with_columns(pl.col("names", "authors").fill_null([]))


def _with_ids(records: pl.DataFrame, remarks: Remarks) -> pl.DataFrame:
    """A paper without an id is known by what it says."""
    unnamed = records["id"].is_null()
    _note(remarks, records.filter(unnamed), "a paper has no `id`, and got one from its content")
    content = records.filter(unnamed).select(
        pl.concat_str(
            pl.col("title", "abstract").fill_null("").str.to_lowercase(),
            pl.col("year", "venue").cast(pl.String).fill_null(""),
            pl.col("authors").list.join("\n"),
            separator="\t",
        )
    )
    digests = (hashlib.sha256(text.encode()).hexdigest()[:16] for text in content.to_series())
    ids = pl.Series([f"paper-{digest}" for digest in digests], dtype=pl.String)
    return records.with_columns(records["id"].scatter(unnamed.arg_true(), ids))


def _merge(records: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    """One row for each id. The fuller record leads, and the others add what it lacks."""
    records = records.select(PAPERS.names())
    repeated = records["id"].is_duplicated()
    lists = ("authors", "references", "tags")
    again = records.filter(repeated).sort(
        pl.col("authors").list.len(),
        pl.col("abstract").str.len_bytes(),
        *_SINGLE,
        *lists,
        descending=True,
        nulls_last=True,
    )
    merged = again.group_by("id").agg(
        pl.col(_SINGLE).drop_nulls().first(),
        pl.col("authors").first(),
        pl.col("references", "tags").explode().drop_nulls().unique(maintain_order=True),
        differ=pl.any_horizontal(
            pl.col("title").str.to_lowercase().drop_nulls().n_unique() > 1,
            pl.col("authors").explode().drop_nulls().n_unique()
            > pl.col("authors").list.len().max(),
        ),
    )
    papers = pl.concat([records.filter(~repeated), merged.select(PAPERS.names())]).sort("id")
    if (differ := merged.filter("differ")["id"].sort()).is_empty():
        return papers, []
    return papers, [
        f"Records with the same id differ in title or authors, and the fuller one was kept: "
        f"{quoted(*differ[:6])} ({len(differ):,} in all)."
    ]


def _people(mentions: pl.DataFrame) -> pl.DataFrame:
    """Each under the commonest spelling of their name, or else the longest."""
    name = pl.col("name")
    spellings = mentions.group_by("id", "name").len()
    ranked = spellings.sort(name.is_not_null(), "len", name.str.len_bytes(), name, descending=True)
    return ranked.unique("id", keep="first").select("id", name.fill_null(pl.col("id"))).sort("id")


def _tidy(text: pl.Expr) -> pl.Expr:
    text = text.str.replace_all("[\0\xad\u200b\ufeff]", "")  # Invisible, and left by pasting.
    return text.str.replace_all(r"\s\s+|[^\S ]", " ").str.strip_chars().replace("", None)


def _distinct(column: str, item: pl.Expr | None = None) -> pl.Expr:
    lists = pl.col(column) if item is None else pl.col(column).list.eval(item).list.drop_nulls()
    return lists.list.unique(maintain_order=True)


def _note(remarks: Remarks, records: pl.DataFrame, message: str) -> None:
    if len(records):
        others = f" and {len(records) - 1:,} more" if len(records) > 1 else ""
        remarks.note(f"{message} (line {records['line'].sort()[0]}{others}).")
