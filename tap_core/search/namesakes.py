"""Names reduced to a first and a last word, to see who might be meant by one."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import polars as pl
from nicknames import NickNamer

from ..identity.commas import names_in
from ..identity.names import parse

_ASIDES = re.compile(
    r"^((prof|professor|dr)[. ]+)+|\([^()]*\)|<[^<>]*>|(?<=[^\W\d])[\d*†‡§]+(,[\d*†‡§]+)*(?!\w)",
    re.IGNORECASE,
)
"""Titles, affiliations, addresses and footnote marks."""
_BETWEEN = re.compile(r"[;\n]|,?\s(?:and|&)\s", re.IGNORECASE)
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
    parsed = parse(_HYPHEN.sub("", _bare(name)))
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


def resembling(text: str) -> pl.Expr:
    """With the first word cut short or drawn out, as Jeff and Jeffrey; with a nickname; with ue for
    ü; with half of a double family name; or with the words swapped."""
    name, words = reduced(text), parse(_bare(text)).words.split()
    first, last = pl.col("first"), pl.col("last")
    families = _spellings(name.last)
    if len(words) > 2:
        families += [*words[-2:], "".join(words[-2:])]
    shorter = [name.first[:length] for length in range(1, len(name.first))]
    nicknames = _nicknames().nicknames_of(name.first) | _nicknames().canonicals_of(name.first)
    others = [*shorter, *_spellings(name.first), *nicknames]
    given = first.str.starts_with(name.first) | first.is_in(others)
    return (last.is_in(families) & given) | ((last == name.first) & (first == name.last))


def listed(text: str) -> list[str]:
    """The names in a list of authors, as a paper or a reference has it.

    >>> listed("Zoë Wren1,2, Coral Finch* (Bay Lab, Hull) and Rook, Ochre")
    ['Zoë Wren', 'Coral Finch', 'Rook, Ochre']
    >>> listed("Wren, Z., Finch, C., & Rook, O."), listed("Wren, Zoë, Finch, Coral")
    (['Wren, Z.', 'Finch, C.', 'Rook, O.'], ['Wren, Zoë', 'Finch, Coral'])
    """
    names = []
    for group in _BETWEEN.split(_bare(text)):
        parts = list(names_in(group))
        if len(parts) % 2 == 0 and all(" " not in family for family in parts[::2]):
            parts = [*map(", ".join, zip(parts[::2], parts[1::2], strict=True))]
        names += parts
    return names


def _bare(text: str) -> str:
    return _ASIDES.sub("", text).strip()


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


def _spellings(word: str) -> list[str]:
    longer = (f"{word[:k]}e{word[k:]}" for k, letter in enumerate(word, 1) if letter in "aou")
    return [word, re.sub("(?<=[aou])e", "", word), *longer]
