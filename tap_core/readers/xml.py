"""XML as a stream of elements. Nothing outside the file is ever opened."""

import re
from collections.abc import Collection, Iterable, Iterator
from html.entities import name2codepoint
from typing import Any, Literal

from lxml import etree

from .reports import Remarks
from .text import open_bytes

# libxml2 enforces these three.
MAX_DEPTH = 256
MAX_ENTITY_EXPANSION = 5
MAX_TEXT_BYTES = 10_000_000

Element = etree._Element

_CHUNK = 2**16
_LETTERS = "".join(
    f'<!ENTITY {name} "&#{code};">' for name, code in name2codepoint.items() if code > 127
)
_LIMITS = {
    "amplification|entity reference loop|entity nesting": (
        f"its entities expand to over {MAX_ENTITY_EXPANSION} times its size, the limit."
    ),
    "excessive depth": f"its elements are nested over {MAX_DEPTH} deep, the limit.",
    "too long|too big|huge|buffer size": f"a text is over the limit of {MAX_TEXT_BYTES:,} bytes.",
}


class _OwnDtd(etree.Resolver):
    """Stands in for whatever DTD a file names. dblp's declares only letters, as HTML has them."""

    def resolve(self, url: str, public_id: str, context: Any = None) -> Any:
        return self.resolve_string(_LETTERS, context, base_url=None)


def read_elements(
    remarks: Remarks, tags: Collection[str], events: Iterable[Literal["start", "end"]] = ("end",)
) -> Iterator[tuple[str, Element]]:
    """The elements called `tags`, in any namespace. `release` each when it has been used."""
    parser: Any = etree.XMLPullParser(
        events,
        tag=[f"{{*}}{tag}" for tag in tags],
        load_dtd=True,
        no_network=True,
        resolve_entities="internal",  # type: ignore[arg-type]
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    parser.resolvers.add(_OwnDtd())
    try:
        with open_bytes(remarks) as stream:
            chunk = _with_doctype(stream.read(_CHUNK))
            while chunk:
                parser.feed(chunk)
                _refuse_unknown_entities(parser, remarks)
                yield from parser.read_events()
                chunk = stream.read(_CHUNK)
        parser.close()
        yield from parser.read_events()
    except etree.XMLSyntaxError as error:
        raise remarks.fault(_cause(error.msg), error.lineno or None) from None


def release(element: Element) -> None:
    """Free an element that has ended, so that memory stays flat. Its parent keeps its own data."""
    element.clear()
    before, parent = element.getprevious(), element.getparent()
    if before is not None and parent is not None and not len(before) and not before.attrib:
        parent.remove(before)


def line_of(element: Element) -> int:
    line: object = element.sourceline
    return line if isinstance(line, int) else 1


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def root_name(start: str) -> str | None:
    """The name of the outermost element, if this is how an XML file starts."""
    prolog = r"\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>"
    found = re.match(rf"(?:{prolog})*+<(?:[\w.-]+:)?([^\W\d][\w.-]*)[\s/>]", start, re.DOTALL)
    return found[1] if found else None


def _with_doctype(start: bytes) -> bytes:
    """An excerpt of dblp may have kept the entities and lost the line that declares them."""
    declaration = re.match(rb"(\xef\xbb\xbf)?(<\?xml\s[^>]*>|(?=\s*<\w))", start)
    if declaration is None or b"<!DOCTYPE" in start:
        return start
    return declaration[0] + b'<!DOCTYPE any SYSTEM "letters">' + start[declaration.end() :]


def _refuse_unknown_entities(parser: Any, remarks: Remarks) -> None:
    """In a file with a DTD, libxml2 drops an unknown entity and reads on."""
    for entry in parser.feed_error_log:
        if entry.type_name.endswith("UNDECLARED_ENTITY"):
            raise remarks.fault(_cause(entry.message), entry.line)


def _cause(message: str) -> str:
    for pattern, cause in _LIMITS.items():
        if re.search(pattern, message, re.IGNORECASE):
            return cause
    if entity := re.search(r"Entity '(.{1,60}?)' not defined", message):
        return f"the entity &{entity[1]}; is unknown, or lies outside the file, which is not read."
    message = " ".join(re.sub(r",? line \d+, column \d+$", "", message).split())
    return f"the XML is damaged or cut short ({message[:200]})."
