"""Any bytes give a sound result or an InputError, and what a CSV writer wrote is read back."""

import csv
import io
from collections import Counter
from contextlib import suppress

import numpy as np
import polars as pl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tap_core.errors import InputError
from tap_core.readers import read_edges, read_topics

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)

CELLS = st.sampled_from(
    [
        *b"0 1 2 3 0.5 1,5 1,234 -1 nan 1e308 a b #a % source target citing cited weight".split(),
        *b'type Directed node topic name sep=; " "" "a" \xe9 \xc3\xa9 \xef\xbb\xbf'.split(),
        *(b"", b" ", b"\t", b"\r", b"\x0c", "²".encode(), b"\xc2\xa0"),
    ]
)
TABLES = st.builds(
    lambda rows, separator: b"\n".join(map(separator.join, rows)),
    st.integers(1, 4).flatmap(
        lambda width: st.lists(st.lists(CELLS, min_size=width, max_size=width + 1), max_size=5)
    ),
    st.sampled_from([b",", b"\t", b" ", b";", b""]),
)
FILES = st.one_of(TABLES, TABLES, TABLES, st.binary(max_size=40))


@seeded
@given(content=FILES, directed=st.sampled_from([True, False, None]))
def test_any_bytes_as_an_edge_list(save, content, directed):
    with suppress(InputError):
        edges, _ = read_edges([save(content)], directed=directed)
        assert edges.ids.is_unique().all()
        assert (edges.follower != edges.influencer).all()
        assert (np.isfinite(edges.weight) & (edges.weight > 0)).all()


@seeded
@given(content=FILES, linked=st.sampled_from(["", "012", "ab"]))
def test_any_bytes_as_a_topic_table(save, content, linked):
    with suppress(InputError):
        table, _ = read_topics(save(content), pl.Series(list(linked), dtype=pl.String))
        assert table.ids.is_unique().all()
        assert table.importance.shape == (len(table.ids), len(table.labels))
        assert (np.isfinite(table.importance.data) & (table.importance.data > 0)).all()


IDS = st.text("ab07 ,;|\"'é\t.", min_size=1, max_size=5).map(str.strip).filter(bool)


@seeded
@given(
    rows=st.lists(st.tuples(IDS, IDS, st.integers(1, 9)), max_size=6),
    separator=st.sampled_from(",;|\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_csv_writer_wrote_is_read_back(save, rows, separator, quoting):
    rows = [*rows, ("x", "y", 1)]
    written = io.StringIO()
    writer = csv.writer(written, delimiter=separator, quoting=quoting)
    writer.writerows([("citing", "cited", "weight"), *rows])
    expected = Counter()
    for follower, influencer, weight in rows:
        expected[follower, influencer] += weight * (follower != influencer)
    edges, _ = read_edges([save(written.getvalue())])
    ends = zip(edges.ids.gather(edges.follower), edges.ids.gather(edges.influencer), strict=True)
    assert dict(zip(ends, edges.weight, strict=True)) == +expected
