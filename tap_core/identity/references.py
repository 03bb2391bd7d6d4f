"""What each reference cites: a paper of the bibliography, or a work outside it."""

from typing import NamedTuple

import polars as pl
from typing_extensions import TypedDict

from ..distinct import dictionary
from . import citations
from .groups import digests, sorted_pairs
from .keys import doi_as_id, doi_in, is_lasting

LEAST_CITERS = 2
"""An outside work that this many papers cite becomes a stub paper."""

_PROSE = r"\S \S+ \S"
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
    given = records.select("paper", "file", text="references").explode("text").drop_nulls()
    if given.is_empty():
        return _NONE
    ids = records.select("file", text="id", cited="paper").drop_nulls()
    ids = ids.with_columns(contested=(pl.col("cited").min() != pl.col("cited").max()).over("text"))
    distinct, number = dictionary(given["text"])
    texts = _looked_up(distinct, ids, papers)
    given = given.hstack(texts["entry", "cited", "way", "target", "is_work"][number])
    if ids["contested"].any():
        given = _within_files(given, ids)

    # Two records of a paper may give one reference in two ways.
    inside = given.filter(pl.col("cited") != pl.col("paper"))
    inside = sorted_pairs(inside["paper"], inside["cited"] * 4 + inside["way"].cast(pl.UInt32))
    paper, cited = pl.col("paper"), pl.col("cited")
    inside = inside.with_columns(cited // 4, way=cited % 4)
    inside = inside.filter(paper.ne_missing(paper.shift()) | (cited != cited.shift()))
    id, doi, title, page = (int((inside["way"] == way).sum()) for way in range(4))
    outside = given.filter(pl.col("cited").is_null())["paper", "entry", "target", "is_work"]
    return References(
        inside.drop("way"),
        *_stubs(outside.filter("is_work"), texts),
        total=len(inside) + outside.n_unique(["paper", "target"]),
        matches=Matches(id=id, doi=doi, title=title, page=page),
    )


def _looked_up(distinct: pl.Series, ids: pl.DataFrame, papers: pl.DataFrame) -> pl.DataFrame:
    """An `entry` for each `text`: the paper that is `cited` and the `way` it was found, or else a
    `target` number, which the texts of one `work` share."""
    known = ids.filter(~pl.col("contested")).unique("text").select("text", "cited", way=0)
    texts = distinct.to_frame()
    others = _by_text(texts.join(known, "text", "anti")["text"], papers).rename({"paper": "cited"})
    texts = texts.join(pl.concat([known, others], how="diagonal"), "text", maintain_order="left")
    return texts.with_row_index("entry").with_columns(
        target=pl.col("entry").first().over(pl.coalesce("work", "text")),
        is_work=pl.col("work").is_not_null(),
    )


def _within_files(given: pl.DataFrame, ids: pl.DataFrame) -> pl.DataFrame:
    """An id that several papers have means the one in the reference's own file. A file that
    numbers most of its papers as another does means no other file's papers by its numbers."""
    local = ids.group_by("file").agg(pl.col("contested").mean() >= 0.5).filter("contested")["file"]
    own = ids.unique().filter(pl.len().over("file", "text") == 1)
    given = given.join(own.select("file", "text", own="cited"), ["file", "text"], "left")
    text = pl.col("text")
    is_number = ~is_lasting(text) & doi_in(text).is_null() & ~text.str.contains(_PROSE)
    is_lost = pl.col("file").is_in(local.implode()) & is_number
    return given.with_columns(
        cited=pl.coalesce("own", pl.when(~is_lost).then("cited")),
        way=pl.when(pl.col("own").is_null()).then("way").otherwise(0),
        is_work=pl.col("is_work") & ~is_lost & ~text.is_in(ids["text"].implode()),
    )


def _by_text(distinct: pl.Series, papers: pl.DataFrame) -> pl.DataFrame:
    """For each `text`: the `paper` and the `way` it was found, or else a key for the `work`."""
    text = pl.col("text")
    is_prose = text.str.contains(_PROSE)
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


def _stubs(outside: pl.DataFrame, texts: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each under its commonest wording."""
    links = outside["paper", "target"].unique().filter(pl.len().over("target") >= LEAST_CITERS)
    wordings = outside["entry"].value_counts().join(texts, "entry").join(links, "target", "semi")
    has_title, alone = pl.col("title").is_not_null(), wordings["target"].is_unique()
    several = wordings.filter(~alone).sort(has_title, "count", "text", descending=True)
    stubs = pl.concat([wordings.filter(alone), several.unique("target", keep="first")])
    is_known = (~has_title | pl.col("doi").is_not_null()) & (
        pl.col("work").str.len_bytes() <= _LONGEST_ID
    )
    unknown = stubs.filter(~is_known)
    known = stubs.filter(is_known).with_columns(id="work")
    stubs = pl.concat([known, unknown.with_columns(id="work-" + digests(unknown["work"]))])
    stubs = stubs.with_row_index("stub")
    links = links.join(stubs["target", "stub"], "target")["paper", "stub"]
    return links, stubs["id", "title", "year", "doi"]
