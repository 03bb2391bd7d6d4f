"""Whether a user's query only reads the graph. Its plan tells; its text could be disguised."""

from collections.abc import Iterator
from typing import Any

import neo4j

from tap_core.errors import InputError

# EXPLAIN calls these read-only, but they reach files, the network or the server's own state.
_REFUSED_OPERATORS = ("LoadCSV", "ShowSettings", "ShowTransactions", "TerminateTransactions")
_PROCEDURES = (
    "db.index.fulltext.queryNodes",
    "db.labels",
    "db.propertyKeys",
    "db.relationshipTypes",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.schema.visualization",
)
ONLY_READS = "Only queries that read the graph are allowed here."


def judge(explained: neo4j.ResultSummary) -> None:
    if explained.query_type != "r" or not explained.plan or explained.database == "system":
        raise InputError(ONLY_READS)
    for step in _steps(explained.plan):
        operator = step["operatorType"].partition("@")[0]
        if operator in _REFUSED_OPERATORS:
            raise InputError(f"{operator} is not allowed here.")
        if operator == "ProcedureCall":
            procedure = step["args"]["Details"].partition("(")[0]
            if procedure not in _PROCEDURES:
                allowed = ", ".join(_PROCEDURES)
                raise InputError(f"{procedure} is not allowed here. These are: {allowed}.")


def _steps(plan: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield plan
    for child in plan.get("children", []):
        yield from _steps(child)
