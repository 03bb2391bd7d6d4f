"""Evidence, paths, subgraphs, comparisons and timelines, for a reader."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from tap_core.chains import Role

from ..answers import periods, shapes, traces
from . import wording
from .terminal import counted, say, table
from .wording import clipped, number

if TYPE_CHECKING:
    from tap_core.prediction import Prediction

_PREDICTORS = {
    "tap": "mu, by TAP",
    "cosine": "cosine baseline",
    "sum-product": "sum-product baseline",
    "weight": "the link's weight",
    "importance": "the influencer's importance",
}


def evidence(answer: shapes.Evidence) -> None:
    influencer, follower = answer["influencer"]["name"], answer["follower"]["name"]
    say(f"{influencer}'s influence on {follower} {wording.scope(answer, answer['topic'])}", "bold")
    figures = {
        "mu": number(answer["mu"], ".3f"),
        "Reverse mu": number(answer["reverse_mu"], ".3f"),
        "Follower's own mu": number(answer["own_mu"], ".3f"),
        "Link's weight": number(answer["weight"], ".3g"),
        "Influencer's importance": number(answer["influencer_importance"], ".3g"),
        "Follower's importance": number(answer["follower_importance"], ".3g"),
    }
    if not answer["topic"]:
        parts = (f"{clipped(part['label'])} {part['mu']:.2f}" for part in answer["topics"][:3])
        figures["Mostly on"] = "; ".join(parts)
    for name, figure in figures.items():
        if figure:
            say(f"  {name:<25}{figure}")
    if answer["explanation"]:
        say(answer["explanation"])
    if not answer["papers"]:
        return
    rows = []
    for citing in answer["papers"]:
        rows.append([wording.paper(citing), number(citing["share"], ".0%")])
        rows += [
            [f"  cites {wording.paper(p)}", number(p["share"], ".0%")] for p in citing["cites"]
        ]
    kind = "citing paper" if answer["papers"][0]["cites"] else "joint paper"
    say()
    table([counted(answer["total_papers"], kind), "On topic"], rows, ["On topic"])
    if len(answer["papers"]) < answer["total_papers"]:
        say(f"{len(answer['papers']):,} are shown; --limit shows more.", "dim")


def paths(answer: traces.Paths) -> None:
    if answer["explanation"]:
        return say(answer["explanation"])
    ends = f"{answer['start']['name']} to {answer['end']['name']}"
    say(f"From {ends} {wording.scope(answer, answer['topic'])}", "bold")
    rows = []
    for rank, path in enumerate(answer["paths"], 1):
        line = path["nodes"][0]["name"]
        for step, node in zip(path["steps"], path["nodes"][1:], strict=True):
            arrow = "─{:.2f}→" if step["follower"] == node["id"] else "←{:.2f}─"
            line += f" {arrow.format(step['mu'])} {node['name']}"
        rows.append([rank, f"{path['strength']:.2g}", line])
    table(["#", "Strength", "Path"], rows, ["#", "Strength"])
    say("An arrow points from influencer to follower, and shows mu.", "dim")


def subgraph(answer: traces.Subgraph) -> None:
    say(f"Around {answer['node']['name']} {wording.scope(answer, answer['topic'])}", "bold")
    if answer["explanation"]:
        return say(answer["explanation"])
    names = {node["id"]: node["name"] for node in answer["nodes"]}
    arcs = sorted(answer["arcs"], key=lambda arc: -arc["mu"])
    centre, shown = answer["node"]["id"], set[int]()

    def branch(near: Role, far: Role, node: str, level: int) -> list[str]:
        own = [k for k, arc in enumerate(arcs) if arc[near] == node and k not in shown]
        own = [k for k in own if level == 1 or arcs[k][far] != centre]
        shown.update(own)
        lines = []
        for arc in (arcs[k] for k in own):
            arrow = "→" if near == "influencer" else "←"
            lines.append(f"{'    ' * level}{arrow} {names[arc[far]]}  {arc['mu']:.3f}")
            if level < answer["depth"]:
                lines += branch(near, far, arc[far], level + 1)
        return lines

    for title, lines in (
        ("Influences", branch("influencer", "follower", centre, 1)),
        ("Is influenced by", branch("follower", "influencer", centre, 1)),
    ):
        if lines:
            say("\n".join([title, *lines]))
    if answer["truncated"]:
        say(f"The strongest {counted(len(arcs), 'arc')}; --limit shows more.", "dim")


def comparison(answer: traces.Comparison) -> None:
    name, topics = answer["node"]["name"], answer["topics"]
    headers = [
        "#",
        *(f"{each['topic']['id']}: {clipped(each['topic']['label'])}" for each in topics),
    ]
    for title, columns in (
        (f"Whom {name} influences most", [each["followers"] for each in topics]),
        (f"Who influences {name} most", [each["influencers"] for each in topics]),
    ):
        say(title + wording.conditions(answer), "bold")
        cells = zip_longest(*(_scored(found) or ["nobody"] for found in columns), fillvalue="")
        table(headers, ([rank, *row] for rank, row in enumerate(cells, 1)), ["#"])
        say()
    if absent := [wording.topic(each["topic"]) for each in topics if each["importance"] is None]:
        say(f"{name} takes no part in {'; '.join(absent)}.")


def timeline(answer: traces.Timeline) -> None:
    say(f"{answer['node']['name']} {wording.scope(answer, answer['topic'])}", "bold")
    if not answer["periods"]:
        return say("It has no paper with a year.")
    numbers = ["Papers", "Importance", "Score", "Own mu", "Followers"]
    rows = [
        [
            periods.in_words(each["years"]),
            each["papers"],
            number(each["importance"], ".3g"),
            number(each["score"], ".2f"),
            number(each["own_mu"], ".2f"),
            each["total_followers"],
            "\n".join(_scored(each["influencers"])),
            "\n".join(_scored(each["followers"])),
        ]
        for each in answer["periods"]
    ]
    table(["Years", *numbers, "Influenced by", "Influences"], rows, numbers)


def prediction(answer: "Prediction") -> None:
    say(f"Whom people cite after {answer['until']}, among their {answer['graph']} links", "bold")
    say(
        f"Learned {counted(answer['topics'], 'topic')} from {answer['earlier_papers']:,} papers, "
        f"and tested on {answer['later_papers']:,}."
    )
    trials = answer["trials"]
    headers = [f"On the {trial['topic_of']} paper's topics" for trial in trials]
    rows = [
        [_PREDICTORS[row[0]["predictor"]], *(f"{m['auc']:.3f} ± {m['error']:.3f}" for m in row)]
        for row in zip(*(trial["measures"] for trial in trials), strict=True)
    ]
    rows.append(["cases of a person and a topic", *(f"{trial['cases']:,}" for trial in trials)])
    table(["Area under the ROC curve", *headers], rows, headers)
    say("0.5 is chance. The test rewards fame, so it is a check of mu and not its aim.", "dim")


def _scored(found: Sequence[shapes.Neighbour]) -> list[str]:
    return [f"{row['mu']:.2f}{'=' if row['tied'] else ' '} {clipped(row['name'])}" for row in found]
