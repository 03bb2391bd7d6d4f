"""Which columns of an edge list hold the follower, the influencer, the weight and the direction."""

import re
from dataclasses import dataclass

from .numbers import is_number
from .reports import quoted
from .table import Table, keyword

WEIGHT_WORDS = ("weight", "weights", "edgeweight", "strength", "value", "count", "score")
DIRECTION_WORDS = {"directed": True, "undirected": False, "mutual": False}

_NOUN = "(node|vertex|user|author|paper|person|article|patent|doc|document|work)?"
_ID = "(id|name|key|label|doi|pmid)?"
# The headings of an arc's two ends, and whether they say that the first follows the second.
_ENDS = [
    ("follower|influenced", "influencer|followee|followed|following|follows|leader", True),
    ("citing|citer", "cited|citee|cites|references?|referenced", True),
    ("source|src|from|start|origin", "target|tgt|dst|dest|destination|to|end", False),
    ("sender", "receiver|recipient", False),
    ("ego", "alter", False),
]
_NUMBERED_ENDS = re.compile(r"(\w{2,}|v|x)(1 (\1)2|a (\1)b|i (\1)j|x (\1)y)")
_NEVER_WEIGHTS = re.compile(
    r"time|date|year|month|day|epoch|created|updated|since|label|type|kind|class|categ|group|topic"
    r"|layer|colou?r|sign|relation|distance|unnamed|index|^(ts|t|yr|when|key|name|)$|id$"
)


@dataclass(frozen=True)
class EdgeColumns:
    width: int
    follower: int = 0
    influencer: int = 1
    weight: int | None = None
    direction: int | None = None
    """A column that says of each row whether it is directed."""
    roles: str | None = None
    """The header, where it says who follows whom."""
    named: bool = False


def is_edge_header(row: list[str], below: list[list[str]]) -> bool:
    if len(row) < 2 or any(map(is_number, row[:3])):
        return False
    if _named_ends(row):
        return True
    others = [cell for other in below for cell in other[:2]]
    if row[0] in others or row[1] in others:
        return False
    if len(row) > 2:
        # A first row whose weight is mistyped is a fault, not a header.
        mistyped = keyword(row[2]) in ("", "na", "null", "none") or re.match(r"\W*\d", row[2])
        weighted = any(len(other) == len(row) and is_number(other[2]) for other in below[:1])
        if keyword(row[2]) in WEIGHT_WORDS or (weighted and not mistyped and len(row[0]) > 1):
            return True
    if len(below) > 1 and len(row) == len(below[0]) and all(map(is_number, others)):
        return True
    pair = _NUMBERED_ENDS.fullmatch(" ".join(map(keyword, row[:2])))
    return pair is not None and not any(keyword(cell).startswith(pair[1]) for cell in others)


def find_edge_columns(table: Table, *, reverse: bool) -> EdgeColumns:
    header = table.header
    comment = table.commented_header()
    if header is None and len(comment) == table.width and _named_ends(comment):
        header = comment
    if header is None:
        if not 2 <= table.width <= 3:
            raise table.remarks.fault(
                f"an edge list's row is `follower influencer [weight]`, but this has {table.width} "
                f"field{'s' * (table.width > 1)}: {quoted(*table.sample[0])}. Separate fields "
                "with commas or tabs, and name further columns in a header such as "
                "`source,target,weight,year`.",
                table.line,
            )
        weight = 2 if table.width == 3 else None
        return EdgeColumns(table.width, int(reverse), int(not reverse), weight)

    named = _named_ends(header)
    first = int(not header[0] and len(header) > 2)  # pandas writes its index with no heading.
    follower, influencer, has_roles = named or (first, first + 1, False)
    roles = ",".join(header[k] for k in sorted((follower, influencer))) if has_roles else None
    if named is None:
        table.remarks.note(f"took {quoted(*header)} for a header.")
    if reverse and has_roles:
        influencer, follower = sorted((follower, influencer))
        table.remarks.note(f"--reverse makes {quoted(header[influencer])} the influencer.")
    elif reverse:
        follower, influencer = influencer, follower

    others = {k: keyword(header[k]) for k in range(len(header)) if k not in (follower, influencer)}
    direction = next((k for k, word in others.items() if _gives_direction(word, table, k)), None)
    weight = _weight_column(table, header, others)
    if unused := [header[k] for k in others if header[k] and k not in (weight, direction)]:
        advice = " Every row weighs 1; head a column `weight` to use it." * (weight is None)
        table.remarks.note(
            f"did not use the column{'s' * (len(unused) > 1)} {quoted(*unused)}.{advice}"
        )
    return EdgeColumns(len(header), follower, influencer, weight, direction, roles, named=True)


def _named_ends(header: list[str]) -> tuple[int, int, bool] | None:
    words = [keyword(heading) for heading in header]
    for *ends, has_roles in _ENDS:
        patterns = (f"{_NOUN}{_ID}({end}){_NOUN}{_ID}" for end in ends)
        tails, heads = ([k for k, w in enumerate(words) if re.fullmatch(p, w)] for p in patterns)
        if tails and heads:
            return tails[0], heads[0], has_roles
    return None


def _gives_direction(word: str, table: Table, column: int) -> bool:
    return word in ("type", "edgetype", "direction") and any(
        cell.lower() in DIRECTION_WORDS for cell in table.column(column)
    )


def _weight_column(table: Table, header: list[str], others: dict[int, str]) -> int | None:
    for word in WEIGHT_WORDS:
        found = [k for k, other in others.items() if other == word]
        if len(found) > 1:
            raise table.remarks.fault(f"two columns are headed {quoted(header[found[0]])}.")
        if found:
            return found[0]
    numeric = [
        k
        for k, word in others.items()
        if not _NEVER_WEIGHTS.search(word) and any(map(is_number, table.column(k)))
    ]
    if len(numeric) != 1:
        return None
    table.remarks.note(f"took the column {quoted(header[numeric[0]])} for the weight.")
    return numeric[0]
