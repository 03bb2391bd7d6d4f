"""Completes APIFlask's document with each route's return type, access and failures.

APIFlask's own `output` would validate every answer again as it is sent.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args, get_origin, get_type_hints

from flask import Flask, Response
from pydantic import BaseModel, TypeAdapter

from .access import Access, Route
from .problems import MEDIA_TYPE, Problem
from .questions import BODY_BYTES

Document = dict[str, Any]

_SCHEMAS = "#/components/schemas/{model}"
_BINARY = {"type": "string", "contentMediaType": "application/octet-stream"}
_SUCCESSES = {
    200: "The answer.",
    201: "It was created.",
    202: "A job will do this. `Location` has the job's address.",
}
_FAILURES = {
    400: "The request is invalid, or a name fits several things: see `candidates`.",
    401: "The token is missing or wrong.",
    403: "The request came from another site, or named a host that this server is not.",
    404: "There is no such thing. `candidates` has the near misses.",
    409: "The network is in no state for this: it is busy, or has no results yet.",
    413: "The body is too large.",
    414: "The address is too long.",
    429: "Too much of this is under way. `Retry-After` says when to try again.",
    503: "Neo4j does not answer.",
    507: "The server's disk has no room for the upload.",
}


@dataclass(frozen=True)
class Terms:
    """A decorator for a route that is more than JSON in and 200 with JSON out."""

    statuses: Sequence[int] = (200,)
    """Its successes. They share the return type, or its first part if that is a tuple."""
    failures: Sequence[int] = ()
    """Those beside the usual ones."""
    job: type | None = None
    """The shape of the 202 with which it may put its answer off."""
    files: Sequence[str] = ()
    """The media types of the file that it returns."""
    form: type[BaseModel] | None = None
    """The text fields of a multipart body, which the route reads from `request.form`."""
    uploads: Mapping[str, bool] = field(default_factory=dict)
    """The file fields of that body, and whether each takes several files."""
    json_body: type[BaseModel] | None = None
    """What it takes as JSON instead of that body, and checks itself."""
    body_bytes: int = BODY_BYTES

    def __call__(self, route: Route) -> Route:
        route.__dict__["terms"] = self
        return route

    @staticmethod
    def of(route: Callable[..., Any]) -> "Terms":
        return getattr(route, "terms", _USUAL)


_USUAL = Terms()


def complete(app: Flask, document: Document) -> Document:
    schemas = document.setdefault("components", {}).setdefault("schemas", {})
    problem = {MEDIA_TYPE: {"schema": _schema(Problem, schemas)}}
    routes = {name.replace(".", "_"): route for name, route in app.view_functions.items()}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = routes[operation["operationId"].removeprefix(f"{method}_")]
            terms, access = Terms.of(route), Access.of(route)
            operation["operationId"] = route.__name__
            if terms.form or terms.uploads:
                body = {"multipart/form-data": {"schema": _multipart(terms, schemas)}}
                if terms.json_body:
                    body["application/json"] = {"schema": _input(terms.json_body, schemas)}
                operation["requestBody"] = {"content": body}
            if "requestBody" in operation:
                operation["requestBody"]["required"] = True
            answer = _answer(route, schemas)
            operation["responses"] = {
                str(status): {"description": _SUCCESSES[status], "content": answer}
                for status in terms.statuses
            }
            failures = set(terms.failures)
            if terms.job:
                job = {"application/json": {"schema": _schema(terms.job, schemas)}}
                operation["responses"]["202"] = {"description": _SUCCESSES[202], "content": job}
                failures.add(429)
            if access is not Access.OPEN:
                operation["security"] = [{"token": []}]
                failures.update(_usual_failures(path, method))
            if access is Access.PUBLIC:
                note = "Needs no token under `tap serve --public`."
                operation["description"] = f"{operation.get('description', '')} {note}".strip()
            for status in sorted(failures):
                failure = {"description": _FAILURES[status], "content": problem}
                operation["responses"][str(status)] = failure
    return document


def _answer(route: Callable[..., Any], schemas: Document) -> Document:
    content: Document = {
        kind: {"schema": {"type": "object"} if kind == "application/json" else _BINARY}
        for kind in Terms.of(route).files
    }
    shape = get_type_hints(route)["return"]
    if get_origin(shape) is tuple:
        shape = get_args(shape)[0]
    if shape not in Response.__mro__:
        content["application/json"] = {"schema": _schema(shape, schemas)}
    return content


def _schema(shape: Any, schemas: Document) -> Document:
    """Add a shape and its parts to `schemas`, and refer to it."""
    of_list = TypeAdapter(list[shape]).json_schema(ref_template=_SCHEMAS, mode="serialization")
    schemas.update(of_list.get("$defs", {}))
    return dict(of_list["items"])


def _input(model: type[BaseModel], schemas: Document) -> Document:
    schema = model.model_json_schema(ref_template=_SCHEMAS)
    schemas.update(schema.pop("$defs", {}))
    return schema


def _multipart(terms: Terms, schemas: Document) -> Document:
    schema: Document = {"type": "object", "properties": {}}
    if terms.form:
        schema = _input(terms.form, schemas)
    for name, several in terms.uploads.items():
        schema["properties"][name] = {"type": "array", "items": _BINARY} if several else _BINARY
    return schema


def _usual_failures(path: str, method: str) -> list[int]:
    of_path = [404] if "{" in path else []
    of_network = [409] if "{network}" in path else []
    of_body = [413] if method != "get" else []
    return [400, 401, 403, 414, 503, *of_path, *of_network, *of_body]
