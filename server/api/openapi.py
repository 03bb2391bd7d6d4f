"""Completes APIFlask's document with each route's return type, access and failures.

APIFlask's own `output` would validate every answer again as it is sent.
"""

from typing import Any, get_type_hints

from flask import Flask
from pydantic import TypeAdapter

from .access import Access
from .problems import MEDIA_TYPE, Problem

Document = dict[str, Any]

_SCHEMAS = "#/components/schemas/{model}"
_FAILURES = {
    400: "The request is invalid, or a name fits several things: see `candidates`.",
    401: "The token is missing or wrong.",
    403: "The cookie came with a request from another site.",
    404: "There is no such network, node or topic. `candidates` has the near misses.",
    409: "The network has no results yet.",
    413: "The body is too large.",
    503: "Neo4j does not answer.",
}


def complete(app: Flask, document: Document) -> Document:
    schemas = document.setdefault("components", {}).setdefault("schemas", {})

    def content(media_type: str, shape: type) -> Document:
        schema = TypeAdapter(shape).json_schema(ref_template=_SCHEMAS, mode="serialization")
        schemas.update(schema.pop("$defs", {}), **{shape.__name__: schema})
        return {media_type: {"schema": {"$ref": _SCHEMAS.format(model=shape.__name__)}}}

    problem = content(MEDIA_TYPE, Problem)
    routes = {name.replace(".", "_"): route for name, route in app.view_functions.items()}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = routes[operation["operationId"].removeprefix(f"{method}_")]
            answer = content("application/json", get_type_hints(route)["return"])
            operation["operationId"] = route.__name__
            operation["responses"] = {"200": {"description": "The answer.", "content": answer}}
            if Access.of(route) is Access.OPEN:
                continue
            operation["security"] = [{"token": []}]
            if Access.of(route) is Access.PUBLIC:
                operation["description"] = "Needs no token under `tap serve --public`."
            for status in _failures(path, method):
                failure = {"description": _FAILURES[status], "content": problem}
                operation["responses"][str(status)] = failure
    return document


def _failures(path: str, method: str) -> list[int]:
    of_network = [404, 409] if "{network}" in path else []
    of_body = [403, 413] if method != "get" else []
    return sorted([400, 401, 503, *of_network, *of_body])
