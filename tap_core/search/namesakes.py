"""Names reduced to a first and a last word, to see who might be meant by one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from ..identity.names import parse

_ASIDES = re.compile(r"^((prof|professor|dr)[. ]+)+|\([^()]*\)|<[^<>]*>", re.IGNORECASE)
_HYPHEN = re.compile(r"(?<=\w\w)[-\u2010\u2011](?=\w\w)")


class Name(NamedTuple):
    first: str
    last: str


def reduced(name: str) -> Name:
    """Without case or accents. A name of one word is both first and last.

    >>> {reduced(name) for name in ("Zoë A. Wren 0001", "Wren, Zoe", "Dr. ZOE WREN")}
    {Name(first='zoe', last='wren')}
    >>> reduced("Wren ZA")
    Name(first='z', last='wren')
    """
    parsed = parse(_HYPHEN.sub("", _ASIDES.sub("", name)).strip())
    return Name(parsed.words.partition(" ")[0], parsed.family) if parsed.key else Name(name, name)


def reduced_table(names: Iterable[str]) -> pl.DataFrame:
    schema = {"first": pl.String, "last": pl.String}
    return pl.DataFrame([tuple(reduced(name)) for name in names], schema, orient="row")


def same(name: Name) -> pl.Expr:
    """In a `reduced_table`: the same name, or one that it abbreviates to an initial."""
    first = pl.col("first").str.head(1) if len(name.first) == 1 else pl.col("first")
    return (pl.col("last") == name.last) & (first == name.first)


def abbreviated(name: Name) -> pl.Expr:
    """The name with an initial for its first word."""
    return (pl.col("last") == name.last) & (pl.col("first") == name.first[:1])


def resembling(name: Name) -> pl.Expr:
    """With the first word cut short or drawn out, as Jeff and Jeffrey, or the words swapped."""
    first, last = pl.col("first"), pl.col("last")
    begins = first.str.starts_with(name.first) | pl.lit(name.first).str.starts_with(first)
    return ((last == name.last) & begins) | ((last == name.first) & (first == name.last))
