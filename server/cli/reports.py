"""Each answer, for a reader."""

import json
import math
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from ..answers import periods, shapes
from ..answers.rows import are_tied
from . import wording
from .terminal import counted, say, table
from .wording import clipped, more, number, remarks


def networks(answer: shapes.Networks) -> None:
    if not answer["networks"]:
        return say("There are no networks yet. Try `tap demo`, or `tap analyze FILE -n NAME`.")
    numbers = ["Nodes", "Links", "Topics", "Influences"]
    rows = [
        [
            each["name"],
            *(
                number(n)
                for n in (each["nodes"], each["links"], each["topics"], each["influences"])
            ),
            local_time(each["analyzed"]) if each["analyzed"] else "not yet",
            remarks(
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
            number(topic["nodes"]),
            number(topic["influences"]),
            "; ".join(clipped(leader["name"]) for leader in topic["leaders"]) or "none",
        ]
        for topic in answer["topics"]
    ]
    table(["#", "Topic", "Nodes", "Influences", "Leaders"], rows, ["#", "Nodes", "Influences"])
    more(len(rows), answer["total"])
    if answer["years"]:
        say(f"The papers are of {periods.in_words(answer['years'])}.", "dim")
    if answer["method"] != "tap":
        say(f"The scores are the {answer['method']} baseline's, not TAP's.", "dim")


def placed(answer: shapes.TextTopics) -> None:
    rows = [[each["id"], each["label"], f"{each['share']:.0%}"] for each in answer["topics"]]
    table(["#", "Topic", "Share"], rows, ["#", "Share"])


def leaders(answer: shapes.Leaders, offset: int) -> None:
    topic = wording.topic(answer["topic"]) + wording.conditions(answer)
    if not answer["total"]:
        return say(f"Nobody influences anybody on {topic}, so it has no leaders.")
    say(f"Leaders of {topic}", "bold")
    if answer["caution"]:
        say(answer["caution"])
    numbers = ["Representative score", "Score", "Followers", "Importance", "Papers"]
    rows, rank, last = [], 0, math.inf
    for place, each in enumerate(answer["leaders"], offset + 1):
        score = each.get("representative_score", each["score"])
        rank, last = rank if are_tied(score, last) else place, score
        rows.append(
            [
                f"{'=' * each['tied']}{rank}",
                *_names(each),
                number(each.get("representative_score"), ".3g"),
                f"{each['score']:.2f}",
                each["followers"],
                f"{each['importance']:.3g}",
                number(each["papers"]),
            ]
        )
    table(["#", "Leader", "Id", "Kind", *numbers], rows, ["#", *numbers])
    more(len(rows), answer["total"])


def influencers(answer: shapes.Influencers) -> None:
    name = answer["node"]["name"]
    say(f"Who influences {name} {wording.scope(answer, answer['topic'])}", "bold")
    if answer["own_mu"] is not None and (representative := answer["representative"]):
        own = f"mu {answer['own_mu']:.3f}"
        say(
            f"No influencer is stronger than {name}'s own {own}."
            if representative == answer["node"]
            else f"The representative is {representative['name']}; {name}'s own {own}."
        )
    _neighbours(answer, "Influencer", answer["influencers"])


def followers(answer: shapes.Followers) -> None:
    scope = wording.scope(answer, answer["topic"])
    say(f"Whom {answer['node']['name']} influences {scope}", "bold")
    _neighbours(answer, "Follower", answer["followers"])


def _neighbours(answer: shapes.Neighbourhood, role: str, found: list[shapes.Neighbour]) -> None:
    if answer["explanation"]:
        say(answer["explanation"])
        if shares := [f"{wording.topic(z)} {z['share']:.0%}" for z in answer["node_topics"]]:
            say(f"Takes part in: {'; '.join(shares)}.")
        return
    rows = [
        [
            *_names(each),
            f"{each['mu']:.3f}",
            number(each["reverse_mu"], ".3f"),
            number(each["papers"]),
            "; ".join(f"{clipped(z['label'])} {z['mu']:.2f}" for z in each.get("topics", [])[:2]),
            remarks({"tied": each["tied"], "only candidate": each["sole"]}),
        ]
        for each in found
    ]
    numbers = ["mu", "Reverse mu", "Papers"]
    table([role, "Id", "Kind", *numbers, "Mostly on", ""], rows, numbers)
    more(len(rows), answer["total"])
    for each in found:
        if "evidence" in each:
            _grounds(each["name"], each["evidence"])


def _grounds(name: str, grounds: shapes.Grounds) -> None:
    weight, influencer, follower = (
        number(value, ".3g") or "none"
        for value in (
            grounds["weight"],
            grounds["influencer_importance"],
            grounds["follower_importance"],
        )
    )
    say(f"\n{name}", "bold")
    say(f"  Link's weight {weight}; influencer's importance {influencer}, follower's {follower}.")
    for each in grounds["papers"]:
        cited = "".join(f", citing {wording.paper(first)}" for first in each["cites"][:1])
        say(f"  {number(each['share'], '.0%'):>4}  {wording.paper(each)}{cited}")
    if others := grounds["total_papers"] - len(grounds["papers"]):
        say(f"        and {others:,} more", "dim")
    if grounds["explanation"]:
        say(f"  {grounds['explanation']}")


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


def _names(node: shapes.Described) -> tuple[str, str, str]:
    return *wording.names(node), node["kind"] or ""


def local_time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}"
