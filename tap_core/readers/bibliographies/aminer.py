"""The text files of AMiner's citation data sets. Its JSON is read as any other JSON is."""

import re

import polars as pl

from ..reports import Remarks
from .rows import Record, gather
from .tagged import Fields, by_tag, first_of, read_tagged

_TAG = re.compile(r"\n#(index|year|conf|citation|arnetid|[*@tco%!])")
_ONCE = ("*", "@", "index")
_COMMA = re.compile(r",(?! ?(?:Jr|Sr|II|III|IV)\b)")


def read_aminer(remarks: Remarks) -> pl.DataFrame:
    return gather(_record(*each) for each in read_tagged(remarks, _TAG, _ONCE))


def _record(line: int, fields: Fields) -> Record:
    values = by_tag(fields)
    authors = first_of(values, "@")
    names = authors.split(";") if ";" in authors else _COMMA.split(authors)
    return Record(
        line=line,
        id=first_of(values, "index"),
        title=first_of(values, "*"),
        abstract=first_of(values, "!"),
        venue=first_of(values, "c", "conf"),
        year=first_of(values, "t", "year").removeprefix("-1"),
        names=[*filter(None, map(str.strip, names))],
        references=" ".join(values.get("%", ())).replace(";", " ").split(),
    )
