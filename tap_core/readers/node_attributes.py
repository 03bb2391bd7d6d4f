"""Which of the nodes' attributes are names, kinds, texts, categories or topic weights."""

import re
from dataclasses import dataclass, field, replace

import polars as pl

from ..network import TopicTable
from .header import keyword
from .numbering import composed
from .reports import Remarks, quoted
from .table import MAX_ID_BYTES
from .topic_attributes import find_topics

CELLS = pl.Schema({"line": pl.Int64, "id": pl.String, "key": pl.String, "value": pl.String})
"""Attributes, a row for each value that is not empty."""

NOUN = "(node|vertex|user|author|paper|person|doc|document|item)"
NODE = re.compile(f"{NOUN}?(id|key)|{NOUN}")
NAMES = (f"({NOUN}|full|display)?name", f"{NOUN}?label", "(shared|screen|canonical)name", "title")
KINDS = (f"({NOUN}|entity)?kind", f"({NOUN}|entity)?type", "labels|mode|bipartite", "role")
TEXT = re.compile("texts?|title|abstract|description|content|body|summary|bio|words|plot")
CATEGORY = re.compile(
    "categor(y|ies)|(tag|keyword|group|topic|subject|field|genre|interest)s?"
    "|(modularity)?class|community|cluster"
)

_DRAWING = re.compile(
    "[xyzrgba]|size|width|height|shape|colou?r|fill|pos(ition)?[xyz]?|selected|suid|rootindex"
    "|isgroup|gid|(shared)?interaction|timeset|id"
)
_WORDS_IN_A_TITLE = 3  # `Dr` and `Sales manager` are no texts to find topics in.


@dataclass(frozen=True)
class NodeTable:
    """What a file says of some nodes."""

    attributes: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema={"id": pl.String}))
    """`id`, then any of `name`, `kind`, `text` and `tags`; null where a node has none."""
    topics: TopicTable | None = None

    def is_topical(self) -> bool:
        return self.topics is not None or bool({"text", "tags"} & {*self.attributes.columns})

    def without(self, *parts: str) -> "NodeTable":
        topics = None if "topics" in parts else self.topics
        return NodeTable(self.attributes.drop(parts, strict=False), topics)

    def updated(self, other: "NodeTable") -> "NodeTable":
        """The nodes of both. Where both have a value, `other`'s holds."""
        both = pl.concat([self.attributes, other.attributes], how="diagonal")
        if len(self.attributes) and len(other.attributes):
            both = both.group_by("id", maintain_order=True).agg(pl.all().drop_nulls().last())
        return NodeTable(both, other.topics or self.topics)

    def renamed(self, old: pl.Series, new: pl.Series) -> "NodeTable":
        topics = self.topics and replace(self.topics, ids=self.topics.ids.replace(old, new))
        return NodeTable(self.attributes.with_columns(pl.col("id").replace(old, new)), topics)


def is_drawing(key: str) -> bool:
    """Whether an attribute is only a drawing program's own."""
    return bool(_DRAWING.fullmatch(keyword(key)))


def names_of(cells: pl.DataFrame) -> pl.DataFrame:
    """`id` and `name`, for the nodes that have one."""
    return _first_of(cells, _keys(cells, *NAMES), "name")


