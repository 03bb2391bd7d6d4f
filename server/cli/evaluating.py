"""Commands that measure how good the answers are."""

import re
from pathlib import Path
from typing import Any

import click

from tap_core.errors import InputError
from tap_core.topics.names import MODELS

from . import options
from .bars import Bars
from .options import emit
from .reading import read, read_list, search, store


def _listed(kind: "click.ParamType[Any]") -> Any:
    def convert(context: click.Context, option: click.Parameter, text: str | None) -> list[Any]:
        return [kind.convert(item, option, context) for item in re.findall(r"[^,\s]+", text or "")]

    return convert


@click.group()
def evaluate() -> None:
    """Measure the methods on your own data."""


@evaluate.command()
@click.argument("files", nargs=-1, type=options.FILE)
@options.network
@click.option(
    "--models",
    "--model",
    callback=_listed(click.Choice(MODELS, False)),
    metavar="NAME,...",
    help=f"By default, all that suit the data: {', '.join(MODELS)}.",
)
@click.option(
    "--topics", default="10,20,50", callback=_listed(options.COUNT), metavar="N,...", help="Counts."
)
@click.option(
    "--plot", type=options.FILE, default="topic-models.svg", help="The plot: .svg, .png or .pdf."
)
@options.seed
@options.stop_words
@options.workers
@options.as_json
def topics(
    files: tuple[Path, ...],
    network: str | None,
    models: list[str],
    topics: list[int],
    plot: Path,
    seed: int | None,
    stop_words: list[str] | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Compare topic models on held-out papers, from FILES or from a stored network."""
    from tap_core.readers import read_papers
    from tap_core.topics import evaluation
    from tap_core.topics import plot as plotting

    from ..pipeline import learning
    from ..pipeline.options import Learning
    from ..store import networks
    from .reports import measures

    if plot.suffix.lower() not in plotting.FORMATS or not plot.parent.is_dir() or not topics:
        raise click.UsageError(
            "Give --topics, and a --plot of a known kind in a folder that exists."
        )
    documents: learning.Documents
    if files:
        documents = read_papers(files)[0]
    else:
        documents = learning.read_documents(store(), networks.get(store(), network).dataset)
    with Bars() as bars:
        corpus = learning.corpus_from(documents, Learning(stop_words=stop_words))
        if not len(corpus.words.items):
            raise InputError("There are no usable words, so there are no topics to compare.")
        names = models or (MODELS if corpus.people else ["lda"])
        rows = evaluation.evaluate(
            corpus, names, topics, seed=seed or 0, workers=workers, progress=bars
        )
        plotting.plot(rows, plot)
    emit({"measures": rows, "plot": str(plot)}, as_json, measures.topics)


@evaluate.command()
@click.option(
    "--until", type=click.IntRange(0, 9999), required=True, metavar="YEAR", help="The cut."
)
@options.network
@options.seed
@options.workers
@options.as_json
def influence(
    until: int, network: str | None, seed: int | None, workers: int | None, as_json: bool
) -> None:
    """Test whether mu foretells whom people cite after a year."""
    from ..answers.prediction import evaluate_influence
    from .reports import measures

    def answer(view: Any) -> Any:
        with Bars() as bars:
            return evaluate_influence(view, until, seed, workers, bars)

    emit(read(network, answer), as_json, measures.influence)


@evaluate.command()
@click.argument("lists", type=options.FILE)
@options.network
@options.as_json
def experts(lists: Path, network: str | None, as_json: bool) -> None:
    """Measure each way of finding experts against LISTS of known ones.

    LISTS is a folder with a file of names for each query, such as machine-learning.txt, or a table
    with the columns query and name.
    """
    from tap_core.readers.name_lists import read_expert_lists

    from ..answers.expert_measures import evaluate_experts
    from .reports import measures

    known = read_list(read_expert_lists, lists)
    emit(search(network, lambda view: evaluate_experts(view, known)), as_json, measures.experts)
