"""Web of Science lists ORCIDs apart from the authors, in another order and spelling."""

import re
from collections import Counter, defaultdict
from functools import lru_cache

from anyascii import anyascii

ORCID = re.compile(r"\d{4}-?\d{4}-?\d{4}-?\d{3}[\dX]", re.IGNORECASE)

_HOLDER = re.compile(rf"([^;/]*+)/\s*({ORCID.pattern});?|[^;/]*+[;/]?", re.IGNORECASE)
_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")
_WORD = re.compile(r"[a-z]+")
_MAX_NAMESAKES = 200


def match_orcids(names: list[str], holders: str) -> list[str | None] | None:
    """`holders` reads "Doe, Jane/0000-…; …". One that fits two authors equally goes to neither."""
    bearers = defaultdict(list)
    for place, name in enumerate(names):
        for word in {*sum(_words(name), ())}:
            bearers[word].append(place)
    claims = set()
    for holder, orcid in _HOLDER.findall(holders):
        family, given = _words(holder)
        if not family or len(candidates := bearers[family[-1]]) > _MAX_NAMESAKES:
            continue
        fits = {place: _fit(family, given, names[place]) for place in candidates}
        best = max(fits.values(), default=0)
        if best and len(places := [place for place in fits if fits[place] == best]) == 1:
            claims.add((places[0], orcid))
    orcids: list[str | None] = [None] * len(names)
    claimed = Counter(part for claim in claims for part in claim) if len(claims) > 1 else {}
    for place, orcid in claims:
        if claimed.get(place, 1) == claimed.get(orcid, 1) == 1:
            orcids[place] = orcid
    return orcids if any(orcids) else None


@lru_cache(2**14)
def _words(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    family, _, given = anyascii(name[:200]).replace("'", "").partition(",")
    if not family.isupper():
        given = _INITIALS.sub(lambda initials: " ".join(initials[0]), given)
    return tuple(_WORD.findall(family.lower())), tuple(_WORD.findall(given.lower()))


def _fit(family: tuple[str, ...], given: tuple[str, ...], name: str) -> int:
    """2 for the same words, 1 for a fuller or a shorter form, and 0 for another name."""
    own_family, own_given = _words(name)
    if sorted(family + given) == sorted(own_family + own_given):
        return 2
    if not (given and own_given and {*family} & {*own_family}):
        return 0
    if "".join(given) == "".join(own_given):
        return 2
    pairs = zip(given, own_given, strict=False)
    return int(all(one in (other, other[0]) or one[0] == other for one, other in pairs))
