"""Text that stays text in XML or HTML."""

import polars as pl

# XML 1.0 has no way to write a control character, so each becomes its picture: ESC is ␛.
_ESCAPES = {
    **{chr(code): chr(0x2400 + code) for code in range(32)},
    **{character: f"&#{ord(character)};" for character in "\t\n\r\x85\u2028"},
    **dict.fromkeys("\ufffe\uffff", "\ufffd"),
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
}


def escaped(column: str, kind: pl.DataType | type[pl.DataType] = pl.String) -> pl.Expr:
    """A column's values, fit for an element or an attribute."""
    if kind != pl.String:
        return pl.col(column).cast(pl.String)
    return pl.col(column).str.replace_many(_ESCAPES)


def type_name(kind: pl.DataType) -> str:
    """GraphML and GEXF agree on these."""
    return "double" if kind.is_float() else "long" if kind.is_integer() else "string"
