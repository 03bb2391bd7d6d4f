"""The ACL Anthology's co-author graph, from a JSON Lines file of papers with `author_ids`."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse


def coauthors(path: Path) -> tuple[pl.Series, "sparse.coo_array[np.float64]"]:
    """Return ids and a symmetric matrix, both in the file's order. A paper counts 1 / (n − 1)."""
    papers = pl.read_ndjson(path, schema={"author_ids": pl.List(pl.String)})
    written = papers.with_row_index("paper").explode("author_ids").drop_nulls()
    written = written.unique(maintain_order=True)
    ids = written["author_ids"].unique(maintain_order=True)
    written = written.select("paper", i=pl.col("author_ids").replace_strict(ids, range(len(ids))))
    pairs = written.with_columns(weight=1 / (pl.len().over("paper") - 1)).join(
        written.rename({"i": "j"}), on="paper", maintain_order="left_right"
    )
    arcs = pairs.filter(pl.col("i") != pl.col("j")).group_by("i", "j", maintain_order=True)
    i, j, weight = (column.to_numpy() for column in arcs.agg(pl.col("weight").sum()))
    return ids, sparse.coo_array((weight, (i, j)), (len(ids), len(ids)))
