"""Tables out to files."""

from typing import IO

import polars as pl

# What a spreadsheet would run as a formula. A plain signed number is harmless.
_FORMULA = r"^\s*[=+\-@]|^[\t\r]"
_NUMBER = r"^[+-]?\d+(\.\d+)?$"


def write_csv(table: pl.DataFrame, file: IO[bytes], header: bool, verbatim: bool) -> None:
    """Append rows to a file. Unless `verbatim`, an apostrophe keeps formula-like text as text."""
    if not verbatim:
        text = pl.col(pl.String)
        risky = text.str.contains(_FORMULA) & ~text.str.contains(_NUMBER)
        table = table.with_columns(pl.when(risky).then("'" + text).otherwise(text).name.keep())
    file.write(table.write_csv(include_header=header).encode())
