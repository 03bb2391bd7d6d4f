"""The merges of people that the user has asked for."""

from typing import NamedTuple

import polars as pl

from ..errors import InputError
from .groups import joined
from .keys import orcid_in
from .names import parse
from .people import People

ALIASES = pl.Schema({"alias": pl.String(), "person": pl.String(), "merge": pl.Boolean()})
"""Each is a name or an id. Without `merge`, the two are known to be different people."""

_INTO = ("person", "id", "name")


class Merges(NamedTuple):
    aliases: pl.DataFrame
    """To be kept. A name that fits someone has become their id, which no namesake can take."""
    into: pl.DataFrame
    """For each `person` that an alias names: the `id` they now have, and any `name` asked for."""
    unmatched: list[str]


def merges(people: People, stored: pl.DataFrame, given: pl.DataFrame) -> Merges:
    aliases = pl.concat([stored, given])
    if aliases.is_empty():
        return Merges(aliases, pl.DataFrame(schema=dict.fromkeys(_INTO, pl.String)), [])
    ids = _ids(people, {*aliases["alias"], *aliases["person"]})
    for text in (*given["alias"], *given["person"]):
        if len(ids[text]) > 1:
            raise InputError(
                f"The alias file names {text!r}, but several people are called that. "
                f"Give one of their ids: {', '.join(sorted(ids[text])[:10])}."
            )
    sole = {text: min(found) for text, found in ids.items() if len(found) == 1}
    sides = pl.col("alias", "person")
    aliases = aliases.with_columns(sides.replace(sole) if sole else sides)
    latest = pl.struct(one=pl.min_horizontal(sides), other=pl.max_horizontal(sides))
    aliases = aliases.filter(latest.is_last_distinct(), pl.col("alias") != pl.col("person"))
    wanted = aliases.filter("merge")
    known = set(sole.values())
    unmatched = sorted({*wanted["alias"], *wanted["person"]} - known)
    return Merges(aliases, _into(wanted, known), unmatched)


def _ids(people: People, texts: set[str]) -> dict[str, set[str]]:
    """Whom each text may mean: by id, else by a source's identifier, else by name."""
    found: dict[str, set[str]] = {text: set() for text in texts}
    mentions = people.mentions
    asked = pl.DataFrame({"text": list(texts)}, {"text": pl.String})
    text = pl.col("text")
    orcid = "orcid:" + orcid_in(text)
    keys = pl.Series([parse(each).key for each in asked["text"]], dtype=pl.String)
    for value, table, column in (
        (text, mentions.select("person", id="person"), "id"),
        (pl.coalesce(orcid, text), people.identifiers, "identifier"),
        (text, mentions, "name"),
        (pl.lit(keys), mentions, "key"),
    ):
        matches = asked.with_columns(value.alias(column)).join(table[column, "person"], column)
        for each, ids in matches.group_by("text").agg(pl.col("person").unique()).rows():
            found[each] = found[each] or set(ids)
    return found


def _into(aliases: pl.DataFrame, known: set[str]) -> pl.DataFrame:
    """Chains and circles of aliases make one person, who is the one at the end of the chain."""
    ends = aliases.with_row_index("key").unpivot(
        ["alias", "person"], index="key", value_name="text"
    )
    texts = ends.group_by("text").agg(is_alias=(pl.col("variable") == "alias").any(), uses=pl.len())
    texts = texts.sort("is_alias", "uses", "text", descending=[False, True, False]).with_row_index()
    text = pl.col("text")
    texts = texts.with_columns(
        joined(len(texts), ends.join(texts, "text")["index", "key"]),
        known=text.is_in(pl.Series(list(known), dtype=pl.String).implode()),
    )
    # A name that nobody has yet, at the end of a chain, is what the user wants shown.
    is_name = ~pl.col("known") & text.str.contains(r"^[^:]*\p{Lu}[^:]* [^:]*$")
    into = texts.with_columns(
        id=text.filter("known").first().over("group"),
        name=pl.when(is_name).then(text).first().over("group"),
    ).filter("known")
    shown = pl.Series(
        [(name and parse(name).shown) or None for name in into["name"]], dtype=pl.String
    )
    return into.select(person=text, id="id", name=shown)
