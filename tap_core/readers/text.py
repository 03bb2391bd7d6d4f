"""A file, gzipped or not, as bytes, as text or as blocks of whole lines."""

import gzip
import re
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase, BufferedReader, RawIOBase, TextIOWrapper
from typing import TYPE_CHECKING, NamedTuple, TextIO

from .reports import Remarks

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

MAX_FILE_BYTES = 8 * 2**30
MAX_UNPACKED_BYTES = 8 * 2**30
MAX_EXPANSION = 500  # Real tables, even of zeros, pack less well; a gzip bomb reaches 1,000.
MAX_LINE_LENGTH = 2**20
BLOCK_LENGTH = 2**22
START_LENGTH = 2**16
NOT_UTF8 = 'the text is not UTF-8. Save the file as UTF-8 (in Excel, "CSV UTF-8").'

_KEEP = "surrogateescape"
_MAX_LINES_IN_CELL = 1000
_OTHER_FORMATS = {
    "a Pajek file": r"^\s*\*(vertices\s+\d|network\s)",
    "a GML file": r"^\s*graph\s*\[",
    "a Graphviz file": r"^\s*(strict\s+)?(di)?graph\b[^\n,;|]*\{",
    "a GDF file": r"^nodedef>",
    "a UCINET file": r"\A\s*dl[\s,]+n\s*=",
    "a Matrix Market file": r"\A%%MatrixMarket",
    "XML or HTML": r"\A\s*<([?!]|[a-z][\w:-]*(\s+[\w:-]+=|>\s*(<[^>\n]*>\s*<|$)))",
    "JSON": r"""\A\s*(\{\s*["'}]|\[\s*([\[{"\]]|$|\d+, ?\d))""",
    "BibTeX": r"^\s*@[a-z]+\s*\{",
    "a RIS, MEDLINE or Web of Science export": r"^(TY  - |PMID- |FN (Clarivate|Thomson|ISI))",
    "an AMiner file": r"^#index ?\w+\s*$",
    "a PDF or RTF document": r"\A(%PDF-|\{\\rtf)",
    "a Git LFS pointer": r"\Aversion https://git-lfs",
}


class Block(NamedTuple):
    line: int
    """The number of its first line, counted from 1."""
    text: str
    """Ends in a line feed. Bytes that are not UTF-8 stand as surrogates."""

    def line_at(self, position: int) -> int:
        return self.line + self.text.count("\n", 0, position)

    def encode(self, remarks: Remarks) -> bytes:
        try:
            return self.text.encode()
        except UnicodeEncodeError as error:
            raise remarks.fault(NOT_UTF8, self.line_at(error.start)) from None


class _Limited(RawIOBase):
    """What a file unpacks to, as far as the limits allow."""

    def __init__(self, source: BufferedIOBase, size: int, remarks: Remarks) -> None:
        self._source, self._size, self._remarks = source, size, remarks
        self._unpacked = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        fault = self._remarks.fault
        try:
            count = self._source.readinto(buffer)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise fault("the gzip file is damaged or cut short.") from None
        except OSError as error:
            raise fault(f"the file cannot be read ({error.strerror}).") from None
        self._unpacked += count
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise fault(f"it unpacks to over {MAX_UNPACKED_BYTES / 2**30:g} GiB, the limit.")
        if self._size and self._unpacked > max(MAX_EXPANSION * self._size, 16 * BLOCK_LENGTH):
            raise fault(f"it unpacks to over {MAX_EXPANSION} times its size, the limit.")
        return count


@contextmanager
def open_bytes(remarks: Remarks) -> Iterator["BufferedReader[_Limited]"]:
    """The file, gunzipped if need be. Reading past a limit raises `InputError`."""
    try:
        size = remarks.path.stat().st_size
        raw = remarks.path.open("rb")
    except FileNotFoundError:
        raise remarks.fault("there is no such file.") from None
    except IsADirectoryError:
        raise remarks.fault("this is a folder. Name the files in it.") from None
    except OSError as error:
        raise remarks.fault(f"the file cannot be read ({error.strerror}).") from None
    with raw:
        if size > MAX_FILE_BYTES:
            raise remarks.fault(f"the file is over the limit of {MAX_FILE_BYTES / 2**30:g} GiB.")
        source = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        with BufferedReader(_Limited(source, size, remarks), START_LENGTH) as stream:
            yield stream


@contextmanager
def open_text(remarks: Remarks, errors: str = _KEEP) -> Iterator[TextIO]:
    """UTF-8, or UTF-16 where a BOM says so. Every line end reads as a line feed.

    Stray bytes do no harm in a comment, so by default they are refused later, and only in a row.
    """
    with open_bytes(remarks) as stream:
        wide = stream.peek(2).startswith((BOM_UTF16_LE, BOM_UTF16_BE))
        try:
            yield TextIOWrapper(stream, "utf-16" if wide else "utf-8-sig", errors)
        except UnicodeDecodeError:
            raise remarks.fault("the UTF-16 text is damaged or cut short.") from None


def read_start(remarks: Remarks) -> str:
    """The first characters of any file, binary ones too, by which to tell its format."""
    with open_text(remarks) as stream:
        return stream.read(START_LENGTH)


def read_blocks(remarks: Remarks, *, table: bool = True, errors: str = _KEEP) -> Iterator[Block]:
    """Of a `table`, quoted cells are kept whole, and other formats are refused by name."""
    with open_text(remarks, errors) as stream:
        yield from _cut(stream, remarks, table)


def _cut(stream: TextIO, remarks: Remarks, table: bool) -> Iterator[Block]:
    line = 1
    while text := stream.read(BLOCK_LENGTH):
        text += stream.readline(MAX_LINE_LENGTH)
        if table and '"' in text and text.count('"') % 2:
            text += _rest_of_cell(stream)
        block = Block(line, text if text.endswith("\n") else text + "\n")
        if "\0" in text:
            raise remarks.fault(
                "this is a binary file, or UTF-16 without its byte order mark. Unpack it, or save "
                "it as UTF-8 text."
            )
        if table and line == 1:
            _refuse_other_formats(text[:START_LENGTH], remarks)
        _refuse_long_lines(block, remarks)
        yield block
        line = block.line_at(len(block.text))


def _rest_of_cell(stream: TextIO) -> str:
    """The lines up to the end of a quoted cell, so that a block does not end inside one."""
    rest = ""
    for _ in range(_MAX_LINES_IN_CELL):
        rest += (line := stream.readline(MAX_LINE_LENGTH + 1))
        if line.count('"') % 2 or len(rest) > MAX_LINE_LENGTH:
            break
    return rest


def _refuse_other_formats(start: str, remarks: Remarks) -> None:
    start = re.sub(r"\s*\n\s*", "\n", re.sub(r"[^\S\n]{3,}", "  ", start))
    for name, pattern in _OTHER_FORMATS.items():
        if re.search(pattern, start, re.IGNORECASE | re.MULTILINE):
            raise remarks.fault(
                f"this looks like {name}, not a table. Save it as CSV, with a header."
            )


def _refuse_long_lines(block: Block, remarks: Remarks) -> None:
    start = 0
    while start < len(block.text):
        end = block.text.rfind("\n", start, start + MAX_LINE_LENGTH)
        if end < 0:
            cause = f"the line is over the limit of {MAX_LINE_LENGTH:,} characters."
            raise remarks.fault(cause, block.line_at(start))
        start = end + 1
