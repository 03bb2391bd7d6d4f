"""The names under which the server may be reached, and the path under which a proxy shows it."""

import ipaddress
import os
import re
import socket
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

VARIABLE = "TAP_HOSTS"

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::\d*)?", re.ASCII)
_PREFIX = re.compile(r"(/[\w~-][\w.~-]*)+", re.ASCII)


class Hosts:
    """A site can point a name of its own at this machine, and read the answers as its own."""

    def __init__(self) -> None:
        listed = os.environ.get(VARIABLE, "").replace(",", " ").split()
        self._names = {_name(each) for each in ["localhost", socket.gethostname(), *listed]} - {""}

    def allow(self, header: str) -> bool:
        name = _name(header)
        return name in self._names or name.endswith(".localhost") or _is_address(name)


def behind_proxy(app: WSGIApplication) -> WSGIApplication:
    """These headers need no trust: they change only the addresses in their sender's own answer."""

    def forwarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        prefix = environ.get("HTTP_X_FORWARDED_PREFIX", "").rstrip("/")
        if _PREFIX.fullmatch(prefix):
            environ["SCRIPT_NAME"] = prefix
        if environ.get("HTTP_X_FORWARDED_PROTO") == "https":
            environ["wsgi.url_scheme"] = "https"
        return app(environ, start_response)

    return forwarded


def is_name(text: str) -> bool:
    return bool(_name(text))


def _name(host: str) -> str:
    found = _HOST.fullmatch(host.lower())
    return found[1] or found[2] if found else ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
