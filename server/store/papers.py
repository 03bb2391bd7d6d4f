"""A stored bibliography, read back."""

import polars as pl

from tap_core.bibliography import PAPERS, PEOPLE, Bibliography

from . import graph
from .connection import Store
from .layout import label


def read(store: Store, dataset: str) -> Bibliography:
    papers = graph.read_nodes(store, label(dataset, "Paper"), PAPERS).drop("handle").sort("id")
    people = graph.read_nodes(store, label(dataset, "Person"), PEOPLE).drop("handle").sort("id")
    return Bibliography(papers.with_columns(pl.col(pl.List(pl.String)).fill_null([])), people)
