"""Topics from categories or tags, with no sampling (Tang et al., 2009, section 4.1.1)."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ..errors import InputError
from ..shares import shares_of

MOST_CATEGORIES = 100
NEIGHBOUR_WEIGHT = 0.5


def category_topics(
    tags: pl.Series, neighbours: "csr_array[np.float64] | None" = None, most: int | None = None
) -> tuple[list[str], "csr_array[np.float64]"]:
    """Labels, and nodes × topics shares, from each node's list of tags.

    A node's share of one of its categories is in proportion to 1 / the category's size: the rarer
    says more. Row v of `neighbours` (nodes × nodes) weighs v's neighbours, whose mean shares are
    added at half weight. A row sums to 1, or to 0 where there is nothing to go by.

    The `most` commonest categories are kept, and come in the order of their labels.
    """
    if most is not None and most < 1:
        raise InputError("There must be at least one topic.")
    listed = tags.cast(pl.List(pl.String)).to_frame("label").with_row_index("node").explode("label")
    label = pl.col("label").str.normalize("NFKC").str.replace_all(r"\s+", " ").str.strip_chars()
    listed = listed.with_columns(label, key=label.str.to_lowercase()).filter(pl.col("key") != "")
    if listed.is_empty():
        raise InputError("Nothing has a category, tag or keyword to make topics from.")
    topics = _commonest(listed.unique(["node", "key"], keep="first"), most)
    cells = listed.select("node", "key").unique().join(topics, on="key").sort("node", "topic")
    places = cells["node"].to_numpy(), cells["topic"].to_numpy()
    shares = shares_of(csr_array((1 / cells["size"].to_numpy(), places), (len(tags), len(topics))))
    if neighbours is not None:
        shares = shares_of(shares + NEIGHBOUR_WEIGHT * shares_of(neighbours @ shares))
    shares.sort_indices()
    return topics["label"].to_list(), shares


def _commonest(listed: pl.DataFrame, most: int | None) -> pl.DataFrame:
    topics = listed.group_by("key").agg(pl.col("label").mode().max(), size=pl.len())
    if most is None and len(topics) > MOST_CATEGORIES and (topics["size"] > 1).any():
        topics = topics.filter(pl.col("size") > 1)  # Free keywords: one used once links nobody.
    topics = topics.sort("size", "key", descending=[True, False]).head(most or MOST_CATEGORIES)
    number = pl.col("key").cast(pl.Int64, strict=False)
    return topics.sort(number, "key", nulls_last=True).with_row_index("topic")
