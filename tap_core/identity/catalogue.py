"""Every record that was imported, and the bibliography that follows from them all.

An import adds its records and works everything out again, so one rule serves within a file, between
files and between imports. Only the ids remember what came first.
"""

from dataclasses import dataclass, field, fields

import polars as pl

from ..bibliography import PAPERS, Bibliography
from . import merging, references
from .aliases import ALIASES, merges
from .duplicates import same_papers
from .groups import digests, lasting_ids, sorted_pairs
from .keys import title_key
from .mentions import distinct_mentions, read_mentions
from .people import MARKS, best_spellings, identify
from .references import Matches
from .spellings import with_spellings

_LATEST = 2**31
_TEXTS = pl.List(pl.String)
CONTENT = pl.Schema(
    {
        **dict.fromkeys(
            ("id", "doi", "title", "abstract", "venue", "volume", "pages"), pl.String()
        ),
        "year": pl.Int32(),
        **dict.fromkeys(("tags", "names", "author_ids", "orcids", "references"), _TEXTS),
    }
)
"""A tidied record. `author_ids` and `orcids` are null or as long as `names`; no other list is."""
ENTRIES = pl.Schema({**CONTENT, "file": pl.UInt64(), "batch": pl.UInt32(), "paper_id": pl.String()})
"""With a digest of its `file`, the number of its import, and the id that its paper has."""


@dataclass(frozen=True)
class Catalogue:
    records: pl.DataFrame = field(default_factory=ENTRIES.to_frame)
    marks: pl.DataFrame = field(default_factory=MARKS.to_frame)
    aliases: pl.DataFrame = field(default_factory=ALIASES.to_frame)

    def papers(self) -> int:
        return self.records["paper_id"].n_unique()


PARTS = [part.name for part in fields(Catalogue)]


@dataclass(frozen=True)
class Resolved:
    catalogue: Catalogue
    """To be kept for the next import."""
    bibliography: Bibliography
    people: pl.DataFrame
    """In the bibliography's order: each `id`, the `words`, `key` and `family` of the name, and
    whether they are `identified` by more than that."""
    mentions: int
    """Authors in the given records, apart from placeholders."""
    references: int
    matches: Matches
    aliased: int
    """How many people the aliases have merged into others."""
    unmatched_aliases: list[str]
    notes: list[str]


def resolve(given: Catalogue, stored: Catalogue | None = None) -> Resolved:
    """The result does not depend on the order of the records."""
    stored = stored or Catalogue()
    records = _distinct(stored.records, given.records)
    mentions, spellings = read_mentions(records)
    counted = int(records["copies"].gather(mentions["row"]).sum())
    paper = same_papers(records, mentions, spellings).rank("dense") - 1
    records = records.with_row_index("row").with_columns(paper)
    several = merging.ranked(records)
    papers = merging.merged_papers(records, several)
    mentions = mentions.with_columns(paper=pl.lit(paper).gather("row"))
    mentions, twins = merging.merged_mentions(mentions, spellings, several)

    distinct, places = distinct_mentions(mentions, twins)
    found = identify(with_spellings(distinct, spellings), twins, stored.marks)
    merged = merges(found, stored.aliases, given.aliases)
    distinct = found.mentions
    if len(merged.into):
        person = pl.col("person").replace(*merged.into["person", "id"])
        distinct = distinct.with_columns(person, is_alias=person != pl.col("person"))
    people = _people(distinct, merged.into)
    authors = _authors(mentions["paper"], distinct, places)
    papers = papers.join(authors, "paper", "left", maintain_order="left")

    cited = references.match(records, papers)
    claims = records.drop_nulls("paper_id").group_by(group="paper", id="paper_id").len()
    claims = claims.sort("len", "id", "group", descending=[True, False, False])
    ids = lasting_ids(pl.concat([_wanted_ids(papers), cited.stubs["id"]]), claims)
    records = records.with_columns(paper_id=pl.lit(ids).gather("paper"))
    return Resolved(
        Catalogue(records.select(ENTRIES.names()), found.marks, merged.aliases),
        Bibliography(_with_stubs(papers, cited, ids), people["id", "name"]),
        people.drop("name"),
        counted,
        cited.total,
        cited.matches,
        aliased=int((merged.into["person"] != merged.into["id"]).sum()),
        unmatched_aliases=merged.unmatched,
        notes=_notes(papers, len(mentions)),
    )


