"""Users' own Cypher: read-only, judged by its plan, and limited in time and rows."""

import math
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

import neo4j
from neo4j import exceptions, graph, spatial

from tap_core.errors import InputError

from . import interrupts
from .connection import Store

_DEEPEST = 50  # When its parser overflows the stack, Neo4j never replies.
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


def run(
    store: Store, query: str, parameters: Mapping[str, Any], limit: int, seconds: float
) -> tuple[list[str], list[list[Any]]]:
    """Return the columns and up to `limit` rows, as JSON values."""
    depths = accumulate((letter in "([{") - (letter in ")]}") for letter in query)
    if max(depths, default=0) > _DEEPEST:
        raise InputError(f"The query nests brackets more than {_DEEPEST} deep.")
    with interrupts.deferred(), store.session(default_access_mode=neo4j.READ_ACCESS) as session:
        try:
            with session.begin_transaction(timeout=seconds) as transaction:
                _judge(transaction.run(f"EXPLAIN {query}", dict(parameters)).consume())
                result = transaction.run(query, dict(parameters))
                columns = list(result.keys())
                rows = [[_plain(value) for value in record] for record in result.fetch(limit)]
                transaction.rollback()
                return columns, rows
        except exceptions.Neo4jError as error:
            if "TransactionTimedOut" in error.code:
                raise InputError(f"The query ran past its limit of {seconds:g} s.") from error
            if ".Statement." in error.code or ".Procedure." in error.code or "Memory" in error.code:
                raise InputError(error.message.replace('"EXPLAIN ', '"        ')) from error
            raise
        except OverflowError as error:
            raise InputError("A parameter holds an integer of more than 64 bits.") from error


def _judge(summary: neo4j.ResultSummary) -> None:
    if summary.query_type != "r" or not summary.plan or summary.database == "system":
        raise InputError("Only queries that read are allowed here.")
    for step in _steps(summary.plan):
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


def _plain(value: Any) -> Any:
    match value:
        case float() if not math.isfinite(value):
            return str(value)
        case None | bool() | int() | float() | str():
            return value
        case graph.Node():
            return {"labels": sorted(value.labels), "properties": _plain(dict(value))}
        case graph.Relationship():
            return {"type": value.type, "properties": _plain(dict(value))}
        case graph.Path():
            return {"nodes": _plain([*value.nodes]), "relationships": _plain([*value])}
        case list() | spatial.Point():
            return [_plain(item) for item in value]
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case bytes() | bytearray():
            return value.hex()
    return str(value)  # Dates, times and durations, in ISO 8601.
