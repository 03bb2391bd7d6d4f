"""Topic weights among the nodes' attributes, most of whose numbers are something else."""

import re

import polars as pl
from scipy.sparse import csr_array

from ..network import TopicTable
from .header import keyword
from .numbering import Numbering
from .numbers import Weights, to_floats
from .reports import Remarks, quoted
from .table import MAX_COLUMNS

_ONE_TOPIC = re.compile(r"topic(?:[\W_]*+(\d{1,4})|[\W_]++(.+))", re.IGNORECASE | re.DOTALL)
_ALL_TOPICS = re.compile("topics?(weights?|distribution|vector)?|theta")
_ABOUT_TOPICS = re.compile("topic(label|name|id|count|words|weights?|distribution|vector)")
_MEASURE = re.compile(
    "degree|centrality|rank|betweenness|close?ness|eigen|clustering|^authority|^hub|eccentricity"
    "|constraint|score|weight|^value|^(lat|lon|lng)(g|g?itude)?$"
)


def find_topics(
    cells: pl.DataFrame, keys: list[str], remarks: Remarks
) -> tuple[list[str], TopicTable | None]:
    """Which of `keys` hold topic weights, and those weights."""
    cells = cells.filter(pl.col("key").is_in(keys))
    value = pl.col("value")
    about = cells.select("key", value=to_floats(cells["value"])).group_by("key").agg(
        numeric=value.is_not_null().mean() > 0.5,
        shares=value.is_between(0, 1).fill_null(False).all(),
        fractions=(value % 1 != 0).any(),
    )  # fmt: skip
    numeric, shares, fractions = ({*about.filter(each)["key"]} for each in about.columns[1:])

    labels = _labels([key for key in keys if key in numeric])
    if not labels:
        for key in keys:
            if _ALL_TOPICS.fullmatch(keyword(key)) and (listed := _listed(cells.filter(key=key))):
                return [key], _table(*listed, remarks)
        likely = [key for key in keys if key in shares and not _MEASURE.search(keyword(key))]
        if len(likely) < 2 or not fractions & {*likely}:
            return [], None
        labels = {key: " ".join(key.split()) for key in likely}
        remarks.note(f"took the attributes {quoted(*likely)} for topic weights.")
    topic = pl.col("key").replace_strict(list(labels), range(len(labels)), return_dtype=pl.Int64)
    chosen = cells.filter(pl.col("key").is_in(list(labels))).with_columns(topic=topic)
    return list(labels), _table(chosen, list(labels.values()), remarks)


def _labels(keys: list[str]) -> dict[str, str]:
    """Of attributes such as `topic_3` and `topic:databases`. Numbered ones go in their order."""
    found = [(key, each) for key in keys if (each := _ONE_TOPIC.fullmatch(key))]
    found = [(key, each) for key, each in found if not _ABOUT_TOPICS.fullmatch(keyword(key))]
    found.sort(key=lambda pair: int(pair[1][1] or MAX_COLUMNS))
    return {
        key: f"topic {each[1]}" if each[1] else " ".join(each[2].split()) for key, each in found
    }


def _listed(cells: pl.DataFrame) -> tuple[pl.DataFrame, list[str]] | None:
    """One attribute that lists a weight for each topic: `[0.1, 0.9]`. Whole numbers are tags."""
    cells = cells.with_columns(pl.col("value").str.extract_all(r"[^\s\[\](),;|]+"))
    sizes = cells["value"].list.len()
    cells = cells.with_columns(topic=pl.int_ranges(sizes)).explode("value", "topic")
    numbers = to_floats(cells["value"])
    if numbers.has_nulls() or sizes.n_unique() > 1 or sizes[0] < 2 or not (numbers % 1 != 0).any():
        return None
    return cells, [f"topic {k}" for k in range(sizes[0])]


def _table(cells: pl.DataFrame, labels: list[str], remarks: Remarks) -> TopicTable | None:
    if len(labels) > MAX_COLUMNS:
        raise remarks.fault(f"the nodes have over {MAX_COLUMNS:,} topics, the limit.")
    if len({*labels}) < len(labels):
        twice = pl.Series(labels).filter(pl.Series(labels).is_duplicated())[0]
        raise remarks.fault(f"two attributes hold the topic {quoted(twice)}.")
    cells = cells.filter(pl.col("value").str.to_lowercase() != "nan")  # igraph's missing value
    weights = Weights(remarks)
    cells = cells.with_columns(
        weight=weights.read(cells[["value"]], cells["line"].to_numpy())[:, 0]
    )
    weights.finish()
    cells = cells.unique(["id", "topic", "weight"], keep="first", maintain_order=True)
    again = cells.filter(~pl.struct("id", "topic").is_first_distinct())
    for line, id in again["line", "id"].head(1).rows():
        raise remarks.fault(f"node {quoted(id)} has a second weight for the same topic.", line)
    nodes = Numbering()
    places = nodes.number(cells["id"]), cells["topic"].to_numpy()
    importance = csr_array((cells["weight"].to_numpy(), places), (len(nodes.ids), len(labels)))
    importance.eliminate_zeros()
    return TopicTable(nodes.ids, labels, importance) if importance.nnz else None
