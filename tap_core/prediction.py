"""Do the scores of earlier papers foretell whom each person later cites, topic by topic?

A case is a person and a topic on which they later cite some of their candidates, but not all. A
predictor's area under the ROC curve is the chance that it puts a cited candidate above another,
averaged over the cases.
"""

from collections.abc import Collection
from typing import TypedDict

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from .bibliography import Bibliography, texts_of
from .errors import InputError
from .network import TopicTable
from .periods import History, Period, cited_by
from .progress import Progress
from .propagation.arcs import share_arcs
from .propagation.constants import METHODS
from .propagation.methods import solve
from .propagation.relevance import Importance, relevant
from .propagation.settings import Settings
from .topics.fitted import TopicModel
from .topics.model import DEFAULT_MODEL, fit
from .topics.text import corpus_of, encode
from .workers import default_count, threads

PREDICTORS = (*METHODS, "weight", "importance")

_ARC = ["topic", "follower", "influencer"]


class Measure(TypedDict):
    """`error`: the standard error of `auc` over the cases."""

    predictor: str
    auc: float
    error: float


class Prediction(TypedDict):
    graph: str
    until: int
    earlier_papers: int
    later_papers: int
    topics: int
    cases: int
    measures: list[Measure]


def evaluate_influence(
    bibliography: Bibliography,
    graph: str,
    until: int,
    settings: Settings | None = None,
    *,
    model: str = DEFAULT_MODEL,
    topics: int | None = None,
    stop_words: Collection[str] = (),
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Prediction:
    """Learn topics and influence from the papers up to `until`, and test them on the later ones.

    A citation is on the topics of the citing paper. Those between papers that share an author do
    not count.
    """
    settings, papers = settings or Settings(), bibliography.papers
    if graph == "citation":
        raise InputError("This needs a graph of people: a paper cites nothing after its year.")
    papers = papers.filter(pl.col("authors").list.len() > 0, pl.col("year").is_not_null())
    before, after = papers.filter(pl.col("year") <= until), papers.filter(pl.col("year") > until)
    if not len(papers):
        raise InputError("No paper has a year and an author, so there is no earlier and later.")
    if not len(before) or not len(after):
        first, last = papers.select(pl.min("year"), last=pl.max("year")).row(0)
        raise InputError(f"The papers are of {first} to {last}: {until} does not divide them.")
    if not after["references"].explode().is_in(papers["id"].implode()).any():
        raise InputError(f"No paper after {until} cites another, so there is nothing to predict.")

    known = pl.col("id").is_in(before["authors"].explode().implode())
    earlier = Bibliography(before, bibliography.people.filter(known))
    corpus = corpus_of(earlier, stop_words)
    fitted = fit(corpus, model, topics, seed=seed, workers=workers, progress=progress)
    table = TopicTable(earlier.people["id"], [""] * fitted.topics, fitted.person_topics)
    period = History(earlier, graph, table, None, settings).during(-(2**31), until)

    cited = _later_citations(Bibliography(papers, bibliography.people), until, fitted, period)
    areas = areas_under_curve(_predictions(period, workers), cited)
    if not len(areas):
        raise InputError(
            f"Nobody cites some but not all of their candidates after {until}, "
            "so there is nothing to predict."
        )
    return Prediction(
        graph=graph,
        until=until,
        earlier_papers=len(before),
        later_papers=len(after),
        topics=fitted.topics,
        cases=len(areas),
        measures=[
            Measure(
                predictor=name,
                auc=round(float(areas[name].to_numpy().mean()), 4),
                error=round(float(areas[name].to_numpy().std() / np.sqrt(len(areas))), 4),
            )
            for name in PREDICTORS
        ],
    )


def areas_under_curve(predictions: pl.DataFrame, cited: pl.DataFrame) -> pl.DataFrame:
    """A row for each case and a column for each predictor. A tie counts for a half."""
    arcs = predictions.join(cited.unique().with_columns(cited=True), _ARC, "left")
    hits = pl.col("cited").count().cast(pl.Float64)
    # Rounded, or the noise of single precision would decide ties.
    rank = pl.exclude(*_ARC, "cited").cast(pl.Float64).round_sig_figs(6).rank()
    wins = rank.filter("cited").sum() - hits * (hits + 1) / 2
    cases = arcs.filter(hits.is_between(1, pl.len() - 1).over("topic", "follower"))
    areas = cases.group_by("topic", "follower").agg(wins / (hits * (pl.len() - hits)))
    return areas.sort("topic", "follower")


def _predictions(period: Period, workers: int | None) -> pl.DataFrame:
    """Each predictor's value for each arc of each topic."""
    arcs, columns = share_arcs(period.arcs), []
    with threads(workers or default_count()) as pool:
        for method in METHODS:
            solved = pl.concat(
                pl.DataFrame(
                    {"follower": each.follower, "influencer": each.influencer, method: each.mu}
                ).with_columns(topic=each.topic)
                for each in solve(
                    method, pool, arcs, period.topics, Importance.of(period.importance)
                )
            )
            columns.append(solved.cast(dict.fromkeys(_ARC, pl.Int64)).sort(_ARC))
    table = columns[0].with_columns(each[m] for each, m in zip(columns, METHODS, strict=True))
    topic, follower, influencer = (table[name].to_numpy() for name in _ARC)
    return table.with_columns(
        weight=_values(period.links, follower, influencer),
        importance=_values(period.importance, influencer, topic),
    )


def _values(
    matrix: "csr_array[np.float64]", rows: NDArray[np.int64], columns: NDArray[np.int64]
) -> NDArray[np.float64]:
    return np.asarray(matrix[rows, columns]) if len(rows) else np.zeros(0)


def _later_citations(
    whole: Bibliography, until: int, fitted: TopicModel, period: Period
) -> pl.DataFrame:
    """Who cites whom on which topic, as rows of the period's nodes."""
    later = (whole.papers["year"] > until).arg_true().to_numpy()
    words = encode(texts_of(whole.papers[later]), fitted.vocabulary)
    shares = csr_array(fitted.text_topics(words))
    known = whole.people["id"].is_in(period.nodes["id"].implode()).to_numpy()
    row = np.where(known, np.cumsum(known) - 1, -1)
    parts = []
    for on_topic in relevant(shares):
        citing = np.isin(np.arange(len(whole.papers)), later[on_topic.nodes])
        links = Bibliography(cited_by(whole.papers, citing), whole.people).author_citations()
        part = pl.DataFrame({"follower": row[links.follower], "influencer": row[links.influencer]})
        parts.append(part.with_columns(topic=on_topic.topic).cast(pl.Int64))
    return pl.concat(parts)
