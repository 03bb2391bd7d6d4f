"""Fetching jars with the real Maven. Two stand for all, to keep it short."""

import pytest

from tap_core.progress import Progress
from tap_server import toolchain
from tap_server.cache import cached
from tap_server.database import jars
from tap_server.errors import DatabaseError

TWO = [jar for jar in jars.pinned() if jar.classifier.startswith("linux")]
FETCH = [
    ("start", "Downloading Neo4j", 2),
    ("advance", "Downloading Neo4j", 1),
    ("advance", "Downloading Neo4j", 1),
    ("finish", "Downloading Neo4j"),
]


@pytest.fixture(scope="module")
def java():
    return toolchain.find(toolchain.JAVA, Progress())


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TAP_CACHE", str(tmp_path / "my café"))


def fetches(progress):
    return [event for event in progress.events if event[1] == "Downloading Neo4j"]


@pytest.mark.slow
def test_jars_are_fetched_once_and_again_when_damaged(java, progress):
    folder = jars.install(TWO, java, progress)
    assert jars.install(TWO, java, progress) == folder
    assert fetches(progress) == FETCH
    assert sorted(path.name for path in folder.glob("*.jar")) == [jar.name for jar in TWO]

    whole = (folder / TWO[0].name).read_bytes()
    (folder / TWO[0].name).write_bytes(whole[:100])
    jars.install(TWO, java, progress)
    assert fetches(progress) == FETCH * 2
    assert (folder / TWO[0].name).read_bytes() == whole


def test_a_jar_with_another_hash_is_refused(java):
    with pytest.raises(DatabaseError, match=f"{TWO[0].name} does not have the expected SHA-256"):
        jars.install([TWO[0]._replace(sha256="0" * 64)], java, Progress())


def test_the_users_mirror_is_used_and_its_failure_explained(java, tmp_path, monkeypatch):
    (tmp_path / ".m2").mkdir()
    (tmp_path / ".m2" / "settings.xml").write_text(
        "<settings><mirrors><mirror><id>empty-mirror</id><mirrorOf>*</mirrorOf>"
        f"<url>{(tmp_path / 'empty').as_uri()}</url></mirror></mirrors></settings>"
    )
    monkeypatch.setenv("MAVEN_OPTS", f"-Duser.home={tmp_path}")
    with pytest.raises(DatabaseError, match=r"could not download.*settings\.xml.*maven\.log"):
        jars.install(TWO, java, Progress())
    assert "empty-mirror" in next(tmp_path.rglob("maven.log")).read_text()


def test_an_interrupted_download_is_started_afresh():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("thing", interrupted)
    folder = cached("thing", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.glob("[!.]*")] == ["whole"]
