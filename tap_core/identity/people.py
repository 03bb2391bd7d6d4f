"""Who each author is. A source's id or an ORCID decides; otherwise the name does."""

from typing import NamedTuple

import polars as pl

from .groups import joined, lasting_ids
from .keys import VENDOR

MARKS = pl.Schema({"mark": pl.String(), "person": pl.String(), "mentions": pl.UInt32()})
"""What each person was known by: identifiers, and the keys of names that came without one."""

_NAME = "name\t"


class People(NamedTuple):
    mentions: pl.DataFrame
    """As given, with the `person`'s id and whether the mention has an identifier: `identified`."""
    marks: pl.DataFrame
    identifiers: pl.DataFrame
    """Each `identifier` with its `person`."""


def identify(mentions: pl.DataFrame, twins: pl.DataFrame, former: pl.DataFrame) -> People:
    """Each of `mentions` stands for a number of `uses` that are just alike. `twins` are some of
    them as each record of a merged paper has them. `former` is `MARKS`."""
    alone = mentions.filter(~pl.col("mention").is_in(twins["mention"].implode()))
    identifiers = _identifiers(
        pl.concat([alone, twins.with_columns(uses=1)], how="diagonal_relaxed")
    )
    firm = _by_identifier(identifiers)
    mentions = mentions.join(firm, "mention", "left", maintain_order="left")
    mentions = mentions.with_columns(identified=pl.col("group").is_not_null())
    # Each name that came without an identifier starts as a group of its own.
    start = pl.col("group").max().fill_null(0) + 1
    unknown = pl.when(~pl.col("identified")).then("key").rank("dense") + start
    mentions = mentions.with_columns(pl.col("group").fill_null(unknown).cast(pl.UInt32))
    identifiers = identifiers.join(firm, "mention")

    whole = _by_name(mentions, identifiers["group", "source"].unique())
    # Numbered by first mention, so that a clash of ids is settled the same way every time.
    first = pl.col("mention").min().over(pl.lit(whole).gather("group"))
    mentions = mentions.with_columns(group=first.rank("dense") - 1)
    groups = mentions["mention", "group"]
    identifiers = identifiers.drop("group").join(groups, "mention")

    name = (_NAME + pl.col("key")).alias("mark")
    uses = pl.col("uses").sum().cast(pl.UInt32).alias("mentions")
    marks = pl.concat(
        [
            identifiers.filter("lasts").group_by("group", "mark").agg(uses),
            mentions.filter(~pl.col("identified")).group_by("group", name).agg(uses),
        ]
    )
    claims = marks["group", "mark"].with_columns(
        strength=2 - pl.col("mark").str.starts_with(_NAME).cast(pl.Int32)
    )
    if len(former):  # Someone known by name may since have got an ORCID, or a fuller name.
        named = pl.concat([mentions["group", "key"], twins.join(groups, "mention")["group", "key"]])
        claims = pl.concat([claims, named.unique().select("group", name, strength=0)])
    claims = claims.join(former, "mark").sort(
        "strength", "mentions", "person", "group", descending=[True, True, False, False]
    )
    ids = lasting_ids(_wanted_ids(mentions, identifiers), claims.rename({"person": "id"}))
    person = pl.lit(ids).gather("group").alias("person")
    return People(
        mentions.with_columns(person).drop("group"),
        marks.select("mark", person, "mentions"),
        identifiers.select("identifier", person),
    )


def best_spellings(mentions: pl.DataFrame, by: str) -> pl.DataFrame:
    """For each `by`, the commonest of the full and well written spellings."""
    spellings = mentions[by, "shown", "words", "key", "family", "full", "polish", "uses"]
    alone, polish, uses = spellings[by].is_unique(), pl.col("polish"), pl.col("uses").sum()
    order = "full", polish // 2, uses.over(by, "key"), polish, uses.over(by, "shown")
    several = spellings.filter(~alone).sort(
        *order, pl.col("shown").str.len_bytes(), "shown", descending=True, nulls_last=True
    )
    return pl.concat([spellings.filter(alone), several.unique(by, keep="first")])


