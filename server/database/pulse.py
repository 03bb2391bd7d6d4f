"""Telling a frozen Neo4j from one that is busy or gone. Its drivers would wait for minutes."""

import socket
from contextlib import suppress
from urllib.parse import urlsplit

import psutil

FROZEN = "Neo4j does not respond. Try again in a few seconds."
SILENT_SECONDS = 2  # Longer than its garbage collector pauses.
# Bolt's magic number and an offer of versions 5.0 to 5.4. Neo4j replies however busy Cypher is.
_GREETING = bytes.fromhex("6060b017 00040405") + bytes(12)


def is_frozen(uri: str, seconds: float = SILENT_SECONDS) -> bool:
    """Whether a greeting meets silence. A refusal is a sign of life, and needs no waiting for."""
    try:
        with socket.create_connection(_address(uri), seconds) as line:
            line.sendall(_GREETING)
            line.recv(4)
    except OSError as error:
        return isinstance(error, TimeoutError)
    return False


def hang_up(uri: str) -> None:
    """Break this process's connections to it, which wakes every thread that waits on one."""
    with suppress(OSError):
        peers = {found[4][:2] for found in socket.getaddrinfo(*_address(uri))}
        for each in psutil.Process().net_connections("tcp"):
            if each.raddr in peers:
                with suppress(OSError), socket.fromfd(each.fd, each.family, each.type) as line:
                    if line.getpeername()[:2] in peers:  # The number may have been reused.
                        line.shutdown(socket.SHUT_RDWR)


def _address(uri: str) -> tuple[str, int]:
    parts = urlsplit(uri)
    return parts.hostname or "localhost", parts.port or 7687
