"""The database's random password."""

import hashlib
import secrets
import shutil

from .instance import USERNAME, Instance

ITERATIONS = 1024


def ensure(instance: Instance) -> None:
    """Give a stopped database that lacks one the file's password, or a new one if that is lost."""
    initial = instance.data / "dbms" / "auth.ini"
    known = instance.password.exists()
    if known and initial.exists():
        return
    # Neo4j reads auth.ini only while it creates its system database, which holds no graph.
    for part in ("databases", "transactions"):
        shutil.rmtree(instance.data / part / "system", ignore_errors=True)

    password = instance.password.read_text().strip() if known else secrets.token_hex(16)
    initial.parent.mkdir(parents=True, exist_ok=True)
    initial.write_text(f"{USERNAME}:{_credential(password)}:\n")

    draft = instance.password.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(password)
    draft.replace(instance.password)


def _credential(password: str) -> str:
    """What `neo4j-admin dbms set-initial-password` writes, without the wait for a second JVM."""
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(ITERATIONS):
        digest = hashlib.sha256(digest).digest()
    return f"SHA-256,{digest.hex()},{salt.hex()},{ITERATIONS}"
