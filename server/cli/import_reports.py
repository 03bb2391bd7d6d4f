"""An import, for a reader."""

from collections.abc import Mapping
from typing import Any

from .terminal import counted, say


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
