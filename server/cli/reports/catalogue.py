"""Networks and their topics."""

import shlex

from ...answers import periods, shapes
from ..terminal import counted, say, table
from .wording import clipped, local_time, more, number, remarks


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


def published(answer: shapes.Topics, influences: int) -> None:
    name = answer["network"]
    say(f"Published {counted(influences, 'influence')} in {name}.\n", "bold")
    topics(answer)
    if topic := next((each for each in answer["topics"] if each["leaders"]), None):
        leader = shlex.quote(topic["leaders"][0]["name"])
        say(f"\nTry: tap followers {leader} --topic {topic['id']} -n {name}", "dim")


def placed(answer: shapes.TextTopics) -> None:
    rows = [[each["id"], each["label"], f"{each['share']:.0%}"] for each in answer["topics"]]
    table(["#", "Topic", "Share"], rows, ["#", "Share"])
