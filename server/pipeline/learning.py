"""The topics for a run: the stored ones, or new ones from text or categories."""

from collections.abc import Callable
from dataclasses import asdict, replace

import numpy as np
import polars as pl
from scipy import sparse

from tap_core.bibliography import Bibliography
from tap_core.errors import InputError
from tap_core.network import TopicTable
from tap_core.topics.categories import category_topics
from tap_core.topics.corpus import Corpus
from tap_core.topics.names import DEFAULT_MODEL

from ..store import Store, graph, layout, models, papers
from ..store.lease import Lease
from ..store.models import CATEGORIES, DEGREE, SUPPLIED, Model
from ..store.networks import find_dataset, get
from . import naming, node_properties
from .incoming import DOCUMENTS
from .options import Learning, Options
from .stages import Stages

Documents = Bibliography | pl.DataFrame
"""Papers, or the `id`, `text` and `tags` of a plain network's nodes."""
Tables = dict[layout.Kind, TopicTable]
Neighbours = Callable[[pl.Series], "sparse.csr_array[np.float64]"]

_NOTHING_TO_LEARN = "The network has no text or categories to find topics in."


def model_for(lease: Lease, options: Options, neighbours: Neighbours, stages: Stages) -> Model:
    """`neighbours(ids)` gives a plain network's links, both ways, in the order of `ids`."""
    dataset = lease.state()
    stored = models.read(lease.store, dataset.model)
    if stored and _still_serves(stored, dataset.changed, options.learning):
        if options.learning:
            stages.progress.notice("The topics stay those of your table; --model would replace it.")
        return stored
    settings = (options.learning or Learning()).after(Learning(**stored.settings if stored else {}))
    if stored and not options.learning and stored.kind != DEGREE:
        stages.progress.notice("The data has changed, so its topics are found again.")

    with stages("Reading documents"):
        documents = read_documents(lease.store, dataset.name)
    kind = _choose(documents, settings.model)
    if stored and (stored.kind == CATEGORIES) != (kind == CATEGORIES):  # The count does not carry.
        settings = replace(settings, topics=options.learning.topics if options.learning else None)
    tables: Tables = {}
    words: list[list[str]] = []
    fit = b""
    if kind == DEGREE:
        if settings.topics or (stored and stored.kind == SUPPLIED):
            raise InputError(_NOTHING_TO_LEARN)
        labels = ["all"]
    elif kind == CATEGORIES:
        labels, tables = _from_categories(documents, settings, neighbours)
    else:
        labels, words, tables, fit = _from_text(
            documents, replace(settings, model=kind), options.workers, stages
        )

    model = naming.new_model(lease, kind, labels, words, asdict(settings))
    if kind != DEGREE:
        source = "categories" if kind == CATEGORIES else f"text, by the model {kind}"
        replaced = " They replace your table." if stored and stored.kind == SUPPLIED else ""
        stages.progress.notice(f"Found {len(labels):,} topics from {source}.{replaced}")
    if lost := naming.lost_labels(stored, model):
        stages.progress.notice(f"No new topic is like those that you named: {'; '.join(lost)}.")
    with stages("Storing topics"):
        models.create(lease, model, tables, fit)
    return model


def check_learnable(documents: Documents, settings: Learning) -> None:
    """Raise what finding topics in these documents would raise, without the wait."""
    from tap_core.topics.plan import make_plan

    kind = _choose(documents, settings.model)
    if kind == CATEGORIES:
        category_topics(
            (documents.papers if isinstance(documents, Bibliography) else documents)["tags"]
        )
    elif kind != DEGREE:
        make_plan(corpus_from(documents, settings), kind, settings.topics or None)
    elif settings.topics:
        raise InputError(_NOTHING_TO_LEARN)


def read_documents(store: Store, name: str) -> Documents:
    if (dataset := find_dataset(store, name)) and dataset.bibliography:
        return papers.read(store, name)
    if dataset and dataset.attached:
        return node_properties.read(store, get(store, name)).documents
    nodes = graph.read_nodes(store, layout.label(name, "Node"), DOCUMENTS)
    return nodes.drop("handle").sort("id")


def _still_serves(stored: Model, changed: bool, asked: Learning | None) -> bool:
    if stored.kind == SUPPLIED:  # A seed alone is no reason to set the user's own table aside.
        return not (asked and (asked.model or asked.topics))
    return not asked and not changed


def _choose(documents: Documents, asked: str | None) -> str:
    if isinstance(documents, Bibliography):
        return asked or (DEFAULT_MODEL if len(documents.people) else "lda")
    has_text = documents["text"].count() > 0
    if asked == CATEGORIES or (asked == "lda" and has_text):
        return asked
    if asked:
        needs = "text: import it with --node-text" if asked == "lda" else "papers with authors"
        raise InputError(f"The model {asked} needs {needs}.")
    return "lda" if has_text else CATEGORIES if documents["tags"].count() else DEGREE


def _from_categories(
    documents: Documents, settings: Learning, neighbours: Neighbours
) -> tuple[list[str], Tables]:
    if not isinstance(documents, Bibliography):
        near = neighbours(documents["id"]) if settings.blend is not False else None
        labels, shares = category_topics(documents["tags"], near, settings.topics or None)
        return labels, {"Node": TopicTable(documents["id"], labels, shares)}
    own = documents.without_stubs
    near = own.cites + own.cites.T if settings.blend is not False else None
    labels, shares = category_topics(own.papers["tags"], near, settings.topics or None)
    of_people = sparse.csr_array(own.wrote.T @ shares)
    return labels, _of_papers(documents, labels, shares, of_people)


def _of_papers(
    documents: Bibliography,
    labels: list[str],
    of_papers: "sparse.csr_array[np.float64]",
    of_people: "sparse.csr_array[np.float64]",
) -> Tables:
    return {
        "Paper": TopicTable(documents.papers["id"], labels, documents.with_stub_topics(of_papers)),
        "Person": TopicTable(documents.people["id"], labels, of_people),
    }


def _from_text(
    documents: Documents, settings: Learning, workers: int | None, stages: Stages
) -> tuple[list[str], list[list[str]], Tables, bytes]:
    from tap_core.topics.labels import describe  # Slow imports, which most reruns never need.
    from tap_core.topics.model import fit

    with stages("Preparing text"):
        corpus = corpus_from(documents, settings)
    with stages.timed("Learning topics"):
        fitted = fit(
            corpus,
            settings.model or DEFAULT_MODEL,
            settings.topics or None,
            seed=settings.seed or 0,
            workers=workers,
            progress=stages.progress,
        )
    labels, words = describe(fitted.word_probabilities(), fitted.vocabulary)
    if isinstance(documents, Bibliography):
        tables = _of_papers(documents, labels, fitted.paper_topics, fitted.person_topics)
    else:
        tables = {"Node": TopicTable(documents["id"], labels, fitted.paper_topics)}
    return labels, words, tables, fitted.to_bytes()


def corpus_from(documents: Documents, settings: Learning) -> Corpus:
    from tap_core.topics.text import corpus_of, corpus_of_texts

    if isinstance(documents, Bibliography):
        return corpus_of(documents, settings.stop_words or ())
    return corpus_of_texts(documents["text"], settings.stop_words or ())
