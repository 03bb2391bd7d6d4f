"""Schemathesis against the OpenAPI document: no fault of the server, and no answer off its schema.

For a longer search, set FUZZ_EXAMPLES and FUZZ_SEED, and give pytest `--timeout 0`.
"""

import os
import subprocess
import sys
from pathlib import Path

from tests.generated_papers import generated_papers, json_lines

# Random names would all end at 404, before the code that is worth trying.
SETTINGS = """
[dictionaries.networks]
values = ["fuzzed"]
[dictionaries.nodes]
values = ["garden head", "garden member 1", "kitchen head"]
[dictionaries.topics]
values = ["0", "1", "ferry"]
[dictionaries.words]
values = ["ferry", "compost and pastry"]
[dictionaries.years]
values = ["2003-2010", "2005"]
[dictionaries.queries]
values = ["RETURN 1", "MATCH path = (:fuzzed_Person)-->() RETURN path LIMIT 2"]
[parameters]
"path.network" = { dictionary = "networks", probability = 1.0 }
"path.topic" = { dictionary = "topics", probability = 0.8 }
"query.topic" = { dictionary = "topics", probability = 0.8 }
"query.years" = { dictionary = "years", probability = 0.7 }
"query.q" = { dictionary = "words", probability = 0.5 }
"body.text" = { dictionary = "words", probability = 0.5 }
"body.title" = { dictionary = "words", probability = 0.5 }
"body.query" = { dictionary = "queries", probability = 0.5 }
""" + "".join(
    f'"query.{name}" = {{ dictionary = "nodes", probability = 0.8 }}\n'
    for name in ("node", "influencer", "follower", "from", "to")
)
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]


def test_no_request_breaks_the_contract(server, command, save, tmp_path):
    papers = save(json_lines(generated_papers()), "a.jsonl")
    command("analyze", papers, "-n", "fuzzed", "--topics", 3)
    examples = os.environ.get("FUZZ_EXAMPLES")
    fuzzing = [
        *(
            Path(sys.executable).with_name("schemathesis"),
            "--config-file",
            save(SETTINGS, "s.toml"),
        ),
        *("run", f"{server.root}api/v1/openapi.json", "--url", server.root, "--no-color"),
        *("--header", f"Authorization: Bearer {server.token}", "--checks", ",".join(CHECKS)),
        *("--phases", "coverage,fuzzing" if examples else "fuzzing", "--mode", "all"),
        *("--max-examples", examples or "8", "--seed", os.environ.get("FUZZ_SEED", "0")),
        *("--generation-database", "none", "--suppress-health-check", "all"),
        *("--request-timeout", "120"),
    ]
    try:
        result = subprocess.run(fuzzing, cwd=tmp_path, capture_output=True, text=True)
        print(result.stdout, result.stderr)
        assert result.returncode == 0
    finally:
        for job in server.get("jobs", limit=1000).json()["jobs"]:
            if job["state"] == "queued":  # A later test's worker would run it.
                server.post(f"jobs/{job['id']}/cancel")
        command("drop", "fuzzed", "--yes")
