"""The distinct names of a bibliography, read once each."""

import polars as pl

from .keys import tidy
from .names import IRREGULAR, Name, parse

_WORD = "[A-Z][a-z]+"
_GIVEN = rf"{_WORD}(-{_WORD})?( {_WORD}| [A-Z]\.)*|[A-Z]\.( ?[A-Z]\.)*"
_FIELDS = dict.fromkeys(Name._fields, pl.String)


def read_spellings(names: pl.Series) -> pl.DataFrame:
    """A row for each of the distinct `names`: the fields of `Name`, its `short` form ("j doe"),
    whether it is `full` or only initials, and its `polish`, which is higher for a better spelling.
    All are null for a blank name."""
    text, words, shown = pl.col("text"), pl.col("words"), pl.col("shown")
    table = (
        names.to_frame("name").with_row_index("spelling").with_columns(text=tidy(pl.col("name")))
    )
    regular = text.str.contains(rf"^(({_GIVEN}) {_WORD}|{_WORD}, ({_GIVEN}))$")
    table = table.with_columns(regular=regular & ~text.str.contains(IRREGULAR))
    others = table.filter(pl.col("regular").ne_missing(True))
    parsed = [(None,) * 4 if each is None else parse(each) for each in others["text"].to_list()]
    others = others.hstack(pl.DataFrame(parsed, _FIELDS, orient="row"))
    table = pl.concat([_parse_regular(table.filter("regular")), others]).sort("spelling")

    # Capitals tell initials from names, yet "CHEN JO" must not part from "Chen Jo".
    table = table.with_columns(caseless=text.str.to_lowercase())
    alike = table.filter(pl.col("caseless").is_duplicated() & (pl.col("key") != ""))
    alike = alike.sort(text != pl.col("caseless"), text != text.str.to_uppercase(), "text")
    best = alike.select(pl.col("key", "words", "family").last().over("caseless"))
    table = table.with_columns(table[each.name].scatter(alike["spelling"], each) for each in best)
    return table.drop("caseless", "text", "regular").with_columns(
        short=words.str.head(1) + " " + pl.col("family"),
        full=words.str.contains(r"\S\S+ .*\S\S|^\S+$"),
        polish=2 * ~shown.str.contains(r"\p{Lu}{2}|^\P{Lu}*$")
        + (shown.str.len_bytes() > shown.str.len_chars()),
    )


def with_spellings(mentions: pl.DataFrame, spellings: pl.DataFrame) -> pl.DataFrame:
    return mentions.hstack(spellings.drop("spelling")[mentions["spelling"]])


def _parse_regular(table: pl.DataFrame) -> pl.DataFrame:
    """What `parse` gives for the commonest forms of name, many times faster."""
    parts = pl.col("text").str.split(", ").list.reverse().list.join(" ")
    words = pl.col("shown").str.to_lowercase().str.replace_all(r"\. ?|-", " ")
    table = table.with_columns(shown=parts).with_columns(
        words=words, family=words.str.split(" ").list.last()
    )
    given = pl.col("shown").str.to_lowercase().str.strip_suffix(pl.col("family"))
    key = given.str.replace_many([" ", "-"], [""] * 2) + " " + pl.col("family")
    return table.select(pl.exclude(Name._fields), key.alias("key"), "words", "shown", "family")
