"""Who may call a route. One that is not marked needs the token."""

import hmac
from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import urlencode

from flask import current_app, redirect, request
from werkzeug import Response
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

from .secret import token

Route = TypeVar("Route", bound=Callable[..., Any])

PAGE = "page.explorer"
_COOKIE_SECONDS = 30 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; font-src 'self'; connect-src 'self'; form-action 'self'; "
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
        self.free = {Access.OPEN, Access.PUBLIC} if public else {Access.OPEN}

    @cached_property
    def _token(self) -> str:
        return token()

    @cached_property
    def _cookie(self) -> tuple[str, str]:
        """Its name and value. A host's ports share cookies, so each token has its own name."""
        digest = hmac.new(self._token.encode(), b"cookie", "sha256").hexdigest()
        return f"tap_{digest[:8]}", digest[8:]

    def admit(self) -> Response | None:
        if request.endpoint is None:
            return None  # Flask answers 404 or 405.
        if request.endpoint == PAGE and "token" in request.args:
            return self._trade_token()
        if Access.of(current_app.view_functions[request.endpoint]) in self.free:
            return None
        scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "bearer" and _same(offered, self._token):
            return None
        name, value = self._cookie
        if not _same(request.cookies.get(name, ""), value):
            raise Unauthorized(
                "This needs the token. Open the link that `tap serve` printed, "
                "or send its token as `Authorization: Bearer TOKEN`.",
                www_authenticate=WWWAuthenticate("bearer"),
            )
        if request.method not in ("GET", "HEAD") and not _from_own_page():
            raise Forbidden("Only this server's own page may use the cookie. Send the token.")
        return None

    def _trade_token(self) -> Response:
        """The same view, with a cookie if the token is right, and with no token in its address."""
        rest = urlencode({key: value for key, value in request.args.items() if key != "token"})
        response = redirect(f"./?{rest}" if rest else "./", 303)
        if _same(request.args["token"], self._token):
            response.set_cookie(
                *self._cookie,
                max_age=_COOKIE_SECONDS,
                path=None,  # The browser takes the page's folder, whatever a proxy calls it.
                secure=request.is_secure,
                httponly=True,
                samesite="Lax",
            )
        return response


def protect(response: Response) -> Response:
    """Tell the browser to load nothing from elsewhere, and to lend nothing to other sites."""
    response.headers.extend(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.strip().encode(errors="replace"), secret.encode())


def _from_own_page() -> bool:
    """SameSite is not enough: to it, every port of localhost is the same site."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    # Browsers send that header only to HTTPS and to loopback.
    return request.headers.get("Origin", "").partition("://")[2] == request.host
