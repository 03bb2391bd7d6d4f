"""The explorer's files, which the package's build writes."""

from pathlib import Path

from apiflask import APIBlueprint
from flask import Response, send_file, send_from_directory
from werkzeug.exceptions import Unauthorized

from .access import Access

STATIC = Path(__file__).parents[1] / "static"
_YEAR = 365 * 24 * 3600

page = APIBlueprint("page", __name__, enable_openapi=False)


@page.get("/")
@Access.PUBLIC
def explorer() -> Response:
    return _html("index.html")


@page.get("/assets/<name>")
@Access.OPEN
def asset(name: str) -> Response:
    """They hold no data, and the locked page needs them. A name changes with its content."""
    return send_from_directory(STATIC / "assets", name, max_age=_YEAR)


@page.errorhandler(Unauthorized)
def locked(_: Unauthorized) -> tuple[Response, int, dict[str, str]]:
    return _html("locked.html"), 401, {"WWW-Authenticate": "Bearer"}


def _html(name: str) -> Response:
    if not (STATIC / name).exists():
        return Response("The page is not built. Install the package again.", mimetype="text/plain")
    return send_file(STATIC / name, conditional=False, etag=False)
