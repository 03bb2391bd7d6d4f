"""From what a user typed to a topic or a node."""

import re
import unicodedata
from typing import Any, cast

from ..errors import AmbiguousError, NotFoundError
from ..store.view import View, remembered
from .shapes import Match, Matches, Node, Topic

Hit = dict[str, Any]

_CANDIDATES = 10
_SEARCH_WORDS = 12
_PEOPLE_HITS = 1000  # The best known of a common name may be far down Lucene's list.
_OTHER_HITS = 100


@remembered(1024)
def find_topic(view: View, text: str) -> Topic:
    """By number, else by label, else by its words, else by how they begin."""
    wanted = folded(text)
    fits = {each["id"]: 1 for each in view.topics if str(each["id"]) == wanted}
    fits = fits or {each["id"]: _fit(each, wanted) for each in view.topics}
    best = max(fits.values(), default=0)
    matches = [each for each in view.topics if best and fits.get(each["id"]) == best]
    if len(matches) == 1:
        return Topic(id=matches[0]["id"], label=matches[0]["label"])
    candidates = [{"id": each["id"], "name": each["label"]} for each in matches or view.topics]
    if matches:
        raise AmbiguousError(f"{text!r} fits several topics; give its number.", candidates)
    raise NotFoundError(
        f"{view.network.name} has no topic {text!r}. "
        f"Its topics are numbered 0 to {len(view.topics) - 1}.",
        candidates[:_CANDIDATES],
    )


def find_node(view: View, text: str) -> Node:
    """By id, else by name; letter case and accents count only where they decide."""
    matches = _nodes(view.ask("named", text=text, limit=5 * _CANDIDATES))
    matches = [node for node in matches if node["id"] == text] or matches
    near = [] if matches else _nodes(_search(view, text, 5 * _CANDIDATES))
    matches = matches or [
        node for node in near if folded(text) in (folded(node["name"]), folded(node["id"]))
    ]
    if near and not matches and view.network.kind == "Person":
        from tap_core.identity.names import parse  # "Doe, John" is shown as John Doe.

        matches = [node for node in near if parse(node["name"]).key == (parse(text).key or None)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise AmbiguousError(f"Several nodes are called {text!r}; give an id.", matches)
    raise NotFoundError(f"{view.network.name} has no node {text!r}.", near[:_CANDIDATES])


def search(view: View, text: str, limit: int) -> Matches:
    """Nodes whose id or name is like `text`, the closest first."""
    found = view.ask("named", text=text, limit=limit) + _search(view, text, limit)
    distinct = {hit["id"]: {k: v for k, v in hit.items() if v is not None} for hit in found}
    nodes = cast(list[Match], list(distinct.values())[:limit])
    return Matches(network=view.network.name, run=view.run, nodes=nodes)


def namesakes(view: View, typed: str, found: Node) -> list[Node]:
    """Whom else a name may mean: DBLP numbers all but one of those who share it."""
    if view.network.kind != "Person" or typed == found["id"]:
        return []
    return list(view.ask("namesakes", name=found["name"], limit=_CANDIDATES))


def _nodes(hits: list[Hit]) -> list[Node]:
    return [Node(id=hit["id"], name=hit["name"]) for hit in hits]


def _search(view: View, text: str, limit: int) -> list[Hit]:
    terms = []
    for word in folded(text).split()[:_SEARCH_WORDS]:
        term = re.sub(r"\W", r"\\\g<0>", word[:100])  # Lucene's operators stay text.
        terms.append(
            f"{term}^4 {term}*" + (f" {term}~" if len(word) > 3 and word.isalpha() else "")
        )
    if not terms:
        return []
    index = view.network.search_index
    most = max(limit, _PEOPLE_HITS if view.network.kind == "Person" else _OTHER_HITS)
    hits: list[Hit] = view.ask("search", index=index, query=" ".join(terms), limit=most)
    typed = _words(text)
    hits.sort(key=lambda hit: _standing(hit, typed), reverse=True)
    return hits[:limit]


def _standing(hit: Hit, typed: list[str]) -> tuple[int, int]:
    """Of names that fit alike, that with most papers is first. Lucene prefers the shortest."""
    from rapidfuzz.distance import OSA

    words = _words(hit["name"])
    tests = [
        all(any(OSA.distance(part, word) <= 1 for word in words) for part in typed),
        all(any(word.startswith(part) for word in words) for part in typed),
        set(typed) <= set(words),
        typed in (words, _words(hit["id"])),
    ]
    fit = max((level for level, passed in enumerate(tests, 1) if passed), default=0)
    return fit, (hit["papers"] or 0) if fit else 0


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", folded(text))


def _fit(topic: dict[str, Any], wanted: str) -> int:
    """Higher for a closer match, and 0 for none."""
    words = _words(" ".join([topic["label"], *topic["words"]]))
    parts = [] if wanted.isdigit() else re.findall(r"\w+", wanted)
    tests = [
        parts and all(any(word.startswith(part) for word in words) for part in parts),
        parts and set(parts) <= set(words),
        wanted == folded(topic["label"]),
    ]
    return max((level for level, passed in enumerate(tests, 1) if passed), default=0)


def folded(text: str) -> str:
    """Lower case, single spaces, and no accents on Latin letters."""
    if text.isascii():  # A search folds a thousand names.
        return " ".join(text.lower().split())
    bare = re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", text))
    return " ".join(unicodedata.normalize("NFC", bare).lower().split())
