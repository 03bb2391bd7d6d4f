"""A bibliography's co-author graph, in the order in which a plain script would meet it."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from tap_core.readers import read_papers


def coauthors(path: Path) -> tuple[pl.Series, "sparse.coo_array[np.float64]"]:
    """Ids and a symmetric matrix. Both go paper by paper, which keeps co-authors together."""
    bibliography = read_papers([path])[0]
    links, wrote = bibliography.coauthors(), bibliography.wrote.tocoo()
    half = pl.DataFrame({"i": links.follower, "j": links.influencer, "weight": links.weight})
    weights = pl.concat([half, half.select(i="j", j="i", weight="weight")])
    written = pl.DataFrame({"paper": wrote.row, "i": wrote.col.astype(np.int32)})
    pairs = written.join(written.rename({"i": "j"}), on="paper", maintain_order="left_right")
    arcs = pairs.select("i", "j").unique(maintain_order=True)
    i, j, weight = map(np.asarray, arcs.join(weights, on=["i", "j"], maintain_order="left"))
    people = written["i"].unique(maintain_order=True)
    place = np.argsort(people.to_numpy())
    return links.ids[people], sparse.coo_array((weight, (place[i], place[j])), (len(people),) * 2)
