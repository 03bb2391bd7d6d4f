"""Elements of graphs that may be nested in each other."""

from ..xml import Element


def line_of(element: Element) -> int:
    line: object = element.sourceline
    return line if isinstance(line, int) else 1


def forget(element: Element) -> None:
    """Free an element that has ended. Unlike `xml.release`, this leaves its parent's own data."""
    element.clear()
    before, parent = element.getprevious(), element.getparent()
    if before is not None and parent is not None and not len(before) and not before.attrib:
        parent.remove(before)
