"""Users' own Cypher, and what it must not be able to do to the server."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tap_core.errors import InputError
from tap_server.answers.cypher import cypher
from tap_server.errors import CrowdedError
from tap_server.store.console import RESULT_BYTES
from tap_server.store.statements import statement
from tests.serving import eventually

ENDLESS = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)"


def under_way(store):
    return store.rows(statement("console.under_way"))


@pytest.fixture(autouse=True)
def free(store):
    yield
    eventually(lambda: not under_way(store))


def test_parameters_and_the_row_limit(server):
    query = "UNWIND range(1, $last) AS n RETURN n"
    for last, truncated in (2, False), (3, True), (10**9, True):
        rows = server.post("cypher", query=query, parameters={"last": last}, limit=2).json()
        assert rows == {"columns": ["n"], "rows": [[1], [2]], "truncated": truncated}


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("CREATE (:Sneaked)", "read"),
        ("/* RETURN 1 */ cReAtE (:Sneaked)", "read"),
        ("MATCH (n:TapNetwork) CALL (n) { SET n.run = 0 }", "read"),
        ("CREATE INDEX FOR (n:Sneaked) ON (n.id)", "read"),
        ("SHOW USERS", "read"),
        ("SHOW SETTINGS", "ShowSettings"),
        ("SHOW TRANSACTIONS", "ShowTransactions"),
        ("TERMINATE TRANSACTIONS 'neo4j-transaction-0'", "TerminateTransactions"),
        ("LOAD CSV FROM 'file:///absent.csv' AS row RETURN row", "LoadCSV"),
        ("CALL tx.setMetaData({})", "not allowed|read"),
        ("CALL dbms.listConfig()", "not allowed|read"),
        ("RETURN EXISTS { CALL db.stats.retrieve('TOKENS') YIELD data RETURN data }", "db.stats"),
        ("RETURN 1; CREATE (:Sneaked)", "one statement"),
        ("RETURN 1 / 0", "by zero"),
        ("RETURN\n1 +* 2", r"line 2, column 4\)"),
    ],
)
def test_what_does_more_than_read_is_refused(store, query, words):
    with pytest.raises(InputError, match=words):
        cypher(store, query, {})


def test_words_that_only_look_like_writing_are_allowed(store):
    query = "CALL db.labels() YIELD label RETURN count(*) >= 0 AS set, 'LOAD CSV; DELETE' AS create"
    assert cypher(store, query, {})["rows"] == [[True, "LOAD CSV; DELETE"]]


def test_nodes_relationships_and_paths(store, example):
    query = "MATCH path = (b)<-[link:LINK]-(a:example_Node {id: '1'}) RETURN a, link, b, path"
    [[a, link, b, path]] = cypher(store, query, {})["rows"]
    assert (a["labels"], a["properties"]["name"]) == (["example_Node"], "Zoë Wren")
    assert (link["type"], link["properties"]["weight"]) == ("LINK", 1)
    assert (link["start"], link["end"]) == (a["element_id"], b["element_id"])
    assert path == {"nodes": [b, a], "relationships": [link]}


def test_other_values(store):
    values = {
        "date('2020-02-03')": "2020-02-03",
        "localtime('10:15')": "10:15:00.000000000",
        "datetime('2020-02-03T10:15+01:00')": "2020-02-03T10:15:00.000000000+01:00",
        "duration('P1M2DT3S')": "P1M2DT3S",
        "point({x: 1, y: 2})": {"srid": 7203, "x": 1, "y": 2},
        "[0.0 / 0.0, -1.0 / 0.0]": ["NaN", "-Infinity"],
        "{a: [null, 9223372036854775807]}": {"a": [None, 2**63 - 1]},
    }
    assert cypher(store, f"RETURN {', '.join(values)}", {})["rows"] == [list(values.values())]


def test_one_query_at_a_time_over_all_processes_while_answers_flow(server, store):
    cypher(store, "RETURN 1", {})
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(server.post, "cypher", query=ENDLESS, timeout=3)
        eventually(lambda: under_way(store))
        with pytest.raises(CrowdedError, match="one runs at a time"):
            cypher(store, "RETURN 1", {}, patience=0)
        assert server.get("networks/example/influencers", node=2).ok
        assert cypher(store, "RETURN 1", {}, patience=60)["rows"] == [[1]]
        assert slow.result().json()["detail"] == "The query ran past its limit of 3 s."


@pytest.mark.parametrize(("depth", "words"), [(60, "50 deep"), (100_000, "limit|nested")])
def test_a_deep_result_is_refused(store, depth, words):
    with pytest.raises(InputError, match=words):
        cypher(store, "RETURN reduce(a = [], n IN range(1, $n) | [a])", {"n": depth}, timeout=2)


def test_a_large_result_is_cut_and_a_huge_value_refused(store):
    text = "reduce(text = 'x', n IN range(1, $doublings) | text + text)"
    query = f"WITH {text} AS text UNWIND range(1, 20) AS n RETURN text"
    answer = cypher(store, query, {"doublings": 20})
    assert (len(answer["rows"]), answer["truncated"]) == (RESULT_BYTES // 2**20 - 1, True)
    with pytest.raises(InputError, match="over the limit"):
        cypher(store, f"RETURN {text}", {"doublings": 25})