def describe(ids: pl.Series, cells: pl.DataFrame, remarks: Remarks) -> NodeTable:
    """`ids` are distinct, and include those of `cells`."""
    names, kinds = _keys(cells, *NAMES), _keys(cells, *KINDS)[:1]
    others = [key for key in _keys(cells, ".*") if key not in (*names, *kinds)]
    others = [key for key in others if not is_drawing(key)]
    topic_keys, topics = find_topics(cells, others, remarks)
    rest = cells.filter(~pl.col("key").is_in(topic_keys))
    texts = [key for key in _keys(rest, TEXT) if not _is_honorific(rest, key)]
    categories = _keys(rest, CATEGORY)
    for keys, what in (names, "name"), (kinds, "kind"):
        _refuse_second_values(cells.filter(pl.col("key").is_in(keys[:1])), what, remarks)
    used = {*texts, *categories, *topic_keys}
    if unused := [key for key in others if key not in used]:
        remarks.note(f"did not use the nodes' attribute {quoted(*unused)}.")

    tags = cells.filter(pl.col("key").is_in(categories))
    if len(categories) > 1:  # Group 1 is not cluster 1.
        numbered = pl.when(pl.col("value").str.contains(r"^\d+$"))
        tags = tags.with_columns(
            value=numbered.then(pl.format("{} {}", "key", "value")).otherwise("value")
        )
    parts = [
        _first_of(cells, names, "name"),
        _kinds(cells, kinds),
        joined_texts(cells.filter(pl.col("key").is_in(texts))),
        pooled_categories(tags),
    ]
    attributes = ids.to_frame("id")
    for part in parts:
        if len(part):
            attributes = attributes.join(part, on="id", how="left", maintain_order="left")
    return NodeTable(attributes, topics)


def joined_texts(cells: pl.DataFrame) -> pl.DataFrame:
    """`id` and `text`, from rows of `id` and `value`."""
    text = pl.col("value").filter(pl.col("value") != "").unique().sort().str.join(" .\n")
    return cells.group_by("id").agg(text=text).sort("id")


def pooled_categories(cells: pl.DataFrame) -> pl.DataFrame:
    """`id` and `tags`, from rows of `id` and `value`, which may be `a;b`, `a|b` or `[a, b]`."""
    value = pl.col("value")
    listed = value.str.extract(r"(?s)^\[(.*)\]$").str.replace_all(r"""["']?\s*,\s*["']?""", ";")
    value = pl.coalesce(listed.str.strip_chars("\"'"), value).str.replace_all(r"\|", ";")
    tags = cells.select("id", value=value.str.split(";")).explode("value")
    tag = pl.col("value").str.strip_chars()
    return tags.group_by("id").agg(tags=tag.filter(tag != "").unique().sort()).sort("id")


def _keys(cells: pl.DataFrame, *patterns: str | re.Pattern[str]) -> list[str]:
    """Those that fit the first pattern, then the second, and so on."""
    words = {key: keyword(key) for key in cells["key"].unique(maintain_order=True)}
    return [key for each in patterns for key, word in words.items() if re.fullmatch(each, word)]


def _first_of(cells: pl.DataFrame, keys: list[str], name: str) -> pl.DataFrame:
    """Each node's value of the first of `keys` that it has, on one line."""
    found = cells.filter(pl.col("key").is_in(keys))
    place = pl.col("key").replace_strict(keys, range(len(keys)), default=0)
    found = found.sort(place, maintain_order=True) if len(keys) > 1 else found
    # Neo4j's index refuses a longer key.
    value = pl.col("value").str.replace_all(r"\s+", " ").str.head(MAX_ID_BYTES // 4)
    found = found.unique("id", keep="first", maintain_order=True).select("id", value.alias(name))
    return found.with_columns(composed(found[name]))


def _kinds(cells: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    kinds = _first_of(cells, keys, "kind")
    kind = pl.col("kind").str.to_lowercase()
    sides = {"false": "mode 1", "0": "mode 1", "true": "mode 2", "1": "mode 2"}
    if kinds.select(kind.is_in(list(sides)).all()).item():  # A bipartite graph's two sides.
        return kinds.with_columns(kind.replace(sides))
    return kinds.with_columns(pl.col("kind").min().over(kind))  # `Film` is `film`.


def _is_honorific(cells: pl.DataFrame, key: str) -> bool:
    words = cells.filter(key=key)["value"].str.count_matches(r"\S+")
    return keyword(key) == "title" and 2 * (words >= _WORDS_IN_A_TITLE).sum() < len(words)


def _refuse_second_values(cells: pl.DataFrame, what: str, remarks: Remarks) -> None:
    distinct = cells.unique(["id", "value"], keep="first", maintain_order=True)
    for line, id, _, value in distinct.filter(~pl.col("id").is_first_distinct()).head(1).rows():
        raise remarks.fault(f"node {quoted(id)} has a second {what}, {quoted(value)}.", line)
