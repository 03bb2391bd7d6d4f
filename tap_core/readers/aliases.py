"""An alias file: on each row, two names or ids of one person."""

from pathlib import Path

import polars as pl

from ..identity.aliases import ALIASES
from .header import Header, keyword
from .reports import quoted
from .table import Table

_HEADINGS = {
    "alias": {"alias", "from", "variant", "label", "old", "oldname", "duplicate", "wrong"},
    "person": {"person", "to", "into", "canonical", "replaceby", "new", "newname", "preferred"},
    "merge": {"merge", "same"},
}
_VAGUE = {"name", "id", "author", "name1", "name2", "canonicalname", "realname", "keep", "correct"}
_YES = ["yes", "y", "x", "1", "true"]
_NO = ["no", "n", "0", "false"]


def read_aliases(path: Path) -> pl.DataFrame:
    """As `ALIASES`. Where there is a `merge` column, a row counts only if it says yes or no."""
    table = Table(path, _is_header)
    headings = [keyword(cell) for cell in table.header or []]
    places = {
        role: k
        for role, known in _HEADINGS.items()
        for k, each in enumerate(headings)
        if each in known
    }
    if not {"alias", "person"} <= places.keys():
        if max(len(headings), *map(len, table.sample)) != 2:
            raise table.remarks.fault(
                "an alias file has two columns: a name or id, and the person whom it means. "
                'Put a name with a comma in quotes, as in "Doe, J.",John Doe.'
            )
        turned = places.get("alias") == 1 or places.get("person") == 0
        places = {"alias": int(turned), "person": int(not turned)}

    parts = []
    for rows in table.rows(max(len(headings), 2)):
        verdict = pl.repeat("yes", len(rows.lines), eager=True)
        if "merge" in places:
            verdict = rows.cells.to_series(places["merge"]).str.strip_chars().str.to_lowercase()
            unclear = ~verdict.is_in([*_YES, *_NO, ""])
            rows.refuse(
                unclear, f"`merge` takes yes or no, not {quoted(*verdict.filter(unclear))}."
            )
        # An apostrophe is how `tap duplicates` keeps a spreadsheet from running a name.
        sides = {
            role: rows.ids(places[role], role).str.strip_chars().str.replace(r"^'([=+@-])", "$1")
            for role in ("alias", "person")
        }
        parts.append(
            pl.DataFrame({**sides, "merge": verdict.is_in(_YES)}, ALIASES).filter(verdict != "")
        )
    if (aliases := pl.concat(parts)).is_empty():
        raise table.remarks.fault("no row says yes or no in the column `merge`.")
    return aliases


def _is_header(row: list[str], below: list[list[str]]) -> Header | None:
    known = _VAGUE.union(*_HEADINGS.values())
    return Header.NAMED if sum(keyword(cell) in known for cell in row) >= 2 else None
