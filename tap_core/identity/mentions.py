"""Each place where a record names an author."""

import polars as pl

from ..distinct import dictionary
from .keys import orcid_in
from .spellings import read_spellings

_ORCID_AS_ID = r"^(\S*orcid\S*[/:])?0\d{3}(-\d{4}){2}-\d{3}[\dXx]$"
# What stands for none, and what a spreadsheet leaves of a long number: many people would share it.
_NO_ID = r"(?i)^(\W*|-1|#?n/?a|nan|none|null|unknown|\d([.,]\d+)?e\+\d+)$"


def read_mentions(records: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Every `mention` but those of placeholders, and the spellings of their names.

    A mention has its record's `row` and `file`, a `spelling`, an `author_id` and an `orcid`.
    """
    count = pl.col("names").list.len()
    records = (
        records["file", "names", "author_ids", "orcids"].with_row_index("row").filter(count > 0)
    )
    none = pl.lit(None, pl.String).repeat_by(count)
    mentions = records.with_columns(pl.col("author_ids", "orcids").fill_null(none))
    mentions = mentions.explode("names", "author_ids", "orcids")

    names, spelling = dictionary(mentions["names"].fill_null(""))
    spellings = read_spellings(names)
    id = mentions["author_ids"].str.strip_chars()
    id = id.set(id.str.contains(_NO_ID).fill_null(False), None)
    is_orcid = id.str.contains(_ORCID_AS_ID)
    mentions = mentions.select(
        "row",
        "file",
        spelling=spelling,
        author_id=pl.when(~is_orcid).then(id),
        orcid=orcid_in(pl.coalesce("orcids", pl.when(is_orcid).then(id))),
    )
    is_person = pl.lit(spellings["key"] != "").gather("spelling")
    has_id = pl.col("author_id").is_not_null() | pl.col("orcid").is_not_null()
    return mentions.filter(is_person.fill_null(has_id)).with_row_index("mention"), spellings


def distinct_mentions(
    mentions: pl.DataFrame, twins: pl.DataFrame
) -> tuple[pl.DataFrame, pl.Series]:
    """One of each set of mentions that are just alike, with its `uses`; and each mention's place
    among those. One that has `twins` is like no other."""
    mention = pl.col("mention")
    own = pl.when(mention.is_in(twins["mention"].implode())).then(mention)
    mentions = mentions.with_columns(own=own)
    alike = "file", "spelling", "author_id", "orcid", "own"
    first = mentions.select(mention.first().over(alike)).to_series()
    distinct = mentions.filter(mention == first).drop("own")
    places = distinct["mention"].search_sorted(first)
    return distinct.with_columns(uses=places.unique_counts()), places
