"""Each answer, for a reader."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from ..answers import shapes
from .terminal import counted, say, table


def networks(answer: shapes.Networks) -> None:
    if not answer["networks"]:
        return say("There are no networks yet. Try `tap demo`, or `tap analyze FILE -n NAME`.")
    numbers = ["Nodes", "Links", "Topics", "Influences"]
    rows = [
        [
            each["name"],
            *(
                _number(n)
                for n in (each["nodes"], each["links"], each["topics"], each["influences"])
            ),
            local_time(each["analyzed"]) if each["analyzed"] else "not yet",
            _remarks(
                {
                    "directed" if each["directed"] else "undirected": each["graph"] == "links",
                    each["graph"]: each["graph"] != "links",
                    "generated": each["generated"],
                    "data is newer than results": each["stale"],
                    f"run: {each['activity']}": each["activity"],
                }
            ),
        ]
        for each in answer["networks"]
    ]
    table(["Network", *numbers, "Analysed", ""], rows, numbers)


def topics(answer: shapes.Topics) -> None:
    rows = [
        [
            topic["id"],
            topic["label"],
            _number(topic["nodes"]),
            _number(topic["influences"]),
            "; ".join(_clipped(leader["name"]) for leader in topic["leaders"]) or "none",
        ]
        for topic in answer["topics"]
    ]
    table(["#", "Topic", "Nodes", "Influences", "Leaders"], rows, ["#", "Nodes", "Influences"])
    _more(len(rows), answer["total"])


def placed(answer: shapes.TextTopics) -> None:
    rows = [[each["id"], each["label"], f"{each['share']:.0%}"] for each in answer["topics"]]
    table(["#", "Topic", "Share"], rows, ["#", "Share"])


def leaders(answer: shapes.Leaders, offset: int) -> None:
    if not answer["total"]:
        return say(f"Nobody influences anybody on {_topic(answer['topic'])}, so it has no leaders.")
    say(f"Leaders of {_topic(answer['topic'])}", "bold")
    numbers = ["Score", "Followers", "Importance"]
    rows = [
        [
            rank,
            *_names(each),
            f"{each['score']:.2f}",
            each["followers"],
            f"{each['importance']:.3g}",
        ]
        for rank, each in enumerate(answer["leaders"], offset + 1)
    ]
    table(["#", "Leader", "Id", *numbers], rows, ["#", *numbers])
    _more(len(rows), answer["total"])


def influencers(answer: shapes.Influencers) -> None:
    name = answer["node"]["name"]
    say(f"Who influences {name} {_on(answer['topic'])}", "bold")
    if answer["own_mu"] is not None and (representative := answer["representative"]):
        own = f"mu {answer['own_mu']:.3f}"
        say(
            f"{name} is its own representative ({own})."
            if representative == answer["node"]
            else f"Its representative is {representative['name']}; its own {own}."
        )
    _neighbours(answer, "Influencer", answer["influencers"])


def followers(answer: shapes.Followers) -> None:
    say(f"Whom {answer['node']['name']} influences {_on(answer['topic'])}", "bold")
    _neighbours(answer, "Follower", answer["followers"])


def _neighbours(answer: shapes.Neighbourhood, role: str, found: list[shapes.Neighbour]) -> None:
    if answer["explanation"]:
        say(answer["explanation"])
        if shares := [f"{_topic(each)} {each['share']:.0%}" for each in answer["node_topics"]]:
            say(f"Its topics: {'; '.join(shares)}.")
        return
    rows = [
        [
            *_names(each),
            f"{each['mu']:.3f}",
            "" if each["reverse_mu"] is None else f"{each['reverse_mu']:.3f}",
            "; ".join(f"{_clipped(z['label'])} {z['mu']:.2f}" for z in each.get("topics", [])[:2]),
            _remarks({"tied": each["tied"], "only candidate": each["sole"]}),
        ]
        for each in found
    ]
    table([role, "Id", "mu", "Reverse mu", "Mostly on", ""], rows, ["mu", "Reverse mu"])
    _more(len(rows), answer["total"])


def measures(answer: Mapping[str, Any]) -> None:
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


def rows(answer: shapes.Rows) -> None:
    def cell(value: Any) -> str:
        return value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)

    table(answer["columns"], ([cell(value) for value in row] for row in answer["rows"]))
    if answer["truncated"]:
        say(f"Cut at {counted(len(answer['rows']), 'row')}; --limit shows more.", "dim")


def _more(shown: int, total: int) -> None:
    if shown < total:
        say(f"{shown:,} of {total:,}; --limit and --offset show others.", "dim")


def _names(node: shapes.Node) -> tuple[str, str]:
    return node["name"], "" if node["id"] in (node["name"], node["name"].lower()) else node["id"]


def _clipped(text: str) -> str:
    return text if len(text) <= 36 else f"{text[:35].rstrip()}…"


def _topic(topic: shapes.Topic) -> str:
    number = f"topic {topic['id']}"
    return number if topic["label"] == number else f"{topic['label']} ({number})"


def _on(topic: shapes.Topic | None) -> str:
    return f"on {_topic(topic)}" if topic else "over all topics"


def _remarks(remarks: Mapping[str, object]) -> str:
    return ", ".join(remark for remark, applies in remarks.items() if applies)


def _number(number: int | None) -> str:
    return "" if number is None else f"{number:,}"


def local_time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}"
