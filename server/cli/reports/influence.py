"""Leaders, influencers and followers."""

from ...answers import shapes
from ...answers.rows import are_tied
from ..terminal import say, table
from . import wording
from .wording import more, number, remarks


def leaders(answer: shapes.Leaders, offset: int) -> None:
    topic = wording.topic(answer["topic"]) + wording.conditions(answer)
    if not answer["total"]:
        return say(f"Nobody influences anybody on {topic}, so it has no leaders.")
    say(f"Leaders of {topic}", "bold")
    if answer["caution"]:
        say(answer["caution"])
    numbers = ["Representative score", "Score", "Followers", "Importance", "Papers"]
    found = answer["leaders"]
    scores = [each.get("representative_score", each["score"]) for each in found]
    rows = [
        [
            f"{'=' * each['tied']}{rank}",
            *_names(each),
            number(each.get("representative_score"), ".3g"),
            f"{each['score']:.2f}",
            each["followers"],
            f"{each['importance']:.3g}",
            number(each["papers"]),
        ]
        for each, rank in zip(found, wording.ranks(scores, offset, are_tied), strict=True)
    ]
    table(["#", "Leader", "Id", "Kind", *numbers], rows, ["#", *numbers])
    more(len(rows), answer["total"])


def influencers(answer: shapes.Influencers) -> None:
    name, found = answer["node"]["name"], answer["influencers"]
    say(f"Who influences {name} {wording.scope(answer, answer['topic'])}", "bold")
    if answer["own_mu"] is not None and (first := answer["representative"]):
        if first == answer["node"]:
            verdict = "No influencer is stronger than that."
        elif any(each["tied"] and each["id"] == first["id"] for each in found):
            verdict = "The strongest influencers are tied."
        else:
            verdict = f"The representative is {first['name']}."
        say(f"Own mu {answer['own_mu']:.3f}. {verdict}")
    _neighbours(answer, "Influencer", found)


def followers(answer: shapes.Followers) -> None:
    scope = wording.scope(answer, answer["topic"])
    say(f"Whom {answer['node']['name']} influences {scope}", "bold")
    _neighbours(answer, "Follower", answer["followers"])


def _neighbours(answer: shapes.Neighbourhood, role: str, found: list[shapes.Neighbour]) -> None:
    wording.namesakes(answer.get("namesakes", []))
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
            wording.parts(each.get("topics", [])[:2]),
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


def _names(node: shapes.Described) -> tuple[str, str, str]:
    return *wording.names(node), node["kind"] or ""
