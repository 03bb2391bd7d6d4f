"""Neo4j's jars, each checked against `jars.sha256`."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from tap_core.progress import Progress

from ..cache import cached
from ..errors import DatabaseError
from . import maven
from .instance import VERSION


class Jar(NamedTuple):
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def name(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"

    def is_in(self, folder: Path) -> bool:
        path = folder / self.name
        return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned() -> list[Jar]:
    """Every jar of the server and of Neo4j Browser, so that Maven has no version to choose."""
    lines = Path(__file__).with_name("jars.sha256").read_text().splitlines()
    return [Jar(*re.split(" +|:", line)) for line in lines]


def install(jars: list[Jar], java: Path, progress: Progress) -> Path:
    """The folder of checked jars, downloaded first if any is missing or damaged."""

    def download(folder: Path) -> None:
        maven.copy([jar[1:] for jar in jars], folder, java, progress)
        if wrong := next((jar for jar in jars if not jar.is_in(folder)), None):
            raise DatabaseError(
                f"{wrong.name} does not have the expected SHA-256, so Neo4j was not started. "
                "Delete that file from Maven's local repository (~/.m2/repository) and try "
                "again. If that does not help, your Maven mirror serves a changed copy."
            )

    return cached(f"neo4j-{VERSION}", download, lambda at: all(jar.is_in(at) for jar in jars))
