"""What every bibliography format is read into: a row for each record, as the file gives it."""

import polars as pl

MAX_AUTHORS = 20_000

_TEXTS = pl.List(pl.String)
RECORDS = pl.Schema(
    {
        # Where the record starts: a line of text, a row of a sheet, or a place in a JSON array.
        "line": pl.Int64(),
        # The source's lasting id, or the user's own. Never a BibTeX key, which others reuse.
        "id": pl.String(),
        "doi": pl.String(),
        "title": pl.String(),
        "abstract": pl.String(),
        "venue": pl.String(),
        # Any text that holds the year.
        "year": pl.String(),
        "volume": pl.String(),
        # Any text that starts with the first page.
        "pages": pl.String(),
        "tags": _TEXTS,
        # The fullest form of each author's name, placeholders included. It is "Family, Given"
        # where the source tells the two apart, and in braces where it marks an organisation.
        "names": _TEXTS,
        # Each is null, or as long as `names`. A vendor's id has its prefix, as in "scopus:123".
        "author_ids": _TEXTS,
        "orcids": _TEXTS,
        # Each cited work: by id, spelt as `id` would be, by DOI, or as the text of a citation.
        "references": _TEXTS,
    }
)
