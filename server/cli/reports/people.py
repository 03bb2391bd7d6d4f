"""Experts, reviewers, interests, peers and collaborators."""

from collections.abc import Mapping, Sequence

from ...answers import finding_shapes as shapes
from ...answers.shapes import Share
from ..terminal import counted, notice, say, table
from .failures import candidates
from .wording import clipped, dated, more, names, namesakes, ranks, remarks

_LEFT_OUT_SHOWN = 10
_CANDIDATES_SHOWN = 10
_TITLE_LENGTH = 70


def experts(answer: shapes.Experts, offset: int) -> None:
    if unknown := ", ".join(answer["unknown_words"]):
        notice(f"No paper has these words, so they were ignored: {unknown}.")
    if not answer["total"]:
        return say("No author could be ranked on these words by this method.")
    say(f"Experts on {answer['query']}", "bold")
    if answer["topics"]:
        say(f"Its topics: {_shares(answer['topics'])}.", "dim")
    _ranked("Expert", answer["experts"], offset)
    more(len(answer["experts"]), answer["total"])


def flags(answer: shapes.Reviewers) -> None:
    """On standard error, so that a script that takes the JSON does not hide them."""
    for each in answer["flagged"]:
        notice(f"Warning: {each['explanation']}", "bold yellow")
        candidates(each["candidates"][:_CANDIDATES_SHOWN])


def reviewers(answer: shapes.Reviewers, offset: int) -> None:
    if answer["total"]:
        _ranked("Reviewer", answer["reviewers"], offset)
        more(len(answer["reviewers"]), answer["total"])
    else:
        say("Nobody who could review it has a paper with any of its words.")
    if not answer["submitters"] and all(each["role"] == "pool" for each in answer["flagged"]):
        say("No --submitter was given, so conflicts of interest were not checked.", "dim")
    if not (excluded := answer["excluded"]):
        return
    say("\nLeft out", "bold")
    rows = [
        [*names(each), f"{each['score']:.3f}", each["explanation"], _title(each["paper"])]
        for each in excluded[:_LEFT_OUT_SHOWN]
    ]
    table(["Person", "Id", "Score", "Why", "Joint paper"], rows, ["Score"])
    if len(rows) < len(excluded):
        say(f"The {len(rows)} best matches of {len(excluded):,}; --json lists all.", "dim")


def interests(answer: shapes.Interests) -> None:
    rows = [
        [
            each["id"],
            each["label"],
            f"{each['share']:.0%}",
            _title(next(iter(each["papers"]), None)),
        ]
        for each in answer["interests"]
    ]
    _about(answer, "Interests of", ["#", "Topic", "Share", "For example"], rows, ["#", "Share"])


def similar(answer: shapes.Similar) -> None:
    rows = [
        [
            *names(each),
            f"{each['score']:.3f}",
            each["total_papers"] or "",
            _shares(each["topics"][:2]),
            _peer_remarks(each, {"co-author": each["coauthor"]}),
        ]
        for each in answer["similar"]
    ]
    numbers = ["Similarity", "Papers"]
    _about(
        answer, "Interests like those of", ["Name", "Id", *numbers, "Both on", ""], rows, numbers
    )


def collaborators(answer: shapes.Collaborators) -> None:
    def through(each: shapes.Collaborator) -> str:
        others = each["mutual_coauthors"] - len(each["introducers"])
        closest = "; ".join(person["name"] for person in each["introducers"])
        return f"{closest} and {others} more" if others else closest

    rows = [
        [
            *names(each),
            f"{each['score']:.3f}",
            through(each),
            _shares(each["topics"][:1]),
            _peer_remarks(each, {}),
        ]
        for each in answer["collaborators"]
    ]
    headers = ["Name", "Id", "Score", "Could be introduced by", "Both on", ""]
    _about(answer, "Likely collaborators of", headers, rows, ["Score"])


def _ranked(role: str, found: list[shapes.Expert], offset: int) -> None:
    places = ranks([each["score"] for each in found], offset)
    rows = [
        [
            f"{'=' * each['tied']}{rank}",
            *names(each),
            f"{each['score']:#.3g}",
            f"{each['matching_papers']} of {each['total_papers']}",
            _title(next(iter(each["papers"]), None)),
            remarks({"tied": each["tied"], "thin evidence": each["thin"]}),
        ]
        for rank, each in zip(places, found, strict=True)
    ]
    numbers = ["Score", "Papers on it"]
    table(["#", role, "Id", *numbers, "Closest paper", ""], rows, ["#", *numbers])


def _about(
    answer: shapes.AboutNode,
    heading: str,
    headers: list[str],
    rows: Sequence[Sequence[object]],
    right: list[str],
) -> None:
    namesakes(answer.get("namesakes", []))
    if answer["explanation"]:
        return say(answer["explanation"])
    papers = f" ({counted(answer['total_papers'], 'paper')})" if answer["total_papers"] else ""
    say(f"{heading} {answer['node']['name']}{papers}", "bold")
    if answer["thin"]:
        say("One paper is thin evidence.", "dim")
    table(headers, rows, right)
    more(len(rows), answer["total"])


def _peer_remarks(peer: shapes.Peer, others: Mapping[str, object]) -> str:
    return remarks({**others, "tied": peer["tied"], "one paper": peer["thin"]})


def _shares(topics: list[Share]) -> str:
    return "; ".join(f"{clipped(each['label'])} {each['share']:.0%}" for each in topics)


def _title(paper: shapes.PaperTitle | None) -> str:
    return dated(clipped(paper["title"], _TITLE_LENGTH), paper["year"]) if paper else ""
