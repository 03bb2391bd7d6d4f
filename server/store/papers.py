"""A stored bibliography, read back."""

import polars as pl

from tap_core.bibliography import PAPERS, PEOPLE, Bibliography

from . import graph
from .connection import Store
from .layout import label

PAPER_NODES = pl.Schema({**PAPERS, "name": pl.String(), "retired": pl.Boolean()})
PERSON_NODES = pl.Schema(
    {**PEOPLE, "papers": pl.Int64(), "first_year": pl.Int32(), "retired": pl.Boolean()}
)
"""A `retired` node was merged away, and stays only for the results that were published on it."""


def read(store: Store, dataset: str) -> Bibliography:
    return of_nodes(*read_nodes(store, dataset))


def read_nodes(store: Store, dataset: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Papers and people, with their handles."""
    return (
        graph.read_nodes(store, label(dataset, "Paper"), PAPER_NODES),
        graph.read_nodes(store, label(dataset, "Person"), PERSON_NODES),
    )


def of_nodes(papers: pl.DataFrame, people: pl.DataFrame) -> Bibliography:
    in_use = pl.col("retired").is_null()
    papers = papers.filter(in_use).select(PAPERS.names()).sort("id")
    papers = papers.with_columns(
        pl.col(pl.List(pl.String)).fill_null([]), pl.col("stub").fill_null(False)
    )
    return Bibliography(papers, people.filter(in_use).select(PEOPLE.names()).sort("id"))
