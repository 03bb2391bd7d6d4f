"""What an influence rests on."""

from collections.abc import Sequence

from tap_core.bibliography import JUNIOR_WEIGHT
from tap_core.errors import InputError

from ..store.view import View
from . import periods, rows, snapshot
from .lookup import find_node
from .paper_evidence import analysed_weight, papers_behind
from .shapes import Caution, Evidence, Grounds
from .sources import Found, Source, heading, open_source

PAPERS_A_ROW = 3


def evidence(
    view: View,
    influencer: str,
    follower: str,
    topic: str | None,
    limit: int,
    years: str | None = None,
) -> Evidence:
    """Without a topic, each mu is a sum over topics, as in `influencers`."""
    ids = find_node(view, influencer)["id"], find_node(view, follower)["id"]
    if ids[0] == ids[1]:
        raise InputError("Give two different nodes. `influencers` has a node's own mu.")
    source = open_source(view, topic, years)
    [pair] = _pairs(source, [ids])
    forth = _parts(source, pair, "follower", "forth")
    return Evidence(
        **heading(source),
        influencer=rows.described(pair["influencer"]),
        follower=rows.described(pair["follower"]),
        topic=source.topic,
        mu=_total(source, forth),
        reverse_mu=_total(source, _parts(source, pair, "influencer", "back")),
        topics=rows.parts(view, forth),
        **_grounds(source, pair, limit),
    )


def grounds(source: Source, pairs: Sequence[tuple[str, str]]) -> dict[tuple[str, str], Grounds]:
    """For the rows of a list. Each pair is an influencer's id and a follower's."""
    return {
        (pair["influencer"]["id"], pair["follower"]["id"]): _grounds(source, pair, PAPERS_A_ROW)
        for pair in _pairs(source, pairs)
    }


def _pairs(source: Source, pairs: Sequence[tuple[str, str]]) -> list[Found]:
    """An import changes the stored links, and not what the scores rest on."""
    view, found = source.view, source.pairs(pairs)
    if snapshot.has_papers(view) and not source.years and view.has_changed():
        for pair in found:
            ends = pair["influencer"]["id"], pair["follower"]["id"]
            pair["weights"] = [analysed_weight(view, *ends)]
    return found


def _grounds(source: Source, pair: Found, limit: int) -> Grounds:
    view, forth = source.view, _parts(source, pair, "follower", "forth")
    influencer, follower = (
        rows.on_topic(pair[role]["topics"], source.topic) for role in ("influencer", "follower")
    )
    cautions: list[Caution] = []
    found = Grounds(
        weight=sum(pair["weights"]) or None,
        junior=False,
        influencer_importance=sum(each["importance"] for each in influencer) or None,
        follower_importance=sum(each["importance"] for each in follower) or None,
        own_mu=rows.own_mu(follower, source.topic),
        total_papers=0,
        papers=[],
        cautions=cautions,
        explanation=None,
    )
    if snapshot.has_papers(view):
        topics = [source.topic["id"]] if source.topic else [part["id"] for part in forth]
        behind = papers_behind(source, pair["influencer"]["id"], pair["follower"]["id"], topics)
        found["junior"] = behind.junior and bool(behind.papers)
        found["total_papers"], found["papers"] = len(behind.papers), behind.papers[:limit]
        if len(behind.papers) == 1 and view.network.kind == "Person":
            cautions.append("one_paper")
        if behind.off_topic:
            cautions.append("off_topic")
    if forth and all(part["candidates"] == 1 for part in forth):
        cautions.append("sole_candidate")
    found["explanation"] = _doubts(source, pair, found) if forth else _absence(source, pair, found)
    return found


def _parts(source: Source, pair: Found, role: str, arcs: str) -> list[Found]:
    """The memberships of the node that is influenced by these arcs, each with its mu."""
    mu = dict(pair[arcs])
    memberships = rows.on_topic(pair[role]["topics"], source.topic)
    return [each | {"mu": mu[each["id"]]} for each in memberships if each["id"] in mu]


def _total(source: Source, parts: list[Found]) -> float | None:
    if not parts or source.topic:
        return parts[0]["mu"] if parts else None
    return float(round(sum(part["share"] * part["mu"] for part in parts), 12))


def _doubts(source: Source, pair: Found, found: Grounds) -> str | None:
    influencer, follower = pair["influencer"]["name"], pair["follower"]["name"]
    topic = "this topic" if source.topic else "the topics that they share"
    words = {
        "one_paper": "The evidence is thin: a single paper.",
        "off_topic": f"No paper behind this link is on {topic}; the score comes from other work.",
        "sole_candidate": f"{influencer} is the only candidate of {follower}, so had no rival.",
    }
    said = [words[caution] for caution in found["cautions"]]
    if found["junior"]:
        said.append(f"The link counts for {JUNIOR_WEIGHT:.0%}: {influencer} first published later.")
    return " ".join(said) or None


def _absence(source: Source, pair: Found, found: Grounds) -> str:
    influencer, follower = pair["influencer"]["name"], pair["follower"]["name"]
    when = f" in {periods.in_words(source.years)}" if source.years else ""
    importance = {
        influencer: found["influencer_importance"],
        follower: found["follower_importance"],
    }
    if not found["weight"] and not found["papers"]:
        reverse = " The reverse has a score." if pair["back"] else ""
        if not when and snapshot.has_papers(source.view) and source.view.has_changed():
            when = " in the analysed papers"
        return f"{follower} has no link to {influencer}{when}, so is not influenced.{reverse}"
    if absent := [name for name, value in importance.items() if value is None]:
        where = "this topic" if source.topic else "any topic"
        verb = "takes" if len(absent) == 1 else "take"
        return f"They are linked, but {' and '.join(absent)} {verb} no part in {where}{when}."
    topics = [{each["id"] for each in pair[role]["topics"]} for role in ("influencer", "follower")]
    if not set.intersection(*topics):
        return "They are linked, but take part in no topic together."
    if not snapshot.has_papers(source.view) and source.view.has_changed():
        return "They are linked, but the results hold no such influence. The link may be newer."
    return "They are linked, but the run's --min-mu or --keep-top cut this influence."
