"""A checked import on disk, so that one that was killed can be finished."""

import json
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from tap_core.network import EdgeList, TopicTable

from .intake import Intake

_MANIFEST = "import.json"


def save(intake: Intake, folder: Path) -> None:
    if edges := intake.edges:
        edges.ids.to_frame("id").write_parquet(folder / "nodes.parquet")
        np.savez(
            folder / "links.npz",
            follower=edges.follower,
            influencer=edges.influencer,
            weight=edges.weight,
        )
    if topics := intake.topics:
        rows = topics.ids.to_frame("id").with_columns(name=pl.lit(topics.names, pl.String))
        rows.write_parquet(folder / "topic-nodes.parquet")
        sparse.save_npz(folder / "importance.npz", topics.importance, compressed=False)
    manifest = {
        "directed": edges.directed if edges else None,
        "labels": topics.labels if topics else None,
        "replace": intake.replace,
        "generated": intake.generated,
    }
    (folder / _MANIFEST).write_text(json.dumps(manifest))


def load(folder: Path) -> Intake | None:
    """None if nothing is staged there."""
    if not (folder / _MANIFEST).exists():
        return None
    manifest = json.loads((folder / _MANIFEST).read_text())
    edges = topics = None
    if manifest["directed"] is not None:
        with np.load(folder / "links.npz") as links:
            ids = pl.read_parquet(folder / "nodes.parquet", glob=False)["id"]
            edges = EdgeList(ids, **links, directed=manifest["directed"])
    if manifest["labels"] is not None:
        rows = pl.read_parquet(folder / "topic-nodes.parquet", glob=False)
        importance = sparse.csr_array(sparse.load_npz(folder / "importance.npz"))
        topics = TopicTable(rows["id"], manifest["labels"], importance, rows["name"])
    return Intake(edges, topics, manifest["replace"], manifest["generated"])
