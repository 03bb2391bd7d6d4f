"""The rows of a query."""

import json
from typing import Any

from ...answers import shapes
from ..terminal import counted, say, table


def rows(answer: shapes.Rows) -> None:
    table(answer["columns"], ([_cell(value) for value in row] for row in answer["rows"]))
    if answer["truncated"]:
        say(f"Cut at {counted(len(answer['rows']), 'row')}; --limit shows more.", "dim")


def _cell(value: Any) -> str:
    """Nodes and relationships look as they do in a query, without their element ids."""
    match value:
        case str() if value:
            return value
        case {"element_id": _, "labels": [*labels], "properties": properties}:
            return f"({''.join(f':{label}' for label in labels)} {_cell(properties)})"
        case {"element_id": _, "type": kind, "properties": properties}:
            return f"[:{kind} {_cell(properties)}]"
    return json.dumps(value, ensure_ascii=False)
