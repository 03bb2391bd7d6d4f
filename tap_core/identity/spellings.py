"""The distinct names of a bibliography, read once each."""

import polars as pl

from .keys import tidy
from .names import Name, parse


def read_spellings(names: pl.Series) -> pl.DataFrame:
    """A row for each distinct `name`: the fields of `Name`, its `short` form ("j doe"), whether it
    is `full` or only initials, and its `polish`, which is higher for a better spelling."""
    distinct = names.unique().to_frame("name").with_columns(text=tidy(pl.col("name"))).drop_nulls()
    fields = list(zip(*map(parse, distinct["text"].to_list()), strict=True)) or [()] * len(
        Name._fields
    )
    table = pl.DataFrame(
        dict(zip(Name._fields, fields, strict=True)), dict.fromkeys(Name._fields, pl.String)
    )
    name, words, shown = pl.col("text"), pl.col("words"), pl.col("shown")
    table = table.with_columns(distinct).with_columns(
        polish=2 * ~shown.str.contains(r"\p{Lu}{2}|^\P{Lu}*$")
        + (shown.str.len_bytes() > shown.str.len_chars()),
        caseless=name.str.to_lowercase(),
    )
    # Capitals tell initials from names, yet "CHEN JO" must not part from "Chen Jo".
    best = table.filter(pl.col("caseless").is_duplicated() & (pl.col("key") != ""))
    best = best.sort(name != name.str.to_lowercase(), name != name.str.to_uppercase(), "name")
    best = best.with_columns(pl.col("key", "words", "family").last().over("caseless"))
    return (
        table.update(best["name", "key", "words", "family"], on="name")
        .with_columns(
            short=words.str.head(1) + " " + pl.col("family"),
            full=words.str.contains(r"\S\S+ .*\S\S|^\S+$"),
        )
        .drop("caseless", "text")
    )