def _identifiers(mentions: pl.DataFrame) -> pl.DataFrame:
    """Each `mention`'s `identifier`s, with their `source` and the `mark`s that join them."""
    id = pl.col("identifier")
    columns = "mention", "uses", "file", "words"
    orcids = mentions.drop_nulls("orcid").select(
        *columns, identifier="orcid:" + pl.col("orcid"), source=pl.lit("orcid")
    )
    ids = mentions.drop_nulls("author_id").select(*columns, identifier="author_id")
    ids = ids.with_columns(source=id.str.extract(VENDOR).fill_null(""))
    given = pl.concat([ids, orcids]).with_columns(mark=id, lasts=True)
    # Where two records of a paper give one author two ids from one source, the leading one decides.
    given = given.unique(["mention", "source"], keep="first")
    # Two unrelated files may each number their authors from 1: across files, the names must agree.
    is_number = id.str.contains(r"^\d{1,6}$")
    numbered = given.filter(is_number).with_columns(
        pl.col("words").fill_null(pl.col("words").min().over(id)).fill_null("")
    )
    in_file = numbered.with_columns(mark=pl.format("{}\t\t{}", id, "file"), lasts=False)
    by_word = numbered.with_columns(pl.col("words").str.extract_all(r"\S\S+|^\S?$")).explode(
        "words"
    )
    by_word = by_word.with_columns(mark=pl.format("{}\t{}", id, pl.col("words").fill_null("")))
    return pl.concat([given.filter(~is_number), in_file, by_word]).drop("file", "words")


def _by_identifier(identifiers: pl.DataFrame) -> pl.DataFrame:
    """The `group` of each `mention` that has an identifier."""
    number = pl.col("mention").first().over("mark").rank("dense") - 1
    marks = identifiers.select(mark=number, key="mention")
    group = joined(marks["mark"].n_unique(), marks.filter(pl.col("key").is_duplicated()))
    return marks.select(mention="key", group=pl.lit(group).gather("mark")).unique("mention")


def _by_name(mentions: pl.DataFrame, sources: pl.DataFrame) -> pl.Series:
    """Join the groups that have a name in common, unless a source tells two of them apart."""
    count = mentions["group"].n_unique() and mentions.select(pl.col("group").max()).item() + 1
    named = mentions.drop_nulls("key").unique(["group", "key"])[
        "group", "key", "full", "identified"
    ]
    named = named.filter(pl.col("key").is_duplicated())
    twice = named.join(sources, "group").filter(pl.len().over("key", "source") > 1)
    named = named.join(twice, "key", "anti")
    # Initials are too little to say that one source's author is another's.
    safe = pl.col("identified").sum().over("key") <= 1
    named = named.filter(safe | pl.col("full"))
    whole = joined(count, named["group", "key"])
    # A chain of different spellings may still join two people whom a source tells apart.
    of_whole = pl.lit(whole).gather("group").alias("whole")
    torn = sources.with_columns(of_whole).filter(pl.len().over("whole", "source") > 1)
    if torn.is_empty():
        return whole
    named = named.filter(safe | ~of_whole.is_in(torn["whole"].implode()))
    return joined(count, named["group", "key"])


def _wanted_ids(mentions: pl.DataFrame, identifiers: pl.DataFrame) -> pl.Series:
    """The user's own id, else a vendor's, else the ORCID, else the name."""
    source = pl.col("source")
    alone = identifiers["group"].is_unique()
    several = identifiers.filter(~alone).sort(source != "", source == "orcid", "identifier")
    given = pl.concat([identifiers.filter(alone), several.unique("group", keep="first")])
    names = best_spellings(mentions.join(given, "group", "anti"), "group")
    wanted = [given.select("group", id="identifier"), names.select("group", id="words")]
    return pl.concat(wanted).sort("group")["id"]
