"""What the environment decides. Read on each call, so that tests and notebooks can change it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Connection:
    """How to reach a Neo4j database."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str = "neo4j"


def home() -> Path:
    """The folder that holds all state, created for its owner alone."""
    chosen = os.environ.get("TAP_HOME") or platformdirs.user_data_dir("topical-influence")
    folder = Path(chosen).expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def folder(kind: str, name: str) -> Path:
    """The folder of one run or upload. Its name comes from the database, and leads nowhere else."""
    return home() / kind / bytes.fromhex(name).hex().zfill(32)


def own_server() -> Connection | None:
    """The user's own Neo4j, or None where the managed one is meant."""
    if not (uri := os.environ.get("NEO4J_URI")):
        return None
    return Connection(
        uri,
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD", ""),
        os.environ.get("NEO4J_DATABASE") or "neo4j",
    )
