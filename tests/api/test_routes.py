"""The answers over HTTP, and their failures."""

import json

import pytest
from jsonschema import validate

from tap_server.api.questions import BODY_BYTES, NODES_A_REQUEST
from tests.generated_papers import generated_papers, json_lines


@pytest.fixture(scope="module")
def document(server):
    return server.get("openapi.json").json()


def check(document, route, response):
    """The response is one that the OpenAPI document promises."""
    operation = document["paths"][f"/api/v1/{route}"][response.request.method.lower()]
    content = operation["responses"][str(response.status_code)]["content"]
    schema = content[response.headers["Content-Type"]]["schema"]
    validate(response.json(), schema | {"components": document["components"]})
    return response.json()


def test_who_influences(server):
    answer = server.get("networks/example/influencers", node="Coral Finch", topic="graph").json()
    assert [(row["name"], row["mu"]) for row in answer["influencers"]] == [
        ("Zoë Wren", pytest.approx(9 / 17, abs=1e-3)),
        ("Slate Plover", pytest.approx(8 / 17, abs=1e-3)),
    ]


@pytest.mark.parametrize(
    ("route", "query", "command"),
    [
        ("influencers", {"node": 2}, "influencers 2"),
        ("followers", {"node": 1, "topic": 0, "offset": 1}, "followers 1 -t 0 --offset 1"),
        ("topics", {}, "topics"),
        ("topics/{topic}/leaders", {"limit": 2}, "leaders -t 0 --limit 2"),
    ],
)
def test_json_is_the_command_lines(server, tap, document, route, query, command):
    response = server.get(f"networks/example/{route.format(topic=0)}", **query)
    answer = check(document, f"networks/{{network}}/{route}", response)
    assert answer == tap.json(*command.split(), "-n", "example")


def test_networks(server, tap, document):
    assert check(document, "networks", server.get("networks")) == tap.json("networks")


def test_graph(server, document):
    response = server.get("networks/example/topics/0/graph", limit=3)
    graph = check(document, "networks/{network}/topics/{topic}/graph", response)
    assert (len(graph["arcs"]), graph["total_arcs"]) == (3, 4)
    ends = {arc[end] for arc in graph["arcs"] for end in ("influencer", "follower")}
    assert {node["id"] for node in graph["nodes"]} == ends


def test_search(server, document):
    found = check(
        document, "networks/{network}/nodes", server.get("networks/example/nodes", q="zoe")
    )
    assert found["nodes"] == [{"id": "1", "name": "Zoë Wren"}]


def test_many_nodes(server, document):
    response = server.post("networks/example/influencers", nodes=[2, "Dusky Lark"], topic=0)
    many = check(document, "networks/{network}/influencers", response)
    one = server.get("networks/example/influencers", node=2, topic=0).json()
    assert many["answers"] == [one, None]
    assert [node["id"] for node in many["unresolved"][0]["candidates"]] == ["3", "5"]


@pytest.mark.parametrize(
    ("network", "query", "status", "words", "candidates"),
    [
        ("example", {"node": "Coral Fnch"}, 404, "no node", ["2"]),
        ("example", {"node": "Dusky Lark"}, 400, "give an id", ["3", "5"]),
        ("example", {"node": 2, "topic": 7}, 404, "no topic", [0, 1]),
        ("example", {}, 400, "node: Field required", []),
        ("example", {"node": 2, "topik": 0}, 400, "topik", []),
        ("example", {"node": 2, "limit": 1001}, 400, "1000", []),
    ],
)
def test_problems(server, document, network, query, status, words, candidates):
    response = server.get(f"networks/{network}/influencers", **query)
    problem = check(document, "networks/{network}/influencers", response)
    assert response.status_code == problem["status"] == status
    assert words in problem["detail"]
    assert [each["id"] for each in problem.get("candidates", [])] == candidates


def test_a_network_with_no_results(server, command, save):
    command("import", save("a b\n"), "--directed", "-n", "api_bare")
    response = server.get("networks/api_bare/topics")
    assert response.status_code == 409
    assert "tap analyze -n api_bare" in response.json()["detail"]


