"""People who may be one person. Only the user can say, with an alias file."""

import numpy as np
import polars as pl
from scipy import sparse

from .catalogue import Resolved

_MOST_ALIKE = 12  # Among more candidates than this, a name says nothing.

_NUMBER = r" 0\d{3}$"


def likely_duplicates(resolved: Resolved) -> pl.DataFrame:
    """Pairs of an `alias` and a `person`, with their names, papers, shared co-authors and the
    `reason`. The likeliest come first."""
    papers = resolved.bibliography
    people = resolved.people.with_columns(papers.people["name"], papers=papers.paper_counts())
    pairs = _alike(people.with_row_index("row"))
    one, other = pairs["row"].to_numpy(), pairs["row_right"].to_numpy()
    edges = papers.edges("coauthor")
    shape = len(people), len(people)
    links = sparse.csr_array((edges.weight > 0, (edges.follower, edges.influencer)), shape)
    links = links + links.T
    wrote = papers.wrote.T.tocsr()
    pairs = pairs.with_columns(
        shared_coauthors=np.asarray(links[one].multiply(links[other]).sum(axis=1), np.int64),
        together=wrote[one].multiply(wrote[other]).sum(axis=1) > 0,
    )

    def side(role: str, row: str) -> list[pl.Expr]:
        names = {"id": role, "name": f"{role}_name", "papers": f"{role}_papers"}
        return [pl.lit(people[key]).gather(row).alias(name) for key, name in names.items()]

    # Sources do split a person, but it takes more than a name to doubt two identifiers.
    identified = pl.lit(people["identified"])
    doubted = ~(identified.gather("row") & identified.gather("row_right"))
    pairs = pairs.filter(~pl.col("together"), doubted | (pl.col("shared_coauthors") > 0))
    pairs = pairs.select(
        *side("alias", "row"), *side("person", "row_right"), "shared_coauthors", "reason"
    )
    settled = resolved.catalogue.aliases
    for sides in (["alias", "person"], ["person", "alias"]):
        pairs = pairs.join(settled, left_on=["alias", "person"], right_on=sides, how="anti")
    size = pl.col("alias_papers") + pl.col("person_papers")
    return pairs.sort(-pl.col("shared_coauthors"), -size, "alias", "person")


def _alike(people: pl.DataFrame) -> pl.DataFrame:
    """`row` is the one with the poorer name. Names are compared only within small blocks."""
    words = pl.col("words").str.replace(_NUMBER, "")
    people = people.drop_nulls("words").select(
        "row",
        "family",
        "identified",
        "papers",
        words,
        numbered=pl.col("words").str.contains(_NUMBER),
        ending=pl.col("key").str.extract(r"^\S* \S+ (.+)"),  # "Jr." or a number
        first=words.str.extract(r"^(\S+) "),
        middle=words.str.replace_all(r"^\S+ ?| ?\S+$", "").str.replace_all(r"\B\S| ", ""),
    )
    words, first, family = pl.col("words"), pl.col("first"), pl.col("family")
    middle, other_middle = pl.col("middle"), pl.col("middle_right")
    middles_agree = middle.str.starts_with(other_middle) | other_middle.str.starts_with(middle)
    is_initial = first.str.len_chars() == 1
    people = people.with_columns(
        rank=pl.struct(
            ~is_initial, "identified", "numbered", "papers", words.str.len_chars(), "row"
        ).rank("ordinal")
    )
    sounds = words.str.replace_many([" ", "ae", "oe", "ue", "ss"], ["", "a", "o", "u", "s"])
    turned = pl.when(first.str.len_chars() > 1).then(
        words.str.split(" ").list.sort().list.join(" ")
    )
    initial = first.str.head(1) + " " + family
    rules = {
        "the same name": (words, pl.lit(True)),
        "another spelling": (sounds, pl.lit(True)),
        "a middle name": (first + " " + family, middles_agree),
        "initials": (
            pl.when(is_initial.any().over(initial)).then(initial),
            is_initial & middles_agree,
        ),
        "another order": (turned, pl.lit(True)),
    }
    found = []
    for reason, (key, test) in rules.items():
        blocks = people.with_columns(block=key).drop_nulls("block")
        blocks = blocks.filter(pl.len().over("block").is_between(2, _MOST_ALIKE))
        pairs = blocks.join(blocks, "block").filter(
            pl.col("rank") < pl.col("rank_right"),
            (pl.col("ending") == pl.col("ending_right")).fill_null(True),
            test,
        )
        found.append(pairs.select("row", "row_right", reason=pl.lit(reason)))
    return pl.concat(found).unique(["row", "row_right"], keep="first")
