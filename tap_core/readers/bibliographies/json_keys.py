"""Which keys of a JSON object hold which fields of a paper."""

from collections import defaultdict
from collections.abc import Mapping

from ..header import keyword
from ..reports import Remarks, quoted
from .fields import FIELD_NAMES

_MAX_SHAPES = 10_000
_TELLING = ("id", "doi", "title", "abstract", "authors", "author_ids")


class Keys:
    def __init__(self, remarks: Remarks, named: Mapping[str, str]) -> None:
        self._remarks, self._named = remarks, named
        self._shapes: dict[tuple[str, ...], dict[str, list[str]]] = {}
        self._seen: set[str] = set()
        self._used: set[str] = set()
        self._filled: set[str] = set()

    def choose(self, shape: tuple[str, ...], line: int) -> dict[str, list[str]]:
        """Those of an object's keys that hold each field, the best first."""
        if shape in self._shapes:
            return self._shapes[shape]
        spelt = defaultdict(list)
        for key in shape:
            spelt[keyword(key)].append(key)
        taken = {keyword(key) for key in self._named.values()}
        chosen = {}
        for field, names in FIELD_NAMES.items():
            if (named := self._named.get(field)) is not None:
                chosen[field] = [named] if named in shape else spelt.get(keyword(named), [])
                continue
            found = [spelt[name] for name in names if name in spelt and name not in taken]
            for keys in found:
                if len(keys) > 1 and "_id" not in keys:  # MongoDB adds its own beside `id`.
                    raise self._remarks.fault(f"the keys {quoted(*keys)} mean the same.", line)
            chosen[field] = [max(keys, key=lambda key: key != "_id") for keys in found]
        self._used.update(*chosen.values())
        self._filled.update(field for field in chosen if chosen[field])
        if len(self._shapes) < _MAX_SHAPES:
            self._shapes[shape] = chosen
            self._seen.update(shape)
        return chosen

    def report(self) -> None:
        found = f"Its keys are {quoted(*sorted(self._seen))}." if self._seen else "It has no keys."
        for field, key in self._named.items():
            if field not in self._filled:
                raise self._remarks.fault(f"no paper has the key {quoted(key)}. {found}")
        if self._filled.isdisjoint(_TELLING):
            raise self._remarks.fault(
                f"no paper has an `id`, a `title`, an `abstract` or `authors`. {found} Name them "
                "with `--column title=KEY` and the like."
            )
        if unused := self._seen - self._used:
            self._remarks.note(f"did not use the key {quoted(*sorted(unused))}.")
