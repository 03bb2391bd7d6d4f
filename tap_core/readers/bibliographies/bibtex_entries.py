"""The syntax of BibTeX. A damaged entry never reaches past the start of the next one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..reports import Remarks, quoted
from ..text import read_blocks
from .tagged import MAX_RECORD_LENGTH

MAX_BRACE_DEPTH = 16
_MAX_KEYWORDS_LENGTH = 2**16
MAX_STRING_EXPANSION = 20

_BRACED = r"\{[^{}]*+\}"
for _ in range(MAX_BRACE_DEPTH - 1):
    _BRACED = rf"\{{[^{{}}]*+(?:{_BRACED}[^{{}}]*+)*+\}}"
_PIECE = re.compile(rf'{_BRACED}|"(?:[^"{{\\]++|\\[^{{]?|{_BRACED})*+"|[^\s,#{{}}()"=]++')
_VALUE = re.compile(rf"({_PIECE.pattern})((?:\s*+#\s*+(?:{_PIECE.pattern}))*+)")
_GAP = r"(?:[\s,\u200b]++|%.*+)*+"
# Scopus has names such as "funding_text 1", with a space or a no-break space.
_NAME = r"""[^\s=,{}"%()][^\n=,{}"]{0,80}+"""
_FIELD = re.compile(rf"{_GAP}({_NAME})\s*+=\s*+(?:{_VALUE.pattern}|(?=[,}}]))")
_END = re.compile(rf"{_GAP}[}})](?!{_GAP}{_NAME}=)")
_KEY = re.compile(r"\s*+([^,=\n]*+)\s*+(?:,|\Z)|\s*+([^\s,{\"]++),(?= *+\n)")
_START = re.compile(
    r"@[ \t]*+([a-zA-Z]{2,40}+)\s{0,80}+[{(]"
    r"(?P<sure>(?=[^,\n]{0,300}+,\s{0,200}+[\w-]{1,80}+\s{0,80}+=))?"
)
_NEXT_FIELD = re.compile(r"""(?:\n|(?<=[}"\d]),|\A)[ \t]*+([\w-]{1,80}+)[ \t]*+=\s*+(?=[{"\w])""")
_STRAY_FIELD = re.compile(r"\n[ \t]*+(?:author|title)[ \t]*+=", re.IGNORECASE)
_NO_RECORDS = ("string", "comment", "preamble")


class Entry(NamedTuple):
    line: int
    kind: str
    key: str
    fields: dict[str, str]
    """By their names in lower case, with each @string filled in."""


def read_entries(remarks: Remarks) -> Iterator[Entry]:
    scanner = _Scanner(remarks)
    for line, kind, body in _cut(remarks):
        if entry := scanner.read(line, kind, body):
            yield entry
    if mended := scanner.mended:
        remarks.note(
            "an entry has braces or quotes that do not pair off, and was read line by line "
            f"(line {mended[0]}; {len(mended):,} in all)."
        )


def _cut(remarks: Remarks) -> Iterator[tuple[int, str, str]]:
    """Each entry's line and kind, and the text from its opening brace to the next entry."""
    text, kind, line, opened = "", "comment", 1, 0
    for block in read_blocks(remarks, table=False):
        text += block.text.replace("\ufeff", "")
        start = 0
        for found in _START.finditer(text, opened):
            before = text[max(found.start() - 200, 0) : found.start()].rpartition("\n")[2].strip()
            following = found[1].lower()
            if before.startswith("%"):
                if following not in _NO_RECORDS and found["sure"] is not None:
                    place = line + text.count("\n", start, found.start())
                    remarks.skip([place], "an entry that is commented out")
                continue
            plain = not before and found[0].endswith("{")
            if plain or found["sure"] is not None or following in _NO_RECORDS:
                yield line, kind, text[opened : found.start()]
                line += text.count("\n", start, found.start())
                kind, start, opened = following, found.start(), found.end()
        text, opened = text[start:], opened - start
        if len(text) > MAX_RECORD_LENGTH:
            cause = f"the entry is over the limit of {MAX_RECORD_LENGTH:,} characters."
            raise remarks.fault(cause, line)
    yield line, kind, text[opened:]


