"""What every database needs before its first run."""

from .connection import Store
from .statements import statement


def ensure(store: Store) -> None:
    if not store.value(statement("schema.has_store")):
        for unique in ("store", "dataset", "network", "run"):
            store.rows(statement(f"schema.unique_{unique}"))
        store.rows(statement("schema.create_store"))
