"""Every failure as a problem document (RFC 9457)."""

import logging
from http import HTTPStatus
from typing import Any, NotRequired, cast

from apiflask import APIFlask, HTTPError
from flask import Response, jsonify, request
from pydantic import ValidationError
from typing_extensions import TypedDict
from werkzeug.exceptions import HTTPException

from tap_core.errors import InputError, TapError

from ..errors import ConflictError, CrowdedError, DatabaseError, NotFoundError, UnresolvedError
from .access import holds_token

MEDIA_TYPE = "application/problem+json"
FAULT = "The server has a fault. Its log has the cause."

_STATUSES = {
    NotFoundError: 404,
    InputError: 400,
    ConflictError: 409,
    CrowdedError: 429,
    DatabaseError: 503,
}
_DETAILS = {
    404: "There is no such route. /api/v1/openapi.json lists them.",
    500: FAULT,
}
# The causes name the server's files and the database's address.
_FOR_STRANGERS = {500: FAULT, 503: "Neo4j does not answer. Try again in a few seconds."}

log = logging.getLogger(__name__)


class Candidate(TypedDict):
    """A network, node or topic that may have been meant. A topic's id is a number."""

    id: str | int
    name: str


class Problem(TypedDict):
    """`detail` says what to do. `candidates` comes with a name that is unknown or ambiguous."""

    type: str
    title: str
    status: int
    detail: str
    candidates: NotRequired[list[Candidate]]


def register(app: APIFlask) -> None:
    app.register_error_handler(TapError, _refused)
    app.register_error_handler(ValidationError, _unfit)
    app.register_error_handler(HTTPError, _invalid)
    app.register_error_handler(HTTPException, _unserved)


def _refused(error: TapError) -> Response:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    withheld = status in _FOR_STRANGERS and not holds_token()
    document = problem(status, _FOR_STRANGERS[status] if withheld else str(error))
    if isinstance(error, UnresolvedError):
        document["candidates"] = cast(list[Candidate], error.candidates)
    if status == 500:
        log.error("%s", error, exc_info=error)
    return _respond(document)


def _invalid(error: HTTPError) -> Response:
    """APIFlask reports {location: {field: [message]}}."""
    [fields] = cast(dict[str, Any], error.detail).values()
    return _faults({field.replace("_schema", "body"): said[0] for field, said in fields.items()})


def _unfit(error: ValidationError) -> Response:
    """From a route that checks its own input."""
    return _faults(
        {".".join(map(str, each["loc"])) or "body": each["msg"] for each in error.errors()}
    )


def _faults(by_field: dict[str, str]) -> Response:
    faults = [f"{field}: {said.rstrip('.')}." for field, said in by_field.items()]
    return _respond(problem(400, " ".join(faults[:5])))


def _unserved(error: HTTPException) -> Response:
    status = error.code or 500
    detail = _DETAILS.get(status) or error.description or error.name
    if status == 413:
        detail = f"This request's body may have up to {request.max_content_length:,} bytes."
    response = _respond(problem(status, detail))
    response.headers.extend(each for each in error.get_headers() if each[0] != "Content-Type")
    return response


def problem(status: int, detail: str) -> Problem:
    return Problem(
        type="about:blank", title=HTTPStatus(status).phrase, status=status, detail=detail
    )


def _respond(document: Problem) -> Response:
    response = jsonify(document)
    response.status_code = document["status"]
    response.content_type = MEDIA_TYPE
    if document["status"] in (429, 503):
        response.headers["Retry-After"] = "2"
    return response
