"""The ACL Anthology's co-author graph, from a JSON Lines file of papers with `author_ids`."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse


def coauthors(path: Path) -> tuple[pl.Series, "sparse.csr_array[np.float64]"]:
    """Return the authors' ids and their symmetric matrix. A paper counts 1 / (authors − 1)."""
    papers = pl.read_ndjson(path, schema={"author_ids": pl.List(pl.String)})
    written = papers.with_row_index("paper").explode("author_ids").drop_nulls()
    written = written.unique(maintain_order=True)
    ids = written["author_ids"].unique(maintain_order=True)
    author = written["author_ids"].replace_strict(ids, range(len(ids)))
    wrote = sparse.csr_array((np.ones(len(written)), (author, written["paper"])))
    matrix = (wrote / np.maximum(wrote.sum(axis=0) - 1, 1)) @ wrote.T
    matrix = sparse.csr_array(matrix - sparse.diags_array(matrix.diagonal()))
    matrix.eliminate_zeros()
    matrix.sort_indices()
    return ids, matrix
