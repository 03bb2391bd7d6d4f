"""The Flask application."""

from functools import cache, partial
from importlib.metadata import version
from typing import Any, cast

import flask
import orjson
import pydantic_core
from apiflask import APIFlask
from flask import Request, request
from flask.json.provider import DefaultJSONProvider
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from . import access, hosts, observing, openapi, problems
from .access import Access
from .console import console
from .exploring import exploring
from .exporting import exporting
from .finding import finding
from .health import health
from .jobs import jobs
from .page import page
from .questions import BODY_BYTES
from .routes import api
from .tracing import tracing


class _Json(DefaultJSONProvider):
    def response(self, *args: Any, **kwargs: Any) -> Response:
        answer = self._prepare_response_obj(args, kwargs)
        options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
        body = orjson.dumps(answer, self.default, options)
        return flask.Response(body, content_type="application/json")

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        """Unlike Python's parser, this one refuses deep nesting, NaN and lone surrogates."""
        try:
            return pydantic_core.from_json(s, allow_inf_nan=False)
        except ValueError as error:
            raise BadRequest(f"The body is not valid JSON: {error}.") from error


def _admit(app: APIFlask, gate: access.Gate) -> Response | None:
    asked: Request = request._get_current_object()  # type: ignore[attr-defined]
    if asked.url_rule is None:
        return None  # Flask answers 404 or 405.
    route = app.view_functions[asked.url_rule.endpoint]
    asked.environ[observing.ROUTE] = asked.url_rule.rule
    asked.max_content_length = openapi.Terms.of(route).body_bytes
    return gate.admit(asked, route)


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
    gate = app.extensions["gate"] = access.Gate(public)
    app.before_request(partial(_admit, app, gate))
    wrapped = observing.observed(access.protected(hosts.behind_proxy(app.wsgi_app)))
    app.wsgi_app = wrapped  # type: ignore[method-assign, assignment]
    problems.register(app)
    for blueprint in api, tracing, finding, exploring, exporting, jobs, console, health, page:
        app.register_blueprint(blueprint)
    app.spec_processor(partial(openapi.complete, app))
    spec = cache(lambda: cast(openapi.Document, app.spec))

    @app.get("/api/v1/openapi.json")
    @Access.PUBLIC
    @app.doc(hide=True)
    def document() -> Any:
        return spec() | {"servers": [{"url": request.script_root or "/"}]}

    return app
