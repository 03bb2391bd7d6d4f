"""The options and the report of an analysis, for the commands that run one."""

from typing import TYPE_CHECKING, Any

import click

from tap_core.propagation.constants import METHODS, MIN_SHARE
from tap_core.topics.names import MODELS

from . import options
from .options import FRACTION, emit

if TYPE_CHECKING:
    from ..pipeline.stages import Stages

_learning = options.together(
    click.option("--refit", is_flag=True, help="Find topics afresh, as the next five options do."),
    click.option("--model", type=click.Choice([*MODELS, "categories"], False), help="Topic model."),
    options.number("--topics", type=click.IntRange(0, 2**31), help="How many; 0 suits the data."),
    options.seed,
    options.stop_words,
    click.option("--blend/--no-blend", default=None, help="Mix in the neighbours' categories."),
)
_solving = options.together(
    click.option(
        "--method",
        type=click.Choice(METHODS, False),
        default=METHODS[0],
        help="TAP, or one of the paper's two baselines.",
    ),
    click.option(
        "--min-share",
        type=FRACTION,
        default=MIN_SHARE,
        metavar="S",
        help="A node takes part in its top topic, and in any with this share of its importance.",
    ),
    options.number("--top-nodes", help="Take each topic's top N instead."),
    click.option(
        "--plain-importance",
        is_flag=True,
        help="Take a learned share as the importance, whatever a node's papers or citations.",
    ),
    click.option(
        "--seniority/--no-seniority",
        default=True,
        help="Weaken the influence of a co-author who first published later.",
    ),
    click.option(
        "--min-mu", type=FRACTION, default=0.0, metavar="M", help="Store no weaker influence."
    ),
    options.number("--keep-top", metavar="K", help="Store a node's top K on each topic."),
    options.workers,
    click.option("--scheduler", metavar="ADDRESS", help="Solve the topics on this Dask cluster."),
)
analysis_options = options.together(_learning, _solving)


def show_published(network: str, stages: "Stages", as_json: bool, more: dict[str, Any]) -> None:
    from ..answers.topics import topics
    from .reading import read
    from .reports import catalogue

    found = read(network, topics)
    influences = sum(topic["influences"] for topic in found["topics"])
    answer = {**found, "influences": influences, "seconds": stages.seconds, **more}
    emit(answer, as_json, lambda _: catalogue.published(found, influences))
