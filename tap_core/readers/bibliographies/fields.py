"""What people call a paper's fields, and how they put several values in one."""

import json
import re
from collections.abc import Callable, Iterator

import polars as pl

from ..reports import quoted

# As `header.keyword` spells them. Where a file has several, the earlier is the better.
FIELD_NAMES = {
    field: tuple(names.split())
    for field, names in {
        "id": "id paperid publicationid articleid documentid workid recordid pmid",
        "doi": "doi articledoi paperdoi digitalobjectidentifier",
        "title": "title articletitle documenttitle papertitle primarytitle titel titre titulo",
        "abstract": "abstract abstractnote paperabstract abstracttext summary",
        "venue": "venue sourcetitle journal journaltitle journalname journalbook publicationtitle "
        "containertitle booktitle conference publication source",
        "year": "year publicationyear pubyear yearpublished yearofpublication publicationdate "
        "datepublished published date jahr",
        "volume": "volume vol bibliovolume",
        "pages": "pagestart startpage firstpage bibliofirstpage pages pagination page",
        "authors": "authorfullnames authorfullname authornamesdeduped authors author authornames "
        "authorname authorlist creators creator writers autoren auteurs autores",
        "author_ids": "authorids authorid authorsid authorsids",
        "orcids": "orcids orcid",
        "references": "references referenceids referencedworks citedreferences "
        "internalreferences cites refs citedids citedpapers",
        "tags": "tags keywords categories authorkeywords keyword category subjects",
    }.items()
}

_TEXTS = pl.List(pl.String)
QUOTED_LIST = r"""(?s)^(\[\s*(["'].*["'])?\s*\]|c\(".*"\)|\{"[^"]*"(,"[^"]*")*\})$"""
"""As pandas, R and PostgreSQL write one."""
_BARE_LIST = r"^\[[^\[\];|]*\]$"
_PYTHON_ITEM = r""""([^"\\]|\\.)*"|'([^'\\]|\\.)*'"""
_AND = re.compile(r",? (?:and|&) ", re.IGNORECASE)
_SUFFIX = re.compile(r"(Jr|Sr)\.?|II|III|IV|[23](nd|rd)")
_LETTERS = re.compile(r"(?:[^\W\d_]{1,2}\.[ -]?|[^\W\d_]-)*(?:[^\W\d_]{1,2}\.|[^\W\d_])|[A-Z]{2,3}")


def split_list(cells: pl.Series) -> pl.Series:
    """Values between semicolons, or else bars, or in a list as a program writes one."""
    if len(escaped := cells.str.contains(r'^\[".*\\u').arg_true()):
        cells = cells.clone().scatter(escaped, [_decoded(cell) for cell in cells[escaped]])
    cell = pl.first().str.strip_chars()
    item = pl.element().str.slice(1, pl.element().str.len_chars() - 2)
    by_semicolons = cell.str.strip_suffix(";").replace("", None).str.split(";")
    lists = (
        pl.when(cell.str.contains(QUOTED_LIST))
        .then(cell.str.extract_all(_PYTHON_ITEM).list.eval(_unescaped(item)))
        .when(cell.str.contains(_BARE_LIST))
        .then(cell.str.strip_chars("[]").str.split(","))
        .when(cell.str.contains("|", literal=True) & ~cell.str.contains(";", literal=True))
        .then(cell.str.split("|"))
        .otherwise(by_semicolons)
    )
    plain = not cells.str.contains(
        r"^\s*(\[|\{|c\()|\|"
    ).any()  # Polars would work out every branch.
    return cells.to_frame().select((by_semicolons if plain else lists).fill_null([])).to_series()


def split_citations(cells: pl.Series) -> pl.Series:
    """Cited works as text. Scopus also puts semicolons between the authors of one work."""
    return split_list(cells.str.replace_all(r"(\p{Lu}\.(?: Jr\.)?); ", "${1}, "))


