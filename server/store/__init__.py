"""The only code that speaks to Neo4j. Its statements are in the `tap_cypher` package."""

from .connection import Store, open_store

__all__ = ["Store", "open_store"]
