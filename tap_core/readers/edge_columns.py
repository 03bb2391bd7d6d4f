"""Which columns of an edge list hold the follower, the influencer, the weight and the direction."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from .header import Header, keyword, named_columns
from .numbers import is_number
from .reports import quoted
from .table import Table

FIELDS = ("follower", "influencer", "source", "target", "weight")
WEIGHT_WORDS = ("weight", "weights", "edgeweight", "strength", "value", "count", "score")
DIRECTION_WORDS = ("directed", "undirected", "mutual")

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
# Words that head a column of nodes, and that hardly name one.
_ROLE = re.compile(
    "(first|second|other|main|left|right|co|re)?(node|vertex|user|author|paper|person|people|name"
    "|id|article|patent|doc|document|work|item|entity|member|friend|partner|contact|colleague"
    "|collaborator|neighbou?r|peer|student|pupil|teacher|tutor|advis[eo]r|advisee|supervisor"
    "|mentor|mentee|parent|child|manager|employee|employer|boss|leader|follower|influencer|fan"
    "|actor|director|writer|film|movie|artist|song|book|reader|buyer|seller|customer|supplier"
    "|product|company|firm|owner|investor|lender|borrower|donor|caller|callee|sender|receiver"
    "|tweeter|account|page|site|player|team|club|winner|loser|head|tail|subject|object|who|whom"
    "|researcher|scientist|reviewer|editor|journal|institution|character|gene|protein|word"
    "|source|target|von|nach|quelle|ziel|origen|destino|cible|autor|auteur)s?(id|name)?[12ab]?"
)
_NOT_NODES = ("weight", "topic", "title", "authors", "abstract", "year", "name", "label")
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
    evidence: str | None = None
    """How the header tells the direction, if it does."""
    headed: bool = False


def is_edge_header(
    row: list[str], below: list[list[str]], named: Mapping[str, str] = {}
) -> Header | None:
    if named:
        return Header.NAMED if len(named_columns(row, named)) == len(named) else None
    if len(row) < 2 or any(map(is_number, row[:3])):
        return None
    if named_ends(row):
        return Header.NAMED
    return Header.LIKELY if _is_unlike(row, below) else None


def _is_unlike(row: list[str], below: list[list[str]]) -> bool:
    others = [cell for other in below for cell in other[:2]]
    if row[0] in others or row[1] in others:
        return False
    if keyword(row[1]) in _NOT_NODES:
        return True
    if len(row) > 2:
        # A first row whose weight is mistyped is a fault, not a header.
        mistyped = keyword(row[2]) in ("", "na", "null", "none") or re.search(r"\d", row[2])
        weighted = any(len(other) == len(row) and is_number(other[2]) for other in below[:1])
        if keyword(row[2]) in WEIGHT_WORDS or (weighted and not mistyped):
            return True
    if len(below) > 1 and len(row) == len(below[0]) and all(map(is_number, others)):
        return True
    stem = _numbered_stem(row)
    if stem:
        return bool(others) and not any(keyword(cell).startswith(stem) for cell in others)
    if len(row) != len(below[0] if below else row) or any(map(is_number, row)):
        return False
    roles = [bool(_ROLE.fullmatch(keyword(cell))) for cell in (*row[:2], *others)]
    if others and all(roles[:2]) and 4 * sum(roles[2:]) < len(others):
        return True
    shapes = {*map(_shape, others)}
    return len(below) > 2 and len(shapes) == 1 and not shapes & {*map(_shape, row[:2])}


def _shape(cell: str) -> tuple[bool, ...]:
    """What ids of one kind have in common, be they full names, addresses or codes."""
    return " " in cell, "@" in cell, any(map(str.isdigit, cell)), cell[:1].isupper()


def _numbered_stem(row: list[str]) -> str:
    """`author` for a row that starts with `author1,author2`."""
    pair = _NUMBERED_ENDS.fullmatch(" ".join(map(keyword, row[:2])))
    return pair[1] if pair else ""


def find_edge_columns(table: Table, named: Mapping[str, str], *, reverse: bool) -> EdgeColumns:
    """`named` gives the heading of any of `FIELDS`."""
    header = table.header
    chosen = named_columns(header or [], named)
    if len(chosen) < len(named):
        raise table.remarks.fault(f"no row has the headings {quoted(*named.values())}.")
    if header is None:
        header = table.commented_header()
        if len(header) != table.width or not named_ends(header):
            return _without_header(table, reverse)
    ends = _chosen_ends(table, chosen) or named_ends(header) or _leading_ends(table, header)
    follower, influencer, has_roles = ends
    left, right = sorted((follower, influencer))
    evidence = f"as the header `{header[left]},{header[right]}` says" if has_roles else None
    if reverse and has_roles:
        follower, influencer = right, left
        table.remarks.note(f"--reverse makes the column {quoted(header[left])} the influencer.")
    elif reverse:
        follower, influencer = influencer, follower

    others = {k: keyword(header[k]) for k in range(len(header)) if k not in (left, right)}
    direction = next((k for k, word in others.items() if _gives_direction(word, table, k)), None)
    if direction is not None:
        evidence = "as the Type column says"
    weight = chosen["weight"] if "weight" in chosen else _weight_column(table, header, others)
    if unused := [header[k] for k in others if header[k] and k not in (weight, direction)]:
        advice = " Every row weighs 1; head a column `weight` to use it." if weight is None else ""
        table.remarks.note(f"did not use the column {quoted(*unused)}.{advice}")
    return EdgeColumns(len(header), follower, influencer, weight, direction, evidence, headed=True)


def _without_header(table: Table, reverse: bool) -> EdgeColumns:
    if table.width not in (2, 3):
        raise table.remarks.fault(
            f"an edge list's row is `follower influencer [weight]`, but this has {table.width} "
            f"field{'s' if table.width > 1 else ''}: {quoted(*table.sample[0])}. Separate fields "
            "with commas or tabs, and name any further columns in a header such as "
            "`source,target,weight,year`.",
            table.line,
        )
    return EdgeColumns(table.width, int(reverse), int(not reverse), 2 if table.width == 3 else None)


def _chosen_ends(table: Table, chosen: Mapping[str, int]) -> tuple[int, int, bool] | None:
    for tail, head in ("follower", "influencer"), ("source", "target"):
        if tail in chosen and head in chosen:
            return chosen[tail], chosen[head], tail == "follower"
    if chosen.keys() - {"weight"}:
        raise table.remarks.fault(
            "name the columns of both ends: follower and influencer, or source and target."
        )
    return None


def _leading_ends(table: Table, header: list[str]) -> tuple[int, int, bool]:
    """The first two columns, where a header of unknown words leaves no other choice."""
    first = int(not header[0] and len(header) > 2)  # pandas writes its index with no heading.
    words = [keyword(heading) for heading in header[first:]]
    plain = len(words) <= 3 or words[2] in WEIGHT_WORDS or _numbered_stem(words)
    if not plain or {*words[:2]} & {*_NOT_NODES}:
        raise table.remarks.fault(
            f"an edge list needs two columns of nodes, but the header is {quoted(*header)}. If it "
            "is one, head them `source` and `target`, or `follower` and `influencer`, or name "
            "them with --column. Give a table of nodes with --nodes."
        )
    table.remarks.note(f"took {quoted(*header)} for a header.")
    return first, first + 1, False


def named_ends(header: list[str]) -> tuple[int, int, bool] | None:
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