def split_at_commas(cells: pl.Series) -> pl.Series:
    """Authors as Scopus and PubMed list them: "Phillips J.C., Braun R." and the like."""
    # PubMed ends the list with a full stop, and puts a semicolon before a group's name.
    cells = cells.str.replace(r"^([^.]*(?:, |; | )[^.]{2,})\.$", "${1}")

    def names(cell: str) -> Iterator[str]:
        for piece in cell.split(";"):
            parts = _joined(_parts(piece))
            whole = ";" in cell and len(parts) > 1 and not any(map(_has_initials, parts))
            yield from [", ".join(parts)] if whole else parts

    found = pl.Series([cell and "\0".join(names(cell)) for cell in cells], dtype=pl.String)
    return found.replace("", None).str.split("\0").fill_null([])


def split_names(cells: pl.Series, refuse: Callable[[int, str], Exception]) -> pl.Series:
    """The authors in each cell. `refuse(row, cause)` makes the error for an ambiguous one.

    Whether a comma stands between people or inside a name is judged from all the cells.
    """
    lists = split_list(cells.str.replace_all(r";\s+and\s", "; "))
    whole = ~cells.str.contains(rf"[;|]|^\s*[\[{{]|{QUOTED_LIST}").fill_null(True)
    rows = (whole & cells.str.contains(r"(?i),|\s(and|&)\s")).arg_true()
    if rows.is_empty():
        return lists
    groups = [
        [_joined(_parts(group)) for group in _AND.split(" ".join(cell.split()))]
        for cell in cells[rows]
    ]
    parts = [group for cell in groups for group in cell]
    inside = lists.filter(~whole).explode().str.contains(",", literal=True).any() or any(
        len(group) == 2 and " " not in group[0] for group in parts
    )
    between = any(len(group) > 2 for group in parts) or any(
        len(cell) > 1 and len(cell[0]) > 1 and len(cell[-1]) == 1 for cell in groups
    )
    if not (inside or between):
        # Few people have two family names and two given names, and no half stands alone.
        pairs = {tuple(group) for group in parts if len(group) == 2}
        alone = {*lists.explode().str.strip_chars()}
        between = len(pairs) > 1 or any(part in alone for pair in pairs for part in pair)

    def names(row: int, group: list[str]) -> list[str]:
        if len(group) < 2 or all(map(_has_initials, group)):
            return group
        full = all(" " in part or part.lower() == "others" for part in group)
        if len(group) == 2 and (not full or (inside and not between)):
            return [", ".join(group)]
        if len(group) == 2 and not (between and not inside):
            raise refuse(row, _ambiguous(group))
        if 2 * sum(" " in part for part in group) <= len(group):
            raise refuse(row, _ambiguous(group))
        return group

    found = [
        "\0".join(name for group in cell for name in names(row, group))
        for row, cell in zip(rows, groups, strict=True)
    ]
    split = cells.clone().scatter(rows, found).str.split("\0")
    chosen = pl.repeat(False, len(cells), eager=True).scatter(rows, True)
    return split.zip_with(chosen, lists)


def _parts(group: str) -> list[str]:
    return [part for part in map(str.strip, group.split(",")) if part]


def _joined(parts: list[str]) -> list[str]:
    """Initials and "Jr." belong to the name before them."""
    names: list[str] = []
    for part in parts:
        if names and (_SUFFIX.fullmatch(part) or _are_initials(part)):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def _are_initials(text: str) -> bool:
    return _LETTERS.fullmatch(text) is not None and (
        text.isupper() or (text.istitle() and text.endswith("."))
    )


def _has_initials(name: str) -> bool:
    """Whether it is a whole name such as "Griffin DK", "G. Kalbe" or "GA Kalbe"."""
    words = name.split()
    if len(words) < 2:
        return False
    leading = words[0][1:2] == "." or (_are_initials(words[0]) and not name.isupper())
    return leading or _are_initials(words[-1])


def _decoded(cell: str) -> str:
    try:
        text = json.dumps(json.loads(cell), ensure_ascii=False)
        return text.encode(errors="replace").decode()
    except (ValueError, RecursionError):
        return cell


def _ambiguous(parts: list[str]) -> str:
    return (
        f"holds {quoted(', '.join(parts))}, where a comma may stand between people or inside a "
        "name. End each name with `;`."
    )


def _unescaped(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"\\(['\"\\])", "${1}")
