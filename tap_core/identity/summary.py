"""What a user is told of a bibliography's papers, people and references."""

from typing_extensions import TypedDict

from .catalogue import Resolved
from .likely import likely_duplicates
from .pairs import LikelyDuplicate
from .references import Matches

_MOST_LISTED = 20


class Summary(TypedDict):
    papers: int
    people: int
    stubs: int
    references: int
    references_matched: int
    matched_by: Matches
    merged_by_alias: int
    unmatched_aliases: list[str]
    """The first few names in aliases that fit nobody yet, or several people."""
    likely_duplicate_pairs: int
    likely_duplicates: list[LikelyDuplicate]
    """The likeliest few."""


def summarise(resolved: Resolved) -> Summary:
    whole, likely = resolved.bibliography, likely_duplicates(resolved)
    stubs = int(whole.papers["stub"].sum())
    ways = resolved.matches
    return Summary(
        papers=len(whole.papers) - stubs,
        people=len(whole.people),
        stubs=stubs,
        references=resolved.references,
        references_matched=ways["id"] + ways["doi"] + ways["title"] + ways["page"],
        matched_by=ways,
        merged_by_alias=resolved.aliased,
        unmatched_aliases=resolved.unmatched_aliases[:_MOST_LISTED],
        likely_duplicate_pairs=len(likely),
        likely_duplicates=likely.head(_MOST_LISTED).to_struct().to_list(),
    )
