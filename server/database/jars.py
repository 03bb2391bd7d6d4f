"""Neo4j's jars, fetched by Maven and checked against `jars.sha256`."""

import hashlib
import os
import re
import subprocess
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from tap_core.progress import Progress

from .. import toolchain
from ..cache import cached
from ..errors import DatabaseError
from .instance import VERSION

STAGE = "Downloading Neo4j"
COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>tap</groupId><artifactId>neo4j-jars</artifactId><version>1</version>
  <build><plugins><plugin>
    <artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>
    <configuration>
      <outputDirectory>.</outputDirectory><artifactItems>{items}</artifactItems>
    </configuration>
  </plugin></plugins></build>
</project>"""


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
    lines = files(__package__).joinpath("jars.sha256").read_text().splitlines()
    return [Jar(*re.split(r" +|:", line)) for line in lines]


def class_path(java: Path, progress: Progress) -> str:
    """The checked jars, downloaded first if any is missing or damaged."""
    jars = pinned()
    folder = cached(
        f"neo4j-{VERSION}",
        lambda folder: download(jars, folder, java, progress),
        lambda folder: all(jar.is_in(folder) for jar in jars),
    )
    return f"{folder}/*"


def download(jars: list[Jar], folder: Path, java: Path, progress: Progress) -> None:
    """Have Maven copy the jars into `folder`, from wherever the user's settings point it."""
    items = "".join(
        f"<item><groupId>{jar.group}</groupId><artifactId>{jar.artifact}</artifactId>"
        f"<version>{jar.version}</version><classifier>{jar.classifier}</classifier></item>"
        for jar in jars
    )
    (folder / "pom.xml").write_text(POM.format(items=items))
    environment = dict(os.environ)
    maven = toolchain.find(toolchain.MAVEN, progress, environment)
    progress.start(STAGE, len(jars))
    subprocess.run(
        [maven, "-B", COPY], cwd=folder, env=environment, check=True, capture_output=True
    )
    progress.finish(STAGE)
    if wrong := [jar.name for jar in jars if not jar.is_in(folder)]:
        raise DatabaseError(f"{wrong}")