def test_duplicates_need_papers_and_no_results(server, command, document, save, capsys):
    papers = [
        {"title": name, "authors": [name, "Coral Finch"]} for name in ("Wren, Z.", "Zoë Wren")
    ]
    command("import", save(json_lines(papers), "twins.jsonl"), "-n", "twins")
    answer = check(
        document, "networks/{network}/duplicates", server.get("networks/twins/duplicates")
    )
    [pair] = answer["duplicates"]
    assert (pair["person_name"], pair["shared_coauthors"]) == ("Zoë Wren", 1)
    capsys.readouterr()
    command("duplicates", "-n", "twins", "--json")
    assert json.loads(capsys.readouterr().out) == answer
    assert server.get("networks/example/duplicates").status_code == 400
    command("drop", "twins", "--yes")


def test_failures_of_http_are_problems_too(server):
    wrong_method = server.request("DELETE", "networks")
    assert "GET" in wrong_method.headers["Allow"]
    for response, status in [
        (wrong_method, 405),
        (server.get("nowhere"), 404),
        (server.get("networks/nowhere/topics"), 404),
        (server.post("cypher", query=" " * BODY_BYTES), 413),
        (server.post("networks/example/influencers", nodes=[1] * (NODES_A_REQUEST + 1)), 400),
    ]:
        assert response.headers["Content-Type"] == "application/problem+json"
        assert response.status_code == response.json()["status"] == status


@pytest.mark.parametrize(
    "text", ["", "%00", "%ED%A0%80", "%FF", "9" * 900, "%C2%B2", "a%20AND%20(", "*", "%22%60%5C"]
)
def test_odd_text_is_no_fault_of_the_server(server, text):
    for path in [
        f"networks/{text}/topics",
        f"networks/example/influencers?node={text}",
        f"networks/example/followers?node=1&topic={text}",
        f"networks/example/followers?node=1&offset={text}",
        f"networks/example/topics/{text}/graph",
        f"networks/example/nodes?q={text}",
        f"/assets/{text}",
        f"/?token={text}",
    ]:
        assert server.get(path).status_code < 500, path


ODD_BODIES = {
    "empty": "",
    "not an object": "[1]",
    "not UTF-8": b'{"query": "\xff"}',
    "lone surrogate": r'{"query": "RETURN $x", "parameters": {"x": "\ud800"}}',
    "NUL": r'{"query": "\u0000"}',
    "NaN": '{"query": "RETURN $x", "parameters": {"x": NaN}}',
    "huge integer": json.dumps({"query": "RETURN $x", "parameters": {"x": 10**30}}),
    "deep JSON": "[" * 100_000,
    "deep query": json.dumps({"query": f"RETURN {'(' * 5000}1{')' * 5000}"}),
}


@pytest.mark.parametrize("name", ODD_BODIES)
def test_odd_bodies_are_refused(server, name):
    response = server.request("POST", "cypher", data=ODD_BODIES[name])
    assert response.status_code == 400, response.text[:300]


def test_a_running_server_places_text_and_sees_renamed_topics(server, command, document, save):
    papers = save(json_lines(generated_papers()), "papers.jsonl")
    command("analyze", papers, "-n", "served", "--topics", 3)

    def place():
        response = server.post("networks/served/classify", text="A ferry at the pier")
        return check(document, "networks/{network}/classify", response)["topics"][0]

    topic = place()["id"]
    response = server.request(
        "PATCH", f"/api/v1/networks/served/topics/{topic}", json={"label": "Boats"}
    )
    assert check(document, "networks/{network}/topics/{topic}", response) == {
        "id": topic,
        "label": "Boats",
    }
    assert place()["label"] == "Boats"
    command("rename", "boats", "Ships", "-n", "served")
    assert place()["label"] == "Ships"
    assert server.post("networks/example/classify", text="ferry").status_code == 400
    command("drop", "served", "--yes")
