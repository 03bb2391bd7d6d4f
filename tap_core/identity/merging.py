"""The records of one paper made into one. The fuller leads, and the others add what it lacks."""

import polars as pl

from .spellings import with_spellings

_SINGLE = ("id", "doi", "title", "venue", "year", "volume", "pages")
_NEARLY_WHOLE = 0.9  # A corrected abstract may be a little shorter; a cut one is much shorter.


def ranked(records: pl.DataFrame) -> pl.DataFrame:
    """The records of papers that have several, the fullest first, and then the latest."""
    filled = [
        pl.col(field).is_not_null() for field in ("doi", "title", "abstract", "venue", "year")
    ]
    filled += [pl.col(field).list.len() > 0 for field in ("names", "tags", "references")]
    several = records.filter(pl.col("paper").is_duplicated())
    return several.sort(
        pl.sum_horizontal(filled),
        pl.col("names").list.len(),
        "batch",
        pl.col("abstract").str.len_bytes(),
        pl.col("title") != pl.col("title").str.to_uppercase(),
        "row",
        descending=True,
        nulls_last=True,
    ).with_row_index("rank")


def merged_papers(records: pl.DataFrame, several: pl.DataFrame) -> pl.DataFrame:
    """A row for each `paper`, in order of that number."""
    length = pl.col("abstract").str.len_bytes()
    merged = several.group_by("paper").agg(
        pl.col(_SINGLE).drop_nulls().first(),
        pl.col("abstract").filter(length >= _NEARLY_WHOLE * length.max()).first(),
    )
    tags = several["paper", "tags"].explode("tags").drop_nulls().group_by("paper").agg("tags")
    merged = merged.join(tags, "paper", "left").with_columns(pl.col("tags").fill_null([]))
    alone = records.join(several, "paper", "anti").select(merged.columns)
    papers = pl.concat([alone, merged]).sort("paper")
    if not papers["tags"].list.len().sum():
        return papers
    return papers.with_columns(pl.col("tags").list.unique(maintain_order=True))


def merged_mentions(
    mentions: pl.DataFrame, spellings: pl.DataFrame, several: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each paper's longest list of authors; and the same mentions as its other records have them,
    under the same `mention` number."""
    if several.is_empty():
        return mentions, with_spellings(mentions.clear(), spellings)
    order = pl.col("names").list.len(), pl.col("batch"), -pl.col("rank").cast(pl.Int64)
    leading = several.sort(*order).unique("paper", keep="last")
    others = several.join(leading, "row", "anti")["row", "rank"]
    kept = mentions.filter(~pl.col("row").is_in(others["row"].implode()))

    def unmistakable(some: pl.DataFrame) -> pl.DataFrame:
        return with_spellings(some, spellings).filter(pl.len().over("row", "short") == 1)

    leaders = unmistakable(kept.join(leading, "row", "semi"))
    twins = unmistakable(mentions.join(others, "row")).drop("mention")
    twins = twins.join(leaders["paper", "short", "mention", "key", "full"], ["paper", "short"])
    # "Doe, J." on the same paper is "Doe, John"; "Doe, Jack" is a correction.
    same = (pl.col("key") == pl.col("key_right")) | ~pl.col("full") | ~pl.col("full_right")
    twins = twins.filter(same).sort("rank").select(leaders.columns)

    both = pl.concat([leaders.join(twins, "mention", "semi"), twins])
    words = pl.col("words").str.count_matches(" ", literal=True)
    best = both.sort("full", words, "polish", descending=True, maintain_order=True)
    best = best.unique("mention", keep="first")
    places = kept["mention"].search_sorted(best["mention"])
    return kept.with_columns(kept["spelling"].scatter(places, best["spelling"])), both
