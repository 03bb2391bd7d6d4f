"""Evidence, paths, subgraphs, comparisons and timelines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tap_core.chains import Role

from ...answers import periods, shapes, traces
from ..terminal import counted, say, table
from . import wording
from .wording import clipped, number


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
        figures["Mostly on"] = wording.parts(answer["topics"][:3])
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
    for title, lines in (
        ("Influences", _tree(answer, "influencer", "follower")),
        ("Is influenced by", _tree(answer, "follower", "influencer")),
    ):
        if lines:
            say("\n".join([title, *lines]))
    if answer["truncated"]:
        say(f"The strongest {counted(len(answer['arcs']), 'arc')}; --limit shows more.", "dim")


def _tree(answer: traces.Subgraph, near: Role, far: Role) -> list[str]:
    """A node's branches stand under the first of its places that is nearest the centre."""
    names = {node["id"]: node["name"] for node in answer["nodes"]}
    centre, arrow = answer["node"]["id"], "→" if near == "influencer" else "←"
    branches = defaultdict[str, list[shapes.Arc]](list)
    for arc in sorted(answer["arcs"], key=lambda arc: -arc["mu"]):
        if arc[far] != centre:
            branches[arc[near]].append(arc)
    parent, queue = dict[str, str](), [centre]
    for node in queue:
        new = [arc[far] for arc in branches[node] if arc[far] not in parent]
        parent.update(dict.fromkeys(new, node))
        queue += new

    def lines(node: str, level: int) -> Iterator[str]:
        for arc in branches[node]:
            yield f"{'    ' * level}{arrow} {names[arc[far]]}  {arc['mu']:.3f}"
            if level < answer["depth"] and parent[arc[far]] == node:
                yield from lines(arc[far], level + 1)

    return list(lines(centre, 1))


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
        return say("There is no analysed paper with a year to go by.")
    numbers = ["Papers", "Importance", "Score", "Own mu", "Followers"]
    rows = [
        [
            periods.in_words(each["years"]),
            each["papers"],
            number(each["importance"], ".3g"),
            number(each["score"], ".2f"),
            number(each["own_mu"], ".2f"),
            each["total_followers"],
        ]
        for each in answer["periods"]
    ]
    table(["Years", *numbers], rows, numbers)
    ties = [
        [
            periods.in_words(each["years"]),
            "\n".join(_scored(each["influencers"])),
            "\n".join(_scored(each["followers"])),
        ]
        for each in answer["periods"]
        if each["influencers"] or each["followers"]
    ]
    if ties:
        say()
        table(["Years", "Influenced by", "Influences"], ties)


def _scored(found: Sequence[shapes.Neighbour]) -> list[str]:
    return [f"{row['mu']:.2f}{'=' if row['tied'] else ' '} {clipped(row['name'])}" for row in found]
