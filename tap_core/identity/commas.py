"""Commas in a list of authors: some stand between people, and some inside a name."""

import re
from collections.abc import Iterator

_SUFFIX = re.compile(r"(Jr|Sr)\.?|II|III|IV|[23](nd|rd)")
_LETTERS = re.compile(r"(?:[^\W\d_]{1,2}\.[ -]?|[^\W\d_]-)*(?:[^\W\d_]{1,2}\.|[^\W\d_])|[A-Z]{2,3}")
_LAST_STOP = re.compile(r"(?>[^.]*?[,;] )[^.]{2,}\.")


def names_in(text: str) -> Iterator[str]:
    """Authors as Scopus and PubMed list them: "Phillips J.C., Braun R." and the like."""
    # PubMed ends the list with a full stop, and puts a semicolon before a group's name.
    if _LAST_STOP.fullmatch(text):
        text = text[:-1]
    for piece in text.split(";"):
        parts = between_commas(piece)
        whole = ";" in text and len(parts) > 1 and not any(map(has_initials, parts))
        yield from [", ".join(parts)] if whole else parts


def between_commas(text: str) -> list[str]:
    """Initials and "Jr." belong to the name before them."""
    names: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if names and (_SUFFIX.fullmatch(part) or _are_initials(part)):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def has_initials(name: str) -> bool:
    """Whether it is a whole name such as "Griffin DK", "G. Kalbe" or "GA Kalbe"."""
    words = name.split()
    if len(words) < 2:
        return False
    leading = words[0][1:2] == "." or (_are_initials(words[0]) and not name.isupper())
    return leading or _are_initials(words[-1])


def _are_initials(text: str) -> bool:
    return _LETTERS.fullmatch(text) is not None and (
        text.isupper() or (text.istitle() and text.endswith("."))
    )