class _Scanner:
    def __init__(self, remarks: Remarks) -> None:
        self.mended: list[int] = []
        self._remarks = remarks
        self._strings: dict[str, str] = {}
        self._allowance = MAX_RECORD_LENGTH
        self._line = 1

    def read(self, line: int, kind: str, body: str) -> Entry | None:
        self._line = line
        self._allowance += MAX_STRING_EXPANSION * len(body)
        if kind in _NO_RECORDS:
            fields, end = self._fields(body, 0) if kind == "string" else ({}, 0)
            self._strings.update(fields)
            self._report_stray_fields(body, end)
            return None
        found = _KEY.match(body)
        key, start = ((found[1] or found[2] or "").strip(), found.end()) if found else ("", 0)
        fields, end = self._fields(body, start)
        if fields and (closed := _END.match(body, end)):
            self._report_stray_fields(body, closed.end())
            return Entry(line, kind, key, fields)
        mended = self._fields_by_line(body[start:])
        if not mended or not {"author", "title"} & mended.keys():
            cause = "is cut short" if mended is None else "has no fields that can be read"
            self._remarks.skip_records([line], f"the entry {quoted(_printable(key))} {cause}")
            return None
        self.mended.append(line)
        return Entry(line, kind, key, mended)

    def _fields(self, body: str, position: int) -> tuple[dict[str, str], int]:
        fields: dict[str, str] = {}
        while found := _FIELD.match(body, position):
            position = found.end()
            name, first, rest = found.groups()
            if first:
                _add(fields, name, self._value(first, rest))
        return fields, position

    def _fields_by_line(self, body: str) -> dict[str, str] | None:
        """None where the text stops inside the authors or the title, which would be misread."""
        fields: dict[str, str] = {}
        parts = _NEXT_FIELD.split(body)
        for name, text in zip(parts[1::2], parts[2::2], strict=True):
            text = text.rstrip(", \t\n")
            whole = _VALUE.match(text)
            if whole and not text[whole.end() :].strip("}), \t\n"):
                _add(fields, name, self._value(*whole.groups()))
            elif text.endswith(("}", '"')):
                _add(fields, name, text.strip('{}", \t\n'))
            elif whole and text[whole.end() :].lstrip(", \t").startswith("\n"):
                _add(fields, name, self._value(*whole.groups()))
            elif parts[-1].rstrip(", \t\n") != text:
                _add(fields, name, text.lstrip('{"'))
            elif name.lower() in ("author", "title"):
                return None
        return fields

    def _value(self, first: str, rest: str) -> str:
        if not rest and first[0] in '{"':
            return first[1:-1]
        pieces = [
            piece[1:-1] if piece[0] in '{"' else self._strings.get(piece.lower(), piece)
            for piece in (first, *_PIECE.findall(rest))
        ]
        self._allowance -= sum(map(len, pieces))
        if self._allowance < 0:
            cause = f"its @strings expand to over {MAX_STRING_EXPANSION} times its size, the limit."
            raise self._remarks.fault(cause, self._line)
        return "".join(pieces)

    def _report_stray_fields(self, body: str, start: int) -> None:
        if found := _STRAY_FIELD.search(body, start):
            line = self._line + body.count("\n", 0, found.end())
            self._remarks.skip_records([line], "fields outside any entry (is an @ missing?)")


def _add(fields: dict[str, str], name: str, value: str) -> None:
    name = name.strip().lower()
    if name in ("keywords", "keyword") and name in fields:  # Elsevier repeats the field for each.
        if len(fields[name]) < _MAX_KEYWORDS_LENGTH:
            fields[name] += f";{value}"
    elif not fields.get(name):
        fields[name] = value


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()
