"""A JSON value as a field of a paper, however it was written. `ValueError` says what is amiss."""

from functools import lru_cache
from typing import Any

from ..header import keyword

Person = tuple[str, str | None, str | None]
"""A name, an id and an ORCID."""

_MAX_WORDS = 100_000
_PARTS = {
    key: part
    for part, keys in {
        "name": "name authorname displayname fullname literal text raw named title value term "
        "keyword category",
        "family": "family familyname last lastname surname",
        "given": "given givenname givennames first firstname forename",
        "middle": "middle middlename",
        "particle": "nondroppingparticle",
        "dropping": "droppingparticle",
        "suffix": "suffix",
        "id": "id ids authorid paperid pid",
        "doi": "doi",
        "orcid": "orcid",
        "role": "role creatortype",
    }.items()
    for key in keys.split()
}


def as_text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    if isinstance(value, float):
        if abs(value) >= 2**53:
            raise ValueError("holds a number too long to be exact. Put quotes around it")
        return str(value).removesuffix(".0")  # pandas writes 7.0 in a column with gaps.
    if isinstance(value, dict):
        parts = _parts(value)
        if "name" in parts or "id" in parts or not any(value.values()):
            return as_text(parts.get("name"))
        if len(value) == 1 and next(iter(value)).startswith("$"):  # MongoDB's {"$oid": …}.
            return as_text(*value.values())
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    raise ValueError(f"holds {repr(value)[:60]}, where text was expected")


def as_texts(value: object) -> list[str]:
    return [as_text(item) or "" for item in as_list(value)]


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def as_references(value: object) -> list[str]:
    """A cited work that is an object goes by its id, or else its DOI, or else its title."""
    found = []
    for item in as_list(value):
        parts = _parts(item) if isinstance(item, dict) else {"id": item}
        found.append(as_text(parts.get("id", parts.get("doi", parts.get("name")))) or "")
    return found


def as_people(value: object) -> list[Person]:
    people = (
        _person(item) if isinstance(item, dict) else (as_text(item) or "", None, None)
        for item in as_list(value)
    )
    return [person for person in people if person]


def from_inverted_index(index: dict[str, list[int]]) -> str:
    """The text whose words stand at these places."""
    words = {place: word for word, places in index.items() for place in places}
    return " ".join([words[place] for place in sorted(words)[:_MAX_WORDS]])


def _person(author: dict[str, Any]) -> Person | None:
    if isinstance(inner := author.get("author"), dict):
        author = inner
    parts = _parts(author)
    if str(parts.pop("role", "")).lower().endswith(("editor", "translator")):
        return None
    if not parts.keys() & {"name", "family", "given", "id"}:
        # AMiner has authors of whom only an affiliation is known.
        if any(author.values()) and "org" not in author and not any(map(_part, author)):
            raise ValueError(f"holds {repr(author)[:60]}, where a name was expected")
        return None
    for part, value in parts.items():
        if type(value) is not str:
            parts[part] = as_text(value[0] if part == "id" and type(value) is list else value)
    name = parts.get("name")
    if "family" in parts and ("given" in parts or not name):
        family = _words(parts, "dropping", "particle", "family")
        name = ", ".join(
            filter(None, (family, _words(parts, "given", "middle"), parts.get("suffix")))
        )
    elif name and author.get("literal"):
        name = f"{{{name}}}"
    return name or parts.get("given") or "", parts.get("id"), parts.get("orcid")


def _words(parts: dict[str, Any], *wanted: str) -> str:
    return " ".join(filter(None, map(parts.get, wanted)))


def _parts(value: dict[str, Any]) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    for key, item in value.items():
        # A `title` is a name only for want of one: a person's is "Prof.".
        if (part := _part(key)) and (item or item == 0) and (part not in parts or key == "name"):
            parts[part] = item
    return parts


@lru_cache(2**12)
def _part(key: str) -> str | None:
    return _PARTS.get(keyword(key))
