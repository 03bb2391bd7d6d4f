"""Named statements from the .cypher files, with labels and other statements put in their places."""

import re
from functools import cache, lru_cache
from pathlib import Path

import tap_cypher

_FOLDER = Path(tap_cypher.__file__).parent
_NAME = re.compile(r"^// name: (\w+)\n", re.MULTILINE)
_COMMENT = re.compile(r"^//.*\n", re.MULTILINE)
_IDENTIFIER = re.compile(r"`\$([a-z]+)(\w*)`")


@lru_cache(maxsize=4096)
def statement(name: str, **identifiers: str) -> str:
    """Return the statement called "file.name", with each `$key` in backticks filled in.

    Cypher takes no parameter for a label or a variable. The identifiers come from the code and
    from network names, and anything but a plain word is refused.
    """

    def fill(place: re.Match[str]) -> str:
        key, suffix = place.groups()
        if key not in identifiers:
            return place[0]
        if not re.fullmatch(r"\w+", identifiers[key], re.ASCII):
            raise ValueError(f"{identifiers[key]!r} cannot be a {key}")
        return f"`{identifiers[key]}{suffix}`"

    file, _, section = name.partition(".")
    return _IDENTIFIER.sub(fill, _sections(file)[section])


def nest(outer: str, place: str, inner: str) -> str:
    """Put one statement in another's `$place`."""
    return outer.replace(f"`${place}`", inner)


@cache
def _sections(file: str) -> dict[str, str]:
    path = _FOLDER / ("schema.cypher" if file == "schema" else f"store/{file}.cypher")
    _, *parts = _NAME.split(path.read_text(encoding="utf-8"))
    return {
        name: _COMMENT.sub("", text).strip()
        for name, text in zip(parts[::2], parts[1::2], strict=True)
    }
