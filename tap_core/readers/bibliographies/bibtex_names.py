"""The people in a BibTeX `author` field."""

import re

from ...identity.commas import names_in
from ...identity.names import without_asides
from ...text.escapes import plain_text

_AND = re.compile(r" (?:and|AND|And|\\?&)(?= )|(?<!\\);")
_SUFFIX = re.compile(r"(Jr|Sr)\.?|II|III|IV", re.IGNORECASE)
_INITIAL_FIRST = re.compile(r"\w\.[^,]*\w\w, \w\.[^,]*\w\w")
_PART = re.compile(r"\b(family|given|prefix|suffix) ?= ?([^,]*)")
_EDITORS = re.compile(r"(, (?:[Ee]ds\.?|[Ee]ditors)|\((?:[Ee]ds?\.?|[Ee]ditors?)\))$")
_ET_AL = re.compile(r",? et\.? al\.?$")


def read_names(field: str) -> list[str]:
    if are_editors(field):
        return []
    if "(" in field and "{" not in field:  # An affiliation may hold commas and "and".
        field = without_asides(field)
    text = f" {' '.join(field.split())} "
    return [name for part in _split(text) for name in _people(part.strip(" ,")) if name]


def are_editors(field: str) -> bool:
    """Whether the list ends in "Eds.", as one pasted from a reference does."""
    return _EDITORS.search(" ".join(field.rstrip()[-40:].split())) is not None


def _split(text: str) -> list[str]:
    """At each "and" that no braces protect."""
    if "{" not in text:
        return _AND.split(text)
    parts, start, position, depth = [], 0, 0, 0
    for found in _AND.finditer(text):
        depth += text.count("{", position, found.start()) - text.count("}", position, found.start())
        position = found.end()
        if depth <= 0:
            parts.append(text[start : found.start()])
            start = position
    # Braces that never close protect nothing.
    closed = depth + text.count("{", position) - text.count("}", position) <= 0
    return [*parts, text[start:]] if closed else _AND.split(text)


def _people(latex: str) -> list[str]:
    name = plain_text(latex)
    if latex.startswith("{") and _is_one_group(latex):
        return [name and f"{{{name}}}"]
    if "=" in name and "family" in (named := dict(_PART.findall(name))):  # BibLaTeX's long form.
        family = f"{named.get('prefix', '')} {named['family']}".strip()
        return [", ".join(filter(None, (family, named.get("given"), named.get("suffix"))))]
    if " al" in name:
        name = _ET_AL.sub("", name)
    if name.count(",") < 2 and not _INITIAL_FIRST.match(name):
        return [name]
    parts = [*filter(None, map(str.strip, name.split(",")))]
    if len(parts) == 3 and _SUFFIX.fullmatch(parts[1]):
        return [f"{parts[0]}, {parts[2]}, {parts[1]}"]
    if len(parts) == 3 and _SUFFIX.fullmatch(parts[2]):
        return [name]
    if len(parts) < 2 or "{" in latex.replace("{\\", ""):
        return [name]
    # People do put commas between authors, though BibTeX forbids it.
    people = list(names_in(f"{name},"))
    if all(" " in person for person in people):
        return people
    if len(parts) % 2 == 0:
        return [f"{family}, {given}" for family, given in zip(parts[::2], parts[1::2], strict=True)]
    return [name]


def _is_one_group(latex: str) -> bool:
    depth = 0
    for brace in re.finditer("[{}]", latex):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end() == len(latex)
    return False
