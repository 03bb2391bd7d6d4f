"""Putting another store in the place of the present one, which is kept until the new one answers.

Each step is one rename, so a kill at any moment leaves a whole store for the next launch.
"""

import shutil
from pathlib import Path

from .instance import Instance


def begin(instance: Instance, incoming: Path) -> None:
    instance.data.mkdir(exist_ok=True)
    instance.data.rename(instance.replaced)
    incoming.rename(instance.data)


def commit(instance: Instance) -> None:
    """Neo4j has answered."""
    _discard(instance, instance.replaced)


def undo(instance: Instance) -> None:
    """Go back to the store that a restore put aside, if the new one never answered."""
    if instance.replaced.exists():
        _discard(instance, instance.data)
        instance.replaced.rename(instance.data)


def _discard(instance: Instance, store: Path) -> None:
    discarded = instance.folder / "discarded"
    shutil.rmtree(discarded, ignore_errors=True)
    if store.exists():
        shutil.rmtree(store.rename(discarded), ignore_errors=True)
