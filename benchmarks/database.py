"""Reading and writing, against the usual use of the driver: python -m benchmarks database ACL

The usual way has its own copy of the network, with nodes and arcs in the file's order.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from tap_core.network import EdgeList
from tap_core.progress import Progress
from tap_core.workers import default_count, processes
from tap_server.pipeline import analysis, runner
from tap_server.pipeline.incoming import Intake
from tap_server.pipeline.stages import Stages
from tap_server.store import Store, graph, lease, networks, open_store, results, runs
from tap_server.store.layout import GRAPHS, PLAIN

from .acl import coauthors
from .timing import own_database, seconds, settle, side_by_side

_ACL = runs.Target("acl", PLAIN)
_PAIR = "UNWIND $rows AS row MATCH (a:Usual {id: row.a}) MATCH (b:Usual {id: row.b}) "


def usual_write(store: Store, query: str, rows: pl.DataFrame) -> None:
    """UNWIND of maps, nodes matched by key, unsorted, one writer, 10,000 a transaction."""
    with store.session() as session:
        for batch in rows.iter_slices(10_000):
            session.run(query, rows=batch.to_dicts()).consume()


def usual_read(store: Store) -> int:
    """A record for each relationship."""
    with store.session() as session:
        result = session.run("MATCH (a:Usual)-[link:LINK]->(b) RETURN a.id, b.id, link.weight")
        return len([(record[0], record[1], record[2]) for record in result])


def reading(store: Store, home: Path, arcs: int) -> None:
    network = networks.get(store, "acl")
    with processes(default_count(), home, analysis.PRELOAD) as workers:

        def product_read() -> int:
            return len(
                graph.read_links(workers, GRAPHS[PLAIN], graph.handles(store, network.label), int)
            )

        assert product_read() == usual_read(store) == arcs
        print("Reading links")
        contenders = {
            "the usual way": lambda: seconds(lambda: usual_read(store)),
            "on worker processes": lambda: seconds(product_read),
        }
        _report(arcs, *side_by_side(contenders, 3))


def writing(store: Store, links: pl.DataFrame) -> None:
    """Both write an influence for each link, and delete them between turns."""
    network = networks.get(store, "acl")
    nodes = graph.read_nodes(store, network.label)
    handle = pl.col("a", "b").replace_strict(nodes["id"], nodes["handle"])
    arcs = links.with_columns(handle).rename({"a": "follower", "b": "influencer", "weight": "mu"})
    arcs = arcs.with_columns(topic=0)

    def usual(rows: pl.DataFrame) -> float:
        create = "CREATE (b)-[:INFLUENCES {topic: 0, mu: row.weight, run: 1798877000}]->(a)"
        settle()
        taken = seconds(lambda: usual_write(store, _PAIR + create, rows))
        store.rows("MATCH (:Usual)-[i:INFLUENCES]->() CALL (i) { DELETE i } IN TRANSACTIONS")
        return taken

    def product() -> float:
        with lease.hold(store, runs.create(store, _ACL, "analyze", {})) as held:
            settle()
            taken = seconds(lambda: results.write_influences(held, arcs, int))
            results.delete(held, held.run, results.batches(store, held.run), int)
            held.release()
        return taken

    print("Writing influences")
    product()  # The JVM compiles its hot paths during the first turn.
    contenders = {
        "the usual way, paper by paper": partial(usual, links),
        "the usual way, rows shuffled": partial(
            usual, links.sample(fraction=1, shuffle=True, seed=0)
        ),
        "the store's writer": product,
    }
    *usual_times, product_time = side_by_side(contenders, 3)
    for taken in usual_times:
        _report(len(links), taken, product_time)


def _report(rows: int, usual: float, product: float) -> None:
    rates = f"{rows / usual:,.0f} against {rows / product:,.0f} relationships a second"
    print(f"  {rates}: {usual / product:.1f}x")


def main() -> None:
    ids, arcs = coauthors(Path(sys.argv[1]))
    edges = EdgeList(ids, arcs.row.astype(np.int32), arcs.col.astype(np.int32), arcs.data, True)
    with own_database() as home:
        store = open_store()
        runner.run(store, _ACL, Intake(edges, None), None, Stages(Progress()))
        store.rows("CREATE CONSTRAINT FOR (node:Usual) REQUIRE node.id IS UNIQUE")
        usual_write(store, "UNWIND $rows AS row CREATE (:Usual {id: row.id})", ids.to_frame("id"))
        links = pl.DataFrame({"a": ids[arcs.row], "b": ids[arcs.col], "weight": arcs.data})
        usual_write(store, _PAIR + "CREATE (a)-[:LINK {weight: row.weight}]->(b)", links)
        reading(store, home, arcs.nnz)
        writing(store, links)
