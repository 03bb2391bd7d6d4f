"""Tables that are not text: workbooks and Parquet."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Literal

import polars as pl

from .reports import Remarks, quoted
from .text import MAX_FILE_BYTES, Block

MAX_WORKBOOK_BYTES = 2**30  # Unpacked. A workbook is read whole.
MAX_SHEET_CELLS = 10**8
MAX_PARQUET_ROWS = 2 * 10**8

_ROWS_A_BLOCK = 200_000
_SIGNATURES: dict[bytes, Literal["xlsx", "parquet"]] = {
    b"PAR1": "parquet",
    b"PK\x03\x04": "xlsx",
    b"\xd0\xcf\x11\xe0": "xlsx",  # The older .xls, which Web of Science still exports.
}


def kind_of(path: Path) -> Literal["xlsx", "parquet"] | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return _SIGNATURES.get(file.read(4))


def read_parquet(
    remarks: Remarks, columns: list[str] | None = None, rows: int | None = None
) -> pl.DataFrame:
    try:
        table = pl.scan_parquet(remarks.path, glob=False, hive_partitioning=False)
        size = remarks.path.stat().st_size
        if size > MAX_FILE_BYTES or table.select(pl.len()).collect().item() > MAX_PARQUET_ROWS:
            limit = f"{MAX_FILE_BYTES / 2**30:g} GiB or {MAX_PARQUET_ROWS:,} rows"
            raise remarks.fault(f"the file is over the limit of {limit}.")
        return (
            table.select(pl.selectors.by_name(columns) if columns else pl.all())
            .slice(0, rows)
            .collect()
        )
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise remarks.fault("the Parquet file is damaged or cut short.") from None


def read_sheets(remarks: Remarks) -> dict[str, pl.DataFrame]:
    """A workbook's visible sheets that are not empty, as text. Row k is the sheet's row k + 1."""
    import fastexcel

    try:
        if zipfile.is_zipfile(remarks.path):
            _check_size(remarks)
        workbook = fastexcel.read_excel(remarks.path.read_bytes())
        sheets = (
            workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            for name in workbook.sheet_names
        )
        found = {
            sheet.name: sheet.to_polars().fill_null("")
            for sheet in sheets
            if sheet.height and sheet.visible == "visible"
        }
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, EOFError):
        raise remarks.fault(
            "this is not a workbook that can be read: it is damaged, has a password, or is "
            "another kind of archive. Unpack it, or save it as .xlsx."
        ) from None
    if not found:
        raise remarks.fault("the workbook is empty.")
    return found


def as_text(column: pl.Series) -> pl.Series:
    """A Parquet column's values as a user would type them."""
    if column.dtype.is_float():  # pandas turns whole numbers into floats in a column with gaps.
        return column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return column.cast(pl.String)


def read_blocks(remarks: Remarks) -> Iterator[Block]:
    """A workbook's sheet as comma-separated text, so that it is judged as any other table is."""
    sheets = read_sheets(remarks)
    if len(sheets) > 1:
        raise remarks.fault(
            f"the workbook has several sheets: {quoted(*sheets)}. Save the one that you mean as a "
            "file of its own."
        )
    line = 1
    for rows in next(iter(sheets.values())).iter_slices(_ROWS_A_BLOCK):
        text = rows.with_columns(pl.all().replace("", None)).write_csv(include_header=False)
        yield Block(line, text)
        line += text.count("\n")


def _check_size(remarks: Remarks) -> None:
    with zipfile.ZipFile(remarks.path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
            limit = f"{MAX_WORKBOOK_BYTES / 2**30:g} GiB"
            raise remarks.fault(f"it unpacks to over {limit}, the limit. Save it as CSV.")
        # One cell in a far corner makes the reader allocate all those before it.
        for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
            with archive.open(name) as sheet:
                span = re.search(rb'dimension ref="\w+:([A-Z]+)([0-9]{1,9})"', sheet.read(2**16))
            columns = reduce(lambda sum, letter: 26 * sum + letter - 64, span[1], 0) if span else 0
            if span and columns * int(span[2]) > MAX_SHEET_CELLS:
                raise remarks.fault(
                    f"a sheet spans over {MAX_SHEET_CELLS:,} cells, the limit. Delete the rows and "
                    "columns outside the table."
                )
