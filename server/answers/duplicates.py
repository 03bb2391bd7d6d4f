"""The people of a stored bibliography who may be one person."""

from codecs import BOM_UTF8
from pathlib import Path

import polars as pl

from tap_core.errors import InputError
from tap_core.identity.catalogue import PARTS, Catalogue, resolve
from tap_core.identity.likely import likely_duplicates
from tap_core.writers.tables import write_csv

from ..store import Store, catalogues, networks
from .finding_shapes import Duplicates


def find(store: Store, name: str | None) -> tuple[str, pl.DataFrame]:
    """The network's name and every pair. These follow the data, analysed or not."""
    network = networks.get(store, name)
    if not (tables := catalogues.read(store, network.dataset, PARTS)):
        raise InputError(f"This needs papers, and {network.name} has only nodes and links.")
    return network.name, likely_duplicates(resolve(Catalogue(), Catalogue(**tables)))


def listed(network: str, pairs: pl.DataFrame, limit: int) -> Duplicates:
    some = pairs.head(limit).to_struct().to_list()
    return Duplicates(network=network, total=len(pairs), duplicates=some)


def write(pairs: pl.DataFrame, path: Path) -> None:
    """An alias file in which no row is marked yet."""
    marked = pairs.select(pl.lit(None, pl.String).alias("merge"), pl.all())
    first = "merge", "alias_name", "person_name"
    try:
        with path.open("xb") as file:
            file.write(BOM_UTF8)  # Without it, Excel spoils the accents in names.
            write_csv([marked.select(*first, pl.exclude(first))], file)
    except FileExistsError:
        raise InputError(f"{path} exists, and may hold your marks. Choose another name.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be written ({error.strerror}).") from None
