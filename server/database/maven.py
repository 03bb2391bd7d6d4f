"""Maven as a downloader: it knows the user's mirror, proxy and credentials."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from tap_core.progress import Progress

from .. import toolchain
from ..errors import DatabaseError

STAGE = "Downloading Neo4j"
SYSTEM_TRUST_STORES = (Path("/etc/ssl/certs/java/cacerts"), Path("/etc/pki/java/cacerts"))
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>tap</groupId><artifactId>neo4j-jars</artifactId><version>1</version>
  <build><plugins><plugin>
    <artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>
    <configuration>
      <outputDirectory>.</outputDirectory><artifactItems>{}</artifactItems>
    </configuration>
  </plugin></plugins></build>
</project>"""
ITEM = (
    "<item><groupId>{}</groupId><artifactId>{}</artifactId>"
    "<version>{}</version><classifier>{}</classifier></item>"
)


def copy(artifacts: Sequence[Sequence[str]], folder: Path, java: Path, progress: Progress) -> None:
    """Put exactly these (group, artifact, version, classifier) into `folder`."""
    (folder / "pom.xml").write_text(POM.format("".join(ITEM.format(*a) for a in artifacts)))
    environment = _environment(java)
    maven = toolchain.find(toolchain.MAVEN, progress, environment)
    log = folder / "maven.log"
    progress.start(STAGE, len(artifacts))
    with (
        log.open("wb") as record,
        subprocess.Popen(
            [maven, "--batch-mode", "--update-snapshots", "dependency:copy"],  # retries a miss
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as run,
    ):
        try:
            for line in run.stdout or ():
                record.write(line)
                if b"Configured Artifact" in line:
                    progress.advance(STAGE)
        except BaseException:
            run.kill()
            raise
    if run.returncode:
        raise DatabaseError(
            "Maven could not download Neo4j. Check the network connection, and the mirror or "
            f"proxy in ~/.m2/settings.xml if you need one, and try again. The log is {log}"
        )
    progress.finish(STAGE)


def _environment(java: Path) -> dict[str, str]:
    environment = toolchain.first_on_path(java) | {"LC_ALL": "C.UTF-8"}
    environment.pop("JAVA_HOME", None)  # it may name a Java that was passed over
    # conda-forge's JDK knows nothing of the certificates that this machine trusts.
    store = next(filter(Path.exists, SYSTEM_TRUST_STORES), None)
    if store and (java.parent.parent / "conda-meta").exists():
        options = environment.get("MAVEN_OPTS", "")
        environment["MAVEN_OPTS"] = f"-Djavax.net.ssl.trustStore={store} {options}"
    return environment
