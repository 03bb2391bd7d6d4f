"""From what a user typed to a topic or a node."""

import re
import unicodedata

from ..errors import AmbiguousError, NotFoundError
from ..store.view import View
from .shapes import Matches, Node, Topic

_CANDIDATES = 10
_SEARCH_WORDS = 12


def find_topic(view: View, text: str) -> Topic:
    """By number, else by label, else by words that all begin words of its label or vocabulary."""
    wanted = _folded(text)
    exact = [each for each in view.topics if str(each["id"]) == wanted] or [
        each for each in view.topics if _folded(each["label"]) == wanted
    ]
    matches = exact or [
        each
        for each in view.topics
        if not wanted.isdigit() and _covers([each["label"], *each["words"]], wanted)
    ]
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
    """By name, for text that is not an id; letter case and accents count only where they decide."""
    matches: list[Node] = view.ask("named", text=text, limit=5 * _CANDIDATES)
    near = [] if matches else _search(view, text, 5 * _CANDIDATES)
    matches = matches or [
        node for node in near if _folded(text) in (_folded(node["name"]), _folded(node["id"]))
    ]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise AmbiguousError(f"Several nodes are called {text!r}; give an id.", matches)
    raise NotFoundError(f"{view.network.name} has no node {text!r}.", near[:_CANDIDATES])


def search(view: View, text: str, limit: int) -> Matches:
    """Nodes whose id or name is like `text`, the closest first."""
    found = view.ask("named", text=text, limit=limit) + _search(view, text, limit)
    distinct = {node["id"]: node for node in found}
    return Matches(network=view.network.name, run=view.run, nodes=list(distinct.values())[:limit])


def _search(view: View, text: str, limit: int) -> list[Node]:
    terms = []
    for word in _folded(text).split()[:_SEARCH_WORDS]:
        term = re.sub(r"\W", r"\\\g<0>", word[:100])  # Lucene's operators stay text.
        terms.append(
            f"{term}^4 {term}*" + (f" {term}~" if len(word) > 3 and word.isalpha() else "")
        )
    if not terms:
        return []
    index = f"{view.network.label}_words"
    found: list[Node] = view.ask("search", index=index, query=" ".join(terms), limit=limit)
    return found


def _covers(texts: list[str], wanted: str) -> bool:
    words = re.findall(r"\w+", _folded(" ".join(texts)))
    parts = re.findall(r"\w+", wanted)
    return bool(parts) and all(any(word.startswith(part) for word in words) for part in parts)


def _folded(text: str) -> str:
    """Lower case, single spaces, and no accents on Latin letters."""
    bare = re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", text))
    return " ".join(unicodedata.normalize("NFC", bare).lower().split())
