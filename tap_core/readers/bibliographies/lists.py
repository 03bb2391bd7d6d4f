"""Several values in one cell."""

import json

import polars as pl

QUOTED_LIST = r"""(?s)^(\[\s*(["'].*["'])?\s*\]|c\(".*"\)|\{"[^"]*"(,"[^"]*")*\})$"""
"""As pandas, R and PostgreSQL write one."""
_BARE_LIST = r"^\[[^\[\];|]*\]$"
_PYTHON_ITEM = r""""([^"\\]|\\.)*"|'([^'\\]|\\.)*'"""


def split_list(cells: pl.Series) -> pl.Series:
    """Values between semicolons, or else bars, or in a list as a program writes one."""
    if len(escaped := cells.str.contains(r'^\[".*\\u').arg_true()):
        cells = cells.clone().scatter(escaped, [_decoded(cell) for cell in cells[escaped]])
    cell = pl.first().str.strip_chars()
    item = pl.element().str.slice(1, pl.element().str.len_chars() - 2)
    close = cell.str.strip_suffix(";").str.replace_all("; ", ";", literal=True)
    by_semicolons = close.replace("", None).str.split(";")
    lists = (
        pl.when(cell.str.contains(QUOTED_LIST))
        .then(cell.str.extract_all(_PYTHON_ITEM).list.eval(_unescaped(item)))
        .when(cell.str.contains(_BARE_LIST))
        .then(cell.str.strip_chars("[]").str.split(","))
        .when(cell.str.contains("|", literal=True) & ~cell.str.contains(";", literal=True))
        .then(cell.str.split("|"))
        .otherwise(by_semicolons)
    )
    # Polars would work out every branch.
    plain = not cells.str.contains(r"^\s*(\[|\{|c\()|\|").any()
    return cells.to_frame().select((by_semicolons if plain else lists).fill_null([])).to_series()


def split_citations(cells: pl.Series) -> pl.Series:
    """Cited works as text. Scopus also puts semicolons between the authors of one work."""
    return split_list(cells.str.replace_all(r"(\p{Lu}\.(?: Jr\.)?); ", "${1}, "))


def _decoded(cell: str) -> str:
    try:
        text = json.dumps(json.loads(cell), ensure_ascii=False)
        return text.encode(errors="replace").decode()
    except (ValueError, RecursionError):
        return cell


def _unescaped(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"\\(['\"\\])", "${1}")