def as_entries(records: pl.DataFrame) -> pl.DataFrame:
    """Tidied records, each with the number of its `file`, as `ENTRIES`."""
    digest = (pl.struct("id", "title").hash() // 2**32).sum().over("file")
    records = records.with_columns(file=digest, batch=0, paper_id=None)
    return records.select(ENTRIES.names()).cast(ENTRIES)


def _distinct(stored: pl.DataFrame, given: pl.DataFrame) -> pl.DataFrame:
    """In an order that follows from their content. A record that comes again counts as later."""
    later = given.with_columns(batch=pl.lit(_LATEST, pl.UInt32), paper_id=pl.lit(None, pl.String))
    records = pl.concat([stored, later])
    records = records.with_columns(digest=records.select(CONTENT.names()).hash_rows())
    records = records.sort("digest", "batch", "file", descending=[False, True, True])
    if len(stored):
        records = records.with_columns(pl.col("paper_id").max().over("digest"))
    records = records.with_columns(copies=(pl.col("batch") == _LATEST).sum().over("digest"))
    records = records.filter(pl.col("digest").is_first_distinct()).drop("digest")
    return records.with_columns(pl.col("batch").rank("dense"))


def _notes(papers: pl.DataFrame, mentions: int) -> list[str]:
    notes = []
    if twice := mentions - papers["authors"].list.len().sum():
        notes.append(f"An author who is listed twice on a paper counts once ({twice:,} in all).")
    ids = papers["id"].drop_nulls()
    if len(shared := ids.filter(ids.is_duplicated()).unique().sort()):
        notes.append(
            f"Different papers have the same id, and are told apart as in {shared[0]}~2 "
            f"({len(shared):,} in all)."
        )
    return notes


def _people(mentions: pl.DataFrame, merged: pl.DataFrame) -> pl.DataFrame:
    id = pl.col("id")
    named = mentions
    if len(merged):  # An alias's name is shown only for a person who has none.
        has_name = (~pl.col("is_alias") & pl.col("shown").is_not_null()).any().over("person")
        named = mentions.filter(~(pl.col("is_alias") & has_name))
    people = best_spellings(named, "person").rename({"person": "id"}).sort("id")
    identified = id.is_in(mentions.filter("identified")["person"].implode())
    people = people.select(
        "id", "words", "key", "family", name=pl.coalesce("shown", id), identified=identified
    )
    return people.update(merged["id", "name"].unique("id"), on="id") if len(merged) else people


def _authors(papers: pl.Series, distinct: pl.DataFrame, places: pl.Series) -> pl.DataFrame:
    """Each paper's `authors`, and the `family` name of the first."""
    number = distinct.select(pl.col("mention").first().over("person")).to_series().gather(places)
    once = (papers.cast(pl.UInt64) * 2**32 + number).is_first_distinct()
    authors = distinct["person", "family"][places].with_columns(papers).filter(once)
    return authors.group_by("paper").agg(pl.col("family").first(), authors="person")


def _wanted_ids(papers: pl.DataFrame) -> pl.Series:
    """The source's id, else the DOI, else one made from what the paper says."""
    ids = papers.select(pl.coalesce("id", "doi")).to_series()
    content = pl.concat_str(
        title_key(pl.coalesce("title", "abstract")),
        "year",
        "family",
        separator=" ",
        ignore_nulls=True,
    )
    made_up = "paper-" + digests(papers.filter(ids.is_null()).select(content).to_series())
    return ids.scatter(ids.is_null().arg_true(), made_up)


def _with_stubs(papers: pl.DataFrame, cited: references.References, ids: pl.Series) -> pl.DataFrame:
    outside = cited.outside.select("paper", cited=pl.col("stub") + len(papers))
    links, order = pl.concat([cited.inside, outside]), ids.arg_sort()
    links = sorted_pairs(links["paper"], order.arg_sort().gather(links["cited"]))
    lists = links.select("paper", references=ids.gather(order).gather(links["id"]))
    lists = lists.group_by("paper").agg("references")
    papers = papers.join(lists, "paper", "left", maintain_order="left")
    both = [papers.with_columns(stub=False), cited.stubs.with_columns(stub=True)]
    whole = pl.concat(both, how="diagonal").with_columns(ids, pl.col(_TEXTS).fill_null([]))
    return whole.select(PAPERS.names()).sort("id")
