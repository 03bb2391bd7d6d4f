"""What `tap evaluate` finds."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..terminal import counted, say, table
from .wording import remarks

if TYPE_CHECKING:
    from tap_core.prediction import Prediction

    from ...answers.expert_measures import ExpertMeasures

_MEASURES = {
    "P@5": "p_at_5",
    "P@10": "p_at_10",
    "P@20": "p_at_20",
    "R-precision": "r_precision",
    "MAP": "map",
}
_PREDICTORS = {
    "tap": "mu, by TAP",
    "cosine": "cosine baseline",
    "sum-product": "sum-product baseline",
    "weight": "the link's weight",
    "importance": "the influencer's importance",
}


def topics(answer: Mapping[str, Any]) -> None:
    def shown(row: Mapping[str, Any], *keys: str) -> str:
        return " / ".join(f"{row[key]:.2f}" for key in keys if row[key] is not None)

    numbers = ["Topics", "Perplexity", "Entropy, train / test", "Words at 2 / 5 / 10"]
    numbers += ["Authors at 2 / 5 / 10", "Coherence"]
    rows = [
        [
            row["model"],
            row["topics"],
            f"{row['perplexity']:,.0f}",
            shown(row, "train_entropy", "test_entropy"),
            shown(row, "words_at_2", "words_at_5", "words_at_10"),
            shown(row, "authors_at_2", "authors_at_5", "authors_at_10"),
            f"{row['coherence']:.3f}",
        ]
        for row in answer["measures"]
    ]
    table(["Model", *numbers], rows, numbers)
    say("Lower is better for perplexity and entropy, higher for the rest.", "dim")
    say(f"The plot is in {answer['plot']}.", "dim")


def experts(answer: "ExpertMeasures") -> None:
    rows = [
        [row["method"], *(f"{dict(row)[key]:.3f}" for key in _MEASURES.values())]
        for row in answer["measures"]
    ]
    table(["Method", *_MEASURES], rows, list(_MEASURES))
    say("\nAverage precision of each query", "bold")
    methods = [row["method"] for row in answer["measures"]]
    queries = [
        [
            each["query"],
            f"{each['experts']} of {each['experts'] + len(each['absent'])}",
            *([f"{row['map']:.3f}" for row in each["measures"]] or [""] * len(methods)),
            remarks({"left out": not each["experts"], "no known word": not each["known_words"]}),
        ]
        for each in answer["queries"]
    ]
    table(["Query", "In the network", *methods, ""], queries, ["In the network", *methods])
    say("Only experts in the network count; --json names the others.", "dim")


def influence(answer: "Prediction") -> None:
    say(f"Whom people cite after {answer['until']}, among their {answer['graph']} links", "bold")
    say(
        f"Learned {counted(answer['topics'], 'topic')} from {answer['earlier_papers']:,} papers, "
        f"and tested on {answer['later_papers']:,}: {counted(answer['cases'], 'case')} of a person "
        "and a topic."
    )
    rows = [
        [_PREDICTORS[each["predictor"]], f"{each['auc']:.3f}", f"{each['error']:.3f}"]
        for each in answer["measures"]
    ]
    table(["Predictor", "AUC", "Standard error"], rows, ["AUC", "Standard error"])
    say("0.5 is chance. The test rewards fame, so it is a check of mu and not its aim.", "dim")
