import json
from itertools import count

import pytest

from tap_core.identity.catalogue import Catalogue, resolve
from tap_core.readers import read_aliases, read_catalogue


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Import files, each a list of papers, and any aliases, `onto` an earlier result."""
    folder, numbers = tmp_path_factory.mktemp("identity"), count()

    def save(text):
        path = folder / f"{next(numbers)}.txt"
        path.write_text(text, encoding="utf-8")
        return path

    def load(*files, aliases=None, onto=None):
        paths = [save("\n".join(map(json.dumps, papers))) for papers in files]
        aliases = aliases and save(aliases)
        if not paths:
            return resolve(Catalogue(aliases=read_aliases(aliases)), onto.catalogue)
        given, resolved, _ = read_catalogue(paths, aliases=aliases)
        return resolve(given, onto.catalogue) if onto else resolved

    return load
