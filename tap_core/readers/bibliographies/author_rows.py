"""Tables with a row for each author of a paper, as a database's join gives them."""

import polars as pl

from ...identity.names import parse
from ..reports import Remarks

_EACH = ("names", "author_ids", "orcids")
_SAMPLE = 100


def gathered(records: pl.DataFrame, singular: bool, remarks: Remarks) -> pl.DataFrame:
    """A record for each paper. Rows without an id or a DOI are joined only if the column's heading
    is `singular`: papers by different people may have one title."""
    if records["names"].list.len().max() != 1:
        return records
    known = pl.col("id").is_not_null() | pl.col("doi").is_not_null()
    if singular:
        known |= pl.col("title").is_not_null()
    first = pl.col("line").first().over("id", "doi", "title", "year", "venue")
    rows = records.with_columns(paper=pl.when(known).then(first).otherwise("line"))
    if not _are_by_several(rows):
        return records
    has_name = pl.col("names").list.len() > 0
    papers = rows.group_by("paper", maintain_order=True).agg(
        pl.exclude(*_EACH).first(), pl.col(_EACH).list.first().filter(has_name)
    )
    remarks.note(f"read {len(rows):,} rows, one for each author, as {len(papers):,} papers.")
    return papers.select(records.columns)


def _are_by_several(rows: pl.DataFrame) -> bool:
    """Whether most of a paper's rows name different people, as repeated records do not."""
    repeated = rows.filter(pl.col("paper").is_duplicated())
    papers = repeated.group_by("paper", maintain_order=True).agg(pl.col("names").list.first())
    lists = papers["names"].head(_SAMPLE).list.drop_nulls().to_list()
    several = sum(len({parse(name.strip()).family for name in names}) > 1 for names in lists)
    # With no id to go by, a few titles that repeat are more likely different papers.
    telling = repeated["id"].count() or repeated["doi"].count() or 2 * len(repeated) > len(rows)
    return bool(telling) and 2 * several > len(lists)
