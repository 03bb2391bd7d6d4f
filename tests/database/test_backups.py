"""Backups, and restores that work, are refused or fail."""

import json
import random
import zipfile

import pytest

from tap_core.errors import InputError
from tap_core.progress import Progress
from tap_server import backups, database
from tap_server.database import archive, swap
from tap_server.database.instance import Instance
from tap_server.errors import ConflictError, DatabaseError
from tap_server.pipeline import submitting, uploads
from tap_server.store import networks, open_store, queue, runs
from tests.conftest import Command

tap = Command()
CONTENTS = archive.Contents(format=networks.FORMAT, neo4j="5.26.30", created="then", networks=[])
NO_FILES = {"files": [], "reading": {}}
STORE = {"databases/neo4j/neostore": b"not a store" * 20, "transactions/neo4j/log.0": b"nor a log"}


def exports():
    return [
        tap("export", "--out", "-", "--what", what).stdout for what in ("influences", "rankings")
    ]


def never(loss):
    pytest.fail(f"It asked: {loss}")


@pytest.fixture
def sham(tmp_path):
    """Makes a well-formed backup of files that Neo4j cannot open."""

    def make(files=STORE, **changes):
        for name, content in files.items():
            (tmp_path / "sham" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "sham" / name).write_bytes(content)
        archive.write(tmp_path / "sham", tmp_path / "sham.zip", CONTENTS | changes, Progress())
        return tmp_path / "sham.zip"

    return make


def test_a_backup_moves_to_an_empty_home_and_outlasts_a_failed_restore(isolated, tmp_path, sham):
    file = tmp_path / "my backup.zip"
    with isolated(tmp_path / "first"):
        tap("demo", "--no-serve")
        before, store = exports(), open_store()
        target = runs.Target.of(networks.get(store, "demo"))
        reading = runs.create(store, target, "import", {})
        with pytest.raises(ConflictError, match="demo is busy"):
            backups.back_up(file, Progress())
        runs.forget(store, [reading["id"]])
        removal = submitting.drop(store, "demo")["id"]
        assert tap.json("db", "backup", file)["networks"] == ["demo"]
        assert database.is_up()
        assert queue.find(open_store(), removal)["state"] == "queued"
        assert file.stat().st_mode & 0o777 == 0o600
        assert "--force" in tap("db", "backup", file, check=False).stderr

    with isolated(tmp_path / "second") as folder:
        assert "Restored demo" in tap("db", "restore", file).stdout
        assert exports() == before
        assert queue.find(open_store(), removal)["state"] == "cancelled"
        restored = networks.get(open_store(), "demo")
        (kept := folder.parent / "answers" / restored.published["workspace"]).mkdir(
            parents=True, exist_ok=True
        )
        open_store().rows("CREATE (:Later)")
        with uploads.receiving("ab") as upload:
            submitting.order(open_store(), "demo", None, "import", None, (upload.name, NO_FILES))
        password = database.connection().password

        unasked = tap("db", "restore", file, check=False)
        assert unasked.returncode == 2
        assert "replaces everything in the database (demo)" in unasked.stderr
        with pytest.raises(DatabaseError, match="not restored, and the database is as it was"):
            backups.restore(sham(), Progress(), lambda loss: None)
        assert open_store().value("RETURN COUNT { (:Later) }") == 1

        tap("db", "restore", file, "--yes")
        assert open_store().value("RETURN COUNT { (:Later) }") == 0
        assert [each.name for each in networks.every(open_store())] == ["demo"]
        assert networks.get(open_store(), "demo").revision > restored.revision
        assert not kept.exists()
        assert not upload.exists()
        assert database.connection().password == password
        assert not {"incoming", "replaced", "discarded"} & {each.name for each in folder.iterdir()}


@pytest.mark.parametrize("newer", [{"format": networks.FORMAT + 1}, {"neo4j": "2026.01.0"}])
def test_a_newer_backup_is_refused(folder, sham, newer):
    with pytest.raises(InputError, match=r"newer release.*Upgrade"):
        backups.restore(sham(**newer), Progress(), never)
    assert not (folder / "data").exists()


def test_damage_is_refused_or_harmless(tmp_path, sham):
    whole, chance = sham().read_bytes(), random.Random(0)
    refused = 0
    for trial in range(300):
        damaged = bytearray(whole)
        place = chance.randrange(len(whole))
        damaged[place] ^= 1 << chance.randrange(8)
        (file := tmp_path / "damaged.zip").write_bytes(damaged if trial % 10 else whole[:place])
        (data := tmp_path / str(trial)).mkdir()
        try:
            assert archive.unpack(file, data, networks.FORMAT, Progress()) == CONTENTS
        except InputError:
            refused += 1
        else:
            assert {name: (data / name).read_bytes() for name in STORE} == STORE
    assert refused > 150


@pytest.mark.parametrize("name", ["databases/neo4j/../../../../escaped", "dbms/auth.ini"])
def test_only_a_store_is_unpacked(folder, tmp_path, name):
    files = STORE | {name: b"x"}
    with zipfile.ZipFile(file := tmp_path / "odd.zip", "w") as packed:
        sizes = {name: len(content) for name, content in files.items()}
        for member, content in (
            files | {"tap-backup.json": json.dumps(CONTENTS | {"files": sizes})}
        ).items():
            packed.writestr(member, content)
    with pytest.raises(InputError, match="damaged"):
        backups.restore(file, Progress(), never)
    assert not list(tmp_path.rglob("escaped"))


@pytest.mark.parametrize("renames", [1, 2])
def test_a_restore_that_is_killed_is_undone(folder, renames):
    instance = Instance()
    for store in instance.data, folder / "incoming":
        (store / store.name).mkdir(parents=True)
    swap.begin(instance, folder / "incoming")
    if renames == 1:
        instance.data.rename(folder / "incoming")
    swap.undo(instance)
    assert [each.name for each in instance.data.iterdir()] == ["data"]


def test_what_cannot_be_backed_up_starts_nothing(folder, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no database"):
        backups.back_up(tmp_path / "backup.zip", Progress())
    with pytest.raises(InputError, match="not a folder"):
        backups.back_up(tmp_path / "absent" / "backup.zip", Progress())
    monkeypatch.setenv("NEO4J_URI", "bolt://127.0.0.1:1")
    with pytest.raises(InputError, match="neo4j-admin"):
        backups.back_up(tmp_path / "backup.zip", Progress())
    assert list(folder.iterdir()) == []
