"""From what a user typed to a topic or a node."""

import re
import unicodedata
from typing import Any

from ..errors import AmbiguousError, NotFoundError
from ..store.view import View, remembered
from .shapes import Matches, Node, Topic

_CANDIDATES = 10
_SEARCH_WORDS = 12
_SEARCH_HITS = 1000


@remembered(1024)
def find_topic(view: View, text: str) -> Topic:
    """By number, else by label, else by its words, else by how they begin."""
    wanted = folded(text)
    fits = {each["id"]: _fit(each, wanted) for each in view.topics}
    best = max(fits.values(), default=0)
    matches = [each for each in view.topics if best and fits[each["id"]] == best]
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
    matches: list[Node] = view.ask("named", text=text, limit=5 * _CANDIDATES)
    matches = [node for node in matches if node["id"] == text] or matches
    near = [] if matches else _search(view, text, 5 * _CANDIDATES)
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
    distinct = {node["id"]: node for node in found}
    nodes = list(distinct.values())[:limit]
    if view.network.kind == "Node":
        for id, kind in view.ask("kinds", ids=list(distinct)[:limit]):
            distinct[id]["kind"] = kind
    return Matches(network=view.network.name, run=view.run, nodes=nodes)


def _search(view: View, text: str, limit: int) -> list[Node]:
    terms = []
    for word in folded(text).split()[:_SEARCH_WORDS]:
        term = re.sub(r"\W", r"\\\g<0>", word[:100])  # Lucene's operators stay text.
        terms.append(
            f"{term}^4 {term}*" + (f" {term}~" if len(word) > 3 and word.isalpha() else "")
        )
    if not terms:
        return []
    index = view.network.search_index
    hits = view.ask("search", index=index, query=" ".join(terms), limit=max(limit, _SEARCH_HITS))
    typed = _words(text)
    hits.sort(key=lambda hit: _standing(hit, typed), reverse=True)
    return [Node(id=hit["id"], name=hit["name"]) for hit in hits[:limit]]


def _standing(hit: dict[str, Any], typed: list[str]) -> tuple[int, int]:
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
        wanted == str(topic["id"]),
    ]
    return max((level for level, passed in enumerate(tests, 1) if passed), default=0)


def folded(text: str) -> str:
    """Lower case, single spaces, and no accents on Latin letters."""
    bare = re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", text))
    return " ".join(unicodedata.normalize("NFC", bare).lower().split())
