"""The files of one managed Neo4j, and what they say about it."""

import json
import os
from typing import NamedTuple

from ..errors import DatabaseError
from ..settings import Connection, home

VERSION = "5.26.30"
LOOPBACK = "127.0.0.1"
USERNAME = "neo4j"
PANIC = "needs to be restarted"
"""In its reply to every statement after a write has failed, even when the disk has room again."""


class Ports(NamedTuple):
    bolt: int
    http: int


class Instance:
    """The database of the present TAP_HOME."""

    def __init__(self) -> None:
        self.folder = home() / "neo4j"
        self.data = self.folder / "data"
        self.conf = self.folder / "conf"
        self.log = self.folder / "logs" / "console.log"
        self.overrides = self.folder / "overrides.conf"
        self.password = self.folder / "password"
        self.ports_file = self.folder / "ports.json"
        self.lock = self.folder / "lock"  # held by the command that starts or stops it
        self.ready = self.folder / "ready"  # there from its first answer until the next launch
        self.unfinished = self.folder / "unfinished"  # there until its first answer ever
        self.stopped = self.folder / "stopped"  # there from `tap db stop` until the next start
        self.replaced = self.folder / "replaced"  # the data, until a restored store has answered

    def ports(self) -> Ports:
        """The ports of its latest launch."""
        return Ports(**json.loads(self.ports_file.read_text()))

    def uri(self) -> str:
        return f"bolt://{LOOPBACK}:{self.ports().bolt}"

    def browser(self) -> str:
        return f"http://{LOOPBACK}:{self.ports().http}/browser/"

    def connection(self) -> Connection:
        try:
            return Connection(self.uri(), USERNAME, self.password.read_text().strip())
        except FileNotFoundError as error:
            raise DatabaseError(
                f"{error.filename} is missing. Run `tap db stop`; the next start makes a new one."
            ) from error

    def logged(self) -> str:
        """What its latest launch has printed."""
        return self.log.read_text("utf-8", "replace") if self.log.exists() else ""

    def in_use(self) -> bool:
        """Whether Neo4j has its store open. The kernel drops that lock however Neo4j ends."""
        try:
            with (self.data / "databases" / "store_lock").open("rb") as file:
                os.lockf(file.fileno(), os.F_TEST, 0)
        except FileNotFoundError:
            return False
        except (BlockingIOError, PermissionError):
            return True
        return False
