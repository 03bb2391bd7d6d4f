"""The papers and topics behind a published run, in memory."""

from dataclasses import replace

import polars as pl
from scipy import sparse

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
    """Each of these three tables has no rows if the run's model says nothing of such nodes."""
    return _table(view, "Paper")


@per_run
def person_topics(view: View) -> TopicTable:
    return _table(view, "Person")


@per_run
def node_topics(view: View) -> TopicTable:
    """Of the network's own nodes: importance if it was supplied, else shares."""
    return _table(view, view.network.kind)


def _as_analysed(view: View, stored: Bibliography) -> Bibliography:
    """Even if what `keep` set aside is lost, learned topics tell which papers the run saw."""
    if not len(analysed := paper_topics(view).ids):
        return stored
    kept = stored.papers.filter(pl.col("id").is_in(analysed.implode()))
    authors = kept["authors"].explode().implode()
    return replace(stored, papers=kept, people=stored.people.filter(pl.col("id").is_in(authors)))


def _table(view: View, kind: layout.Kind) -> TopicTable:
    model = models.read(view.store, view.model)
    if table := model and models.read_table(view.store, model, kind):
        return table
    labels = [each["label"] for each in view.topics]
    return TopicTable(pl.Series(dtype=pl.String), labels, sparse.csr_array((0, len(labels))))
