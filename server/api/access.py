"""Who may call a route. One that is not marked needs the token."""

import hmac
import os
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any, TypeVar
from urllib.parse import urlencode
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import flask
from flask import Request, current_app, redirect
from werkzeug import Response
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

from .hosts import Hosts
from .secret import token

Route = TypeVar("Route", bound=Callable[..., Any])

PAGE = "page.explorer"
_COOKIE_SECONDS = 30 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; font-src 'self'; connect-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Access(Enum):
    """A decorator for routes."""

    TOKEN = auto()
    PUBLIC = auto()
    """Needs the token, except under `tap serve --public`."""
    OPEN = auto()

    def __call__(self, route: Route) -> Route:
        route.__dict__["access"] = self
        return route

    @staticmethod
    def of(route: Callable[..., Any]) -> "Access":
        return getattr(route, "access", Access.TOKEN)


class Gate:
    """Stands before every route."""

    def __init__(self, public: bool) -> None:
        self.public = public
        self._allows_host = lru_cache(64)(Hosts().allow)

    @cached_property
    def _token(self) -> str:
        return token()

    @cached_property
    def _cookie(self) -> tuple[str, str]:
        """Its name and value. A host's ports share cookies, so each token has its own name."""
        digest = hmac.new(os.fsencode(self._token), b"cookie", "sha256").hexdigest()
        return f"tap_{digest[:8]}", digest[8:]

    def admit(self, request: Request, route: Callable[..., Any]) -> Response | None:
        access = Access.of(route)
        if access is Access.OPEN:
            return None
        if not self._allows_host(request.environ.get("HTTP_HOST", "localhost")):
            raise Forbidden(
                "This server does not know itself by the name in the Host header. "
                "If the name is right, give it to `tap serve --allow-host`."
            )
        if request.endpoint == PAGE and "token" in request.args:
            return self._trade_token(request)
        if not (self.public and access is Access.PUBLIC):
            self.require(request)
        return None

    def require(self, request: Request) -> None:
        if self._has_bearer(request):
            return
        if not self._has_cookie(request):
            raise Unauthorized(
                "This needs the token. Open the link that `tap serve` printed, "
                "or send its token as `Authorization: Bearer TOKEN`.",
                www_authenticate=WWWAuthenticate("bearer"),
            )
        if not _may_use_cookie(request):
            raise Forbidden("Only this server's own page may use the cookie. Send the token.")

    def knows(self, request: Request) -> bool:
        return self._has_bearer(request) or self._has_cookie(request)

    def _has_bearer(self, request: Request) -> bool:
        scheme, _, offered = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        # WSGI gives a header's bytes as Latin-1.
        return scheme.lower() == "bearer" and _same(offered.encode("latin-1"), self._token)

    def _has_cookie(self, request: Request) -> bool:
        name, value = self._cookie
        return _same(request.cookies.get(name, "").encode(), value)

    def _trade_token(self, request: Request) -> Response:
        """The same view, with a cookie if the token is right, and with no token in its address."""
        rest = urlencode({key: value for key, value in request.args.items() if key != "token"})
        response = redirect(f"./?{rest}" if rest else "./", 303)
        if _same(request.args["token"].encode(), self._token):
            response.set_cookie(
                *self._cookie,
                max_age=_COOKIE_SECONDS,
                path=None,  # The browser takes the page's folder, whatever a proxy calls it.
                secure=request.is_secure,
                httponly=True,
                samesite="Lax",
            )
        return response


def holds_token() -> bool:
    """Whether this request came with the token or its cookie, for a route that needs neither."""
    gate: Gate = current_app.extensions["gate"]
    return gate.knows(flask.request)


def require_token() -> None:
    """Refuse this request as any other route would, for a public route that has more to do."""
    current_app.extensions["gate"].require(flask.request)


def protected(app: WSGIApplication) -> WSGIApplication:
    """Tell the browser to load nothing from elsewhere, and to lend nothing to other sites."""

    def protect(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            caching = [] if "Cache-Control" in dict(headers) else [("Cache-Control", "no-store")]
            return start_response(status, [*headers, *_HEADERS.items(), *caching], *error)

        return app(environ, start)

    return protect


def _same(offered: bytes, secret: str) -> bool:
    return hmac.compare_digest(offered.strip(), os.fsencode(secret))


def _may_use_cookie(request: Request) -> bool:
    """SameSite is not enough: to it, every port of localhost is the same site."""
    site = request.headers.get("Sec-Fetch-Site")
    if request.method in ("GET", "HEAD"):  # Other sites may link here, and no more.
        return site in (None, "same-origin") or request.headers.get("Sec-Fetch-Mode") == "navigate"
    if site:
        return site == "same-origin"
    # Browsers send that header only to HTTPS and to loopback.
    own = request.headers.get("X-Forwarded-Host", request.host)
    return bool(own) and request.headers.get("Origin", "").partition("://")[2] == own
