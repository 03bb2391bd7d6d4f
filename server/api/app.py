"""The Flask application."""

from functools import partial
from importlib.metadata import version
from typing import Any, Literal

import pydantic_core
from apiflask import APIFlask
from flask import current_app, request
from flask.json.provider import DefaultJSONProvider
from typing_extensions import TypedDict
from werkzeug.exceptions import BadRequest

from . import access, openapi, problems
from .access import Access
from .console import console
from .exploring import exploring
from .exporting import exporting
from .finding import finding
from .jobs import jobs
from .page import page
from .questions import BODY_BYTES
from .routes import api
from .tracing import tracing


class Health(TypedDict):
    status: Literal["ok"]


class _Json(DefaultJSONProvider):
    sort_keys = False

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        """Unlike Python's parser, this one refuses deep nesting, NaN and lone surrogates."""
        try:
            return pydantic_core.from_json(s, allow_inf_nan=False)
        except ValueError as error:
            raise BadRequest(f"The body is not valid JSON: {error}.") from error


def _limit_body() -> None:
    if request.endpoint:
        route = current_app.view_functions[request.endpoint]
        request.max_content_length = openapi.Terms.of(route).body_bytes


def create_app(public: bool = False) -> APIFlask:
    """With `public`, the read-only answers and the page need no token."""
    app = APIFlask(
        __name__,
        title="Topical Influence",
        version=version("topical-influence"),
        spec_path=None,
        docs_path=None,  # Swagger UI would load from another host.
        static_folder=None,  # type: ignore[arg-type]
    )
    app.json = _Json(app)
    app.config.update(
        MAX_CONTENT_LENGTH=BODY_BYTES,
        OPENAPI_VERSION="3.1.0",
        SECURITY_SCHEMES={"token": {"type": "http", "scheme": "bearer"}},
        AUTO_SERVERS=False,
        AUTO_OPERATION_ID=True,
        AUTO_404_RESPONSE=False,
        AUTO_VALIDATION_ERROR_RESPONSE=False,
    )
    app.before_request(access.Gate(public).admit)
    app.before_request(_limit_body)
    app.after_request(access.protect)
    problems.register(app)
    for blueprint in api, tracing, finding, exploring, exporting, jobs, console, page:
        app.register_blueprint(blueprint)
    app.spec_processor(partial(openapi.complete, app))

    @app.get("/api/v1/openapi.json")
    @Access.PUBLIC
    @app.doc(hide=True)
    def document() -> Any:
        return app.spec

    @app.get("/healthz")
    @Access.OPEN
    def health() -> Health:
        """Whether the server is up. It does not ask Neo4j."""
        return Health(status="ok")

    return app
