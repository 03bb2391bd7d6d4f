"""The papers and topics behind a published run, in memory."""

from dataclasses import replace

import polars as pl

from tap_core.bibliography import Bibliography
from tap_core.errors import InputError
from tap_core.network import TopicTable

from .. import run_cache
from ..run_cache import per_run
from ..store import Store, layout, models, papers
from ..store.networks import Network
from ..store.view import View


def has_papers(view: View) -> bool:
    return view.network.graph != layout.PLAIN


@per_run
def bibliography(view: View) -> Bibliography:
    """Without the papers that were imported after the run, and the people who came with them."""
    if not has_papers(view):
        raise InputError(f"This needs papers, and {view.network.name} has only nodes and links.")
    return _as_analysed(view, papers.read(view.store, view.network.dataset))


def keep(store: Store, network: Network, stored: Bibliography) -> None:
    """Set the papers aside for the network's published run, before an import changes them."""
    if network.published:
        view, name = View(store, network.name), run_cache.name_of(bibliography)
        run_cache.load(view, name, Bibliography, lambda: _as_analysed(view, stored))


@per_run
def paper_topics(view: View) -> TopicTable:
    table = topic_table(view, "Paper")
    return replace(table, rows=table.importance)


def topic_table(view: View, kind: layout.Kind) -> TopicTable:
    """Importance if it was supplied, else shares. It is read from Neo4j each time."""
    model = models.read(view.store, view.model)
    if table := model and models.read_table(view.store, model, kind):
        return table
    raise InputError(
        f"This needs topics, and {view.network.name} has none. Give it --topic-weights, "
        "--node-text or categories."
    )


def _as_analysed(view: View, stored: Bibliography) -> Bibliography:
    """Even if what `keep` set aside is lost, learned topics tell which papers the run saw."""
    kept = stored.papers.filter(pl.col("id").is_in(paper_topics(view).ids.implode()))
    authors = kept["authors"].explode().implode()
    return replace(stored, papers=kept, people=stored.people.filter(pl.col("id").is_in(authors)))
