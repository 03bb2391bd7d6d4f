import numpy as np
import pytest
from scipy import sparse

import tap_core
from tap_core.errors import InputError
from tap_core.generator import generate
from tap_server.pipeline.intake import Intake


@pytest.mark.parametrize(
    ("directed", "options"),
    [(True, {"workers": 1}), (False, {"workers": 3}), (False, {"top_nodes": 500})],
)
def test_the_database_holds_what_the_library_computes(scratch, directed, options):
    """Large enough for several batches of nodes, links, topic weights and results."""
    made = generate(12_000, 20_000, 12, directed=directed)
    scratch.run(Intake(made.edges, made.topics))
    scratch.analyze(**options)

    edges, ids = made.edges, made.edges.ids.to_list()
    arcs = sparse.csr_array((edges.weight, (edges.follower, edges.influencer)), (12_000, 12_000))
    result = tap_core.influence(
        arcs if directed else arcs + arcs.T, made.topics.importance, **options
    )
    stored = scratch.influences()
    assert len(stored) == len(result.mu) == scratch.network().published["influences"]
    keys = zip(result.influencer, result.follower, result.topic, strict=True)
    np.testing.assert_allclose(
        [stored[ids[s], ids[t], z] for s, t, z in keys], result.mu, atol=1e-5
    )


def test_without_topics_importance_comes_from_the_links(scratch):
    scratch.load("citing,cited,weight\na,b,1\na,c,1\nd,c,2\n")
    scratch.analyze()
    expected = {("b", "a", 0): 2 / 6, ("c", "a", 0): 4 / 6, ("c", "d", 0): 1}
    assert scratch.influences() == pytest.approx(expected, abs=1e-4)


def test_a_rerun_replaces_its_own_results_and_no_others(scratch):
    scratch.load("citing,cited,weight\na,b,1\na,c,1\nd,c,2\n")
    scratch.analyze()
    scratch.rows(
        "MATCH (a:Node {id: 'a'}), (d:Node {id: 'd'}) CREATE (a)-[:INFLUENCES {run: 1}]->(d)"
    )
    scratch.analyze(keep_top=1)
    assert scratch.runs_stored() == {1, scratch.network().run}
    assert set(scratch.influences()) == {("c", "a", 0), ("c", "d", 0), ("a", "d", None)}


def test_old_results_go_though_their_ids_have_changed(scratch):
    scratch.load("citing,cited\na,b\na,c\n")
    scratch.analyze()
    first = scratch.network().run
    scratch.rows(
        "MATCH (b:Node {id: 'b'})-[old:INFLUENCES]->(a) "
        "CREATE (b)-[copy:INFLUENCES]->(a) SET copy = properties(old) DELETE old"
    )
    # As if Neo4j had given a recorded id to another relationship.
    scratch.rows(
        "MATCH (batch:TapBatch {run: $run}), (:Node)-[link:LINK]->({id: 'b'}) "
        "SET batch.ids = batch.ids + id(link), link.run = $run",
        run=first,
    )
    scratch.analyze()
    assert scratch.runs_stored() == {scratch.network().run}
    assert len(scratch.links()) == 2
    assert not scratch.rows("MATCH (batch:TapBatch {run: $run}) RETURN batch", run=first)


def test_a_run_reads_the_links_from_the_database(scratch):
    scratch.load("citing,cited\na,b\na,c\n")
    scratch.rows("MATCH (:Node)-[link:LINK]->({id: 'b'}) SET link.weight = 2")
    scratch.analyze()
    assert scratch.influences()["b", "a", 0] == pytest.approx(6 / 8, abs=1e-4)

    published = scratch.network().run
    scratch.rows("MATCH (:Node)-[link:LINK]->({id: 'b'}) SET link.weight = -2")
    with pytest.raises(InputError, match="negative"):
        scratch.analyze()
    assert scratch.runs_stored() == {published}
