"""Each answer, for a reader."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from ..answers import shapes
from .terminal import counted, say, table


def imported(report: Mapping[str, Any]) -> None:
    """`report` is a `FileReport`, with the import's `Changes` as `stored`."""
    papers = report.get("bibliography", {})
    found = [counted(report["nodes"], "node")]
    if papers:
        found = [counted(papers["papers"], "paper"), counted(papers["people"], "author")]
    if report["direction"]:
        found.append(counted(report["links"], "link"))
    if report["topics"]:
        found.append(counted(report["topics"], "topic"))
    say(
        f"Read {counted(report['records'], 'record' if papers else 'row')}: {', '.join(found)}.",
        "bold",
    )
    if report["example"]:
        say(f"  Links are {report['direction']}. For example, {report['example']}.")
    for count, noun, what in (
        (report["merged"], "repeated record" if papers else "repeated link", "merged"),
        (report["self_loops"], "self-loop", "dropped"),
        (papers.get("without_text"), "paper", "with no text"),
        (papers.get("without_authors"), "paper", "with no authors"),
        (
            papers.get("references"),
            "reference",
            f"read, {papers.get('references_matched', 0):,} matched",
        ),
        (report["isolated_nodes"], "node", "with no links"),
        (report["nodes_without_topics"], "node", "with no topics, left out of the analysis"),
    ):
        if count:
            say(f"  {counted(count, noun)} {what}.")
    for skip in report["skipped"]:
        place = f"{skip['file']}, {'from ' if skip['count'] > 1 else ''}line {skip['line']}"
        say(f"  {counted(skip['count'], 'line')} skipped ({place}): {skip['reason']}")
    for note in report["notes"]:
        say(f"  {note}")
    if report["stored"]:
        _changes(report["stored"])


def _changes(changes: Mapping[str, Any]) -> None:
    made = [
        counted(count, noun)
        for count, noun in (
            (changes["new_nodes"], "new node"),
            (changes["changed_nodes"], "changed node"),
            (changes["new_links"], "new link"),
            (changes["reweighed_links"], "changed weight"),
        )
        if count
    ] + ["the topic table"] * changes["new_topics"]
    line = f"Stored {', '.join(made)}." if made else "Nothing was new."
    if changes["new_links"] != changes["links"]:
        line += f" The network has {counted(changes['nodes'], 'node')}"
        line += f" and {counted(changes['links'], 'link')}."
    say(line)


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
            _time(each["analyzed"]) if each["analyzed"] else "not yet",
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


def runs(answer: shapes.Runs) -> None:
    rows = [
        [
            run["id"],
            run["network"],
            run["kind"],
            run["state"],
            _time(run["created"]),
            run["error"] or "",
        ]
        for run in answer["runs"]
    ]
    table(["Run", "Network", "Kind", "State", "Created", "Error"], rows)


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


def _time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}"
