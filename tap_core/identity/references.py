"""What each reference cites: a paper of the bibliography, or a work outside it."""

from typing import NamedTuple, TypedDict

import polars as pl

from . import citations
from .groups import digests
from .keys import doi_as_id, doi_in, is_lasting

LEAST_CITERS = 2
"""An outside work that this many papers cite becomes a stub paper."""

_LONGEST_ID = 500


class Matches(TypedDict):
    """How many references were matched to a paper, in each way."""

    id: int
    doi: int
    title: int
    page: int


class References(NamedTuple):
    inside: pl.DataFrame
    """Each `paper` with one that it has `cited`."""
    outside: pl.DataFrame
    """Each `paper` with the `stub` that it cites."""
    stubs: pl.DataFrame
    """By number: the `id` that each should have, and its `title`, `year` and `doi`."""
    total: int
    matches: Matches


_NONE = References(
    pl.DataFrame(schema={"paper": pl.UInt32, "cited": pl.UInt32}),
    pl.DataFrame(schema={"paper": pl.UInt32, "stub": pl.UInt32}),
    pl.DataFrame(schema={"id": pl.String}),
    0,
    Matches(id=0, doi=0, title=0, page=0),
)


def match(records: pl.DataFrame, papers: pl.DataFrame) -> References:
    """Both tables have a `paper` number. `papers` has the first author's `family` name."""
    given = pl.concat(
        records.select("paper", "file", text=field).explode("text").drop_nulls()
        for field in ("references", "citations")
    )
    if given.is_empty():
        return _NONE
    given = _by_id(given, records).unique(["paper", "text", "cited"])
    texts = _by_text(given.filter(pl.col("cited").is_null())["text"].unique(), papers)
    given = given.join(texts.rename({"paper": "found"}), "text", "left").with_columns(
        cited=pl.coalesce("cited", "found"),
        way=pl.when(pl.col("cited").is_not_null()).then(0).otherwise("way"),
    )
    # Two records of a paper may give one reference in two ways.
    inside = given.filter(pl.col("cited") != pl.col("paper"))
    inside = inside.group_by("paper", "cited").agg(pl.col("way").min())
    outside = given.filter(pl.col("cited").is_null())
    total = len(inside) + outside.select("paper", pl.coalesce("work", "text")).n_unique()
    is_row_number = pl.col("local") & (pl.col("work") == pl.col("text"))
    id, doi, title, page = (int((inside["way"] == way).sum()) for way in range(4))
    matches = Matches(id=id, doi=doi, title=title, page=page)
    stubs = _stubs(outside.filter(pl.col("work").is_not_null(), ~is_row_number))
    return References(inside.drop("way"), *stubs, total, matches)


def _by_id(given: pl.DataFrame, records: pl.DataFrame) -> pl.DataFrame:
    """Add the `cited` paper, and whether the reference is `local`: good only in its own file."""
    ids = records.select("file", text="id", cited="paper").drop_nulls()
    ids = ids.with_columns(contested=pl.col("cited").n_unique().over("text") > 1)
    # A file that numbers its papers as another does cannot mean the other's by its numbers.
    files = ids.group_by("file").agg(local=pl.col("contested").mean() >= 0.5)
    anywhere = ids.filter(~pl.col("contested")).unique("text")["text", "cited"]
    own = (
        ids.unique().filter(pl.len().over("file", "text") == 1).select("file", "text", own="cited")
    )
    given = given.join(anywhere, "text", "left").join(own, ["file", "text"], "left")
    local = pl.col("local").fill_null(False) & ~is_lasting(pl.col("text"))
    return given.join(files, "file", "left").select(
        "paper", "text", local, cited=pl.coalesce("own", pl.when(~local).then("cited"))
    )


def _by_text(distinct: pl.Series, papers: pl.DataFrame) -> pl.DataFrame:
    """For each `text`: the `paper` and the `way` it was found, or else a key for the `work`."""
    text = pl.col("text")
    is_prose = text.str.contains(r"\S \S+ \S")
    texts = distinct.to_frame().with_columns(
        doi=pl.when(is_prose).then(doi_in(text)).otherwise(doi_as_id(text))
    )
    works = texts.filter(~is_prose).with_columns(
        work=pl.when(text.str.len_bytes() <= _LONGEST_ID, text.str.contains(r"\d|\w{3}")).then(
            text
        ),
        title=pl.lit(None, pl.String),
        year=pl.lit(None, pl.Int32),
    )
    found = []
    if len(prose := texts.filter(is_prose)):
        prose = _with_works(citations.described(prose))
        found = [citations.by_title(prose, papers), citations.by_place(prose, papers)]
        works = pl.concat([works, prose.with_columns(title=text).select(works.columns)])
    found.insert(0, works.join(papers["doi", "paper"], "doi")["text", "paper"])
    ways = pl.concat(part.with_columns(way=way) for way, part in enumerate(found, 1))
    works = works.with_columns(work=pl.coalesce("doi", "work"))
    return works.join(ways.unique("text", keep="first"), "text", "left")


def _with_works(described: pl.DataFrame) -> pl.DataFrame:
    """One work is cited with its DOI and without, and with its journal's name in several forms."""
    place = pl.col("author").str.extract(r"(\S\S+)") + " " + pl.col("place")
    vague = pl.col("year").is_null() | pl.col("phrases").str.contains("notitlecaptured")
    whole = pl.when(~vague).then(pl.col("phrases").str.replace_all("|", "", literal=True))
    works = described.with_columns(work=pl.coalesce(place, whole))
    dois = works["work", "doi"].drop_nulls().unique().filter(pl.col("work").is_unique())
    return (
        works.join(dois, "work", "left")
        .with_columns(doi=pl.coalesce("doi", "doi_right"))
        .drop("doi_right")
    )


def _stubs(outside: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    outside = outside.filter(pl.col("paper").n_unique().over("work") >= LEAST_CITERS)
    wordings = outside.group_by("work", "title", "year", "doi").len()
    has_title = pl.col("title").is_not_null()
    stubs = wordings.sort(has_title, "len", "title", "doi", descending=True, nulls_last=True)
    stubs = stubs.unique("work", keep="first").sort("work").with_row_index("stub")
    is_known = ~has_title | (pl.col("doi").str.len_bytes() <= _LONGEST_ID)
    made_up = "work-" + digests(stubs["work"])
    stubs = stubs.with_columns(id=pl.when(is_known).then("work").otherwise(made_up))
    links = outside.join(stubs["work", "stub"], "work")["paper", "stub"].unique()
    return links, stubs["id", "title", "year", "doi"]
