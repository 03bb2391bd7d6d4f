"""Neo4j's values as JSON values."""

import math
from typing import Any

from neo4j import graph, spatial

from tap_core.errors import InputError

DEEPEST = 50


def plain(value: Any, depth: int = 0) -> Any:
    if depth > DEEPEST:
        raise InputError(f"The result nests lists or maps more than {DEEPEST} deep.")
    match value:
        case float() if not math.isfinite(value):  # JSON has no such numbers.
            return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
        case None | bool() | int() | float() | str():
            return value
        case list():
            return [plain(item, depth + 1) for item in value]
        case dict():
            return {key: plain(item, depth + 1) for key, item in value.items()}
        case graph.Node():
            return {
                "element_id": value.element_id,
                "labels": sorted(value.labels),
                "properties": plain(dict(value)),
            }
        case graph.Relationship(start_node=graph.Node() as start, end_node=graph.Node() as end):
            return {
                "element_id": value.element_id,
                "type": value.type,
                "start": start.element_id,
                "end": end.element_id,
                "properties": plain(dict(value)),
            }
        case graph.Path():
            return {"nodes": plain([*value.nodes]), "relationships": plain([*value])}
        case spatial.Point():
            return {"srid": value.srid, **plain(dict(zip("xyz", value, strict=False)))}
        case bytes() | bytearray():
            return value.hex()
    return str(value)  # Dates, times and durations, in ISO 8601.
