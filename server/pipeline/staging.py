"""A checked import on disk, so that one that was killed can be finished."""

import json
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import polars as pl

from tap_core.bibliography import Bibliography
from tap_core.identity.catalogue import PARTS, Catalogue
from tap_core.network import EdgeList, TopicTable
from tap_core.packed_rows import PackedRows

from .incoming import Intake

_MANIFEST = "import.json"


def save(intake: Intake, graph: str, folder: Path) -> None:
    tables = {"attributes": intake.attributes}
    if edges := intake.edges:
        tables["nodes"] = edges.ids.to_frame("id")
        np.savez(
            folder / "links.npz",
            follower=edges.follower,
            influencer=edges.influencer,
            weight=edges.weight,
        )
    if topics := intake.topics:
        tables["rows"] = topics.ids.to_frame("id").with_columns(
            name=pl.lit(topics.names, pl.String)
        )
        with ZipFile(folder / "importance.zip", "w") as packs:
            for index, data in enumerate(topics.packs()):
                packs.writestr(str(index), data)
    if intake.papers:
        tables |= {"papers": intake.papers.papers, "people": intake.papers.people}
    if intake.catalogue:
        tables |= vars(intake.catalogue)
    for name, table in tables.items():
        if table is not None:
            table.write_parquet(folder / f"{name}.parquet", compression="lz4")
    manifest = {
        "graph": graph,
        "directed": edges.directed if edges else None,
        "labels": topics.labels if topics else None,
        "replace": intake.replace,
        "generated": intake.generated,
    }
    (folder / _MANIFEST).write_text(json.dumps(manifest))


def load(folder: Path) -> tuple[Intake, str] | None:
    """The import and its graph, or None if nothing is staged there."""
    if not (folder / _MANIFEST).exists():
        return None
    manifest = json.loads((folder / _MANIFEST).read_text())
    tables = {path.stem: pl.read_parquet(path, glob=False) for path in folder.glob("*.parquet")}
    edges = topics = None
    if "nodes" in tables:
        with np.load(folder / "links.npz") as links:
            edges = EdgeList(tables["nodes"]["id"], **links, directed=manifest["directed"])
    if (rows := tables.get("rows")) is not None:
        with ZipFile(folder / "importance.zip") as packs:
            importance = PackedRows(map(packs.read, packs.namelist()), len(manifest["labels"]))
        topics = TopicTable(rows["id"], manifest["labels"], importance, rows["name"])
    intake = Intake(
        edges,
        topics,
        attributes=tables.get("attributes"),
        papers=Bibliography(tables["papers"], tables["people"]) if "papers" in tables else None,
        catalogue=Catalogue(*(tables[part] for part in PARTS)) if "records" in tables else None,
        replace=manifest["replace"],
        generated=manifest["generated"],
    )
    return intake, manifest["graph"]
