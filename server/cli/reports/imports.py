"""What came in: an import, an attached graph, and authors who may be one person."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..terminal import counted, say, table

if TYPE_CHECKING:
    from ...answers.finding_shapes import Duplicates
    from ...pipeline.attaching import Survey

_PAIRS_SHOWN = 5


def imported(report: Mapping[str, Any]) -> None:
    """`report` is a `FileReport`, with the import's `Changes` as `stored`."""
    papers = report.get("bibliography", {})
    found = [counted(report["nodes"], "node")] if report["nodes"] else []
    if papers:
        found = [counted(papers["papers"], "paper"), counted(papers["people"], "author")]
    if report["direction"]:
        found.append(counted(report["links"], "link"))
    if report["topics"]:
        found.append(counted(report["topics"], "topic"))
    read = counted(report["records"], "record" if papers else "row")
    say(f"Read {read}{': ' * bool(found)}{', '.join(found)}.", "bold")
    if report["example"]:
        say(f"  Links are {report['direction']}. For example, {report['example']}.")
    for count, noun, what in (
        (report["merged"], "repeated record" if papers else "repeated link", "merged"),
        (report["self_loops"], "self-loop", "dropped"),
        (papers.get("without_text"), "paper", "with no text"),
        (papers.get("without_authors"), "paper", "with no authors"),
        (report["isolated_nodes"], "node", "with no links"),
        (report["nodes_without_topics"], "node", "with no topics, left out of the analysis"),
    ):
        if count:
            say(f"  {counted(count, noun)} {what}.")
    for skip in report["skipped"]:
        place = f"{skip['file']}, {'from ' if skip['count'] > 1 else ''}line {skip['line']}"
        lost = counted(skip["count"], "record" if papers else "line")
        say(f"  {lost} skipped ({place}): {skip['reason']}")
    for note in report["notes"]:
        say(f"  {note}")
    if papers:
        _references(papers)
    stored = report["stored"] or {}
    if stored:
        _changes(stored, bool(stored.get("bibliography")))
    if whole := stored.get("bibliography", papers):
        if whole["references"] != papers.get("references", whole["references"]):
            _references(whole, " in all")
        _people(whole)


def attached(survey: "Survey") -> None:
    kind = "directed" if survey["directed"] else "undirected"
    links = counted(survey["links"], f"{kind} link")
    say(f"{survey['network']}: {counted(survey['nodes'], 'node')} and {links}.", "bold")
    for line in (f"For example, {survey['example']}.", *survey["notes"]):
        say(line)
    say(f"The analysis adds, and `tap drop {survey['network']}` removes:")
    for addition in survey["adds"]:
        say(f"  {addition}")


def duplicates(answer: "Duplicates", out: Path | None) -> None:
    rows = [
        [f"{pair[f'{side}_name']} ({pair[f'{side}_papers']:,})" for side in ("alias", "person")]
        + [pair["shared_coauthors"], pair["reason"]]
        for pair in map(dict, answer["duplicates"])
    ]
    if rows:
        shared = "Shared co-authors"
        table(["Author (papers)", "May be", shared, "Why"], rows, right=[shared])
    name = answer["network"]
    line = f"{counted(answer['total'], 'pair')} in {name}."
    if out:
        line += f" Put yes or no under `merge` in {out}, then: tap import -n {name} --aliases {out}"
    elif rows:
        line += " --out FILE writes them as an alias file."
    say(line)


def _references(papers: Mapping[str, Any], scope: str = "") -> None:
    if not papers["references"]:
        return
    words = {"id": "id", "doi": "DOI", "title": "title and year", "page": "volume and page"}
    ways = [f"{count:,} by {words[way]}" for way, count in papers["matched_by"].items() if count]
    read = counted(papers["references"], "reference")
    line = f"  {read}{scope}, {papers['references_matched']:,} matched"
    say(f"{line} ({', '.join(ways)})." if ways else f"{line}.")
    if papers["stubs"]:
        say(f"  {counted(papers['stubs'], 'outside work')} cited at least twice, kept as stubs.")


def _people(papers: Mapping[str, Any]) -> None:
    if papers["merged_by_alias"]:
        say(f"Aliases merge {counted(papers['merged_by_alias'], 'author')} into others.")
    if names := papers["unmatched_aliases"]:
        say(f"Kept for later, since they fit no one author yet: {'; '.join(names)}.")
    if count := papers["likely_duplicate_pairs"]:
        say(f"{counted(count, 'pair')} of authors may be one person; `tap duplicates` lists them.")
    for pair in papers["likely_duplicates"][:_PAIRS_SHOWN]:
        say(f"  {pair['alias_name']} and {pair['person_name']} ({pair['reason']})")


def _changes(changes: Mapping[str, Any], of_papers: bool) -> None:
    node = ("paper or author", "papers and authors") if of_papers else ("node", "nodes")
    made = [
        counted(count, *(f"{state} {noun}" for noun in nouns))
        for count, state, nouns in (
            (changes["new_nodes"], "new", node),
            (changes["changed_nodes"], "changed", node),
            (changes["new_links"], "new", ["link"]),
            (changes["reweighed_links"], "changed", ["weight"]),
        )
        if count
    ] + ["the topic table"] * changes["new_topics"]
    line = f"Stored {', '.join(made)}." if made else "Nothing was new."
    if changes["removed_nodes"]:
        line = f"{line} " * bool(made) + f"Removed {counted(changes['removed_nodes'], *node)}."
    if changes.get("known_papers"):
        line += f" {changes['known_papers']:,} of the papers had been stored before."
    if changes["new_links"] != changes["links"]:
        line += f" The network has {counted(changes['nodes'], 'node')}"
        line += f" and {counted(changes['links'], 'link')}."
    say(line)
