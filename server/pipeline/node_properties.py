"""Topic weights, categories and text from the properties of an attached graph's nodes."""

import hashlib
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from tap_core.errors import InputError
from tap_core.network import TopicTable
from tap_core.readers.node_attributes import pooled_categories
from tap_core.readers.reports import quoted

from ..store import Store, attached
from ..store.networks import Network
from .incoming import DOCUMENTS


class Found(NamedTuple):
    weights: TopicTable | None
    documents: pl.DataFrame
    """The `id`, `text` and `tags` of every node, in order of id."""

    def digest(self) -> str:
        return hashlib.sha256(self.documents.write_ndjson().encode()).hexdigest()


def read(store: Store, network: Network) -> Found:
    """Lists of numbers are weights, one for each topic. Any other value names categories."""
    documents: list[tuple[str, str | None, list[str] | None]] = []
    vectors: dict[str, NDArray[Any]] = {}
    for node, topics, texts in attached.read_values(store, network):
        if isinstance(topics, list) and topics and type(topics[0]) in (int, float):
            vectors[node], topics = np.array(topics), None
        words = [each for text in texts for each in _strings(text)]
        documents.append((node, "\n".join(words) or None, _strings(topics) or None))
    table = pl.DataFrame(documents, DOCUMENTS, orient="row").sort("id")
    if vectors and len(tagged := table.drop_nulls("tags")):
        raise InputError(
            f"The topics of {quoted(next(iter(vectors)))} are a list of numbers, but those of "
            f"{quoted(tagged['id'][0])} are not. Give weights on every node, or categories."
        )
    # One text may hold several categories, as a node table's cell may.
    values = table.select("id", value="tags").explode("value").drop_nulls()
    table = table.drop("tags").join(pooled_categories(values), "id", "left", maintain_order="left")
    return Found(_weights(vectors) if vectors else None, table)


def _strings(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [text for each in values if each is not None and (text := str(each).strip())]


def _weights(vectors: dict[str, NDArray[Any]]) -> TopicTable:
    first, count = next((node, len(vector)) for node, vector in vectors.items())
    for node, vector in vectors.items():
        if len(vector) != count:
            raise InputError(
                f"{quoted(first)} has {count} topic weights, but {quoted(node)} has {len(vector)}. "
                "Every list needs one for each topic. To mean categories, make them text."
            )
    ids = pl.Series(list(vectors))
    weights = np.array(list(vectors.values()), np.float64)
    if len(faulty := ids.gather(np.nonzero((weights < 0) | ~np.isfinite(weights))[0])):
        raise InputError(f"A topic weight of {quoted(faulty[0])} is negative or not finite.")
    if not weights.any():
        raise InputError("Every topic weight is 0.")
    return TopicTable(ids, [f"topic {k}" for k in range(count)], sparse.csr_array(weights))
