"""The secret that lets its holder use the server."""

import os
import secrets
from urllib.parse import quote

from filelock import FileLock

from .. import settings


def token() -> str:
    """TAP_TOKEN, else one that is made once and kept for its owner alone."""
    return _chosen() or _kept()


def printable_token() -> str:
    """For a link that a service's log may keep. Whoever chose a token need not be told it."""
    return "$TAP_TOKEN" if _chosen() else quote(_kept(), safe="")


def _chosen() -> str:
    return os.environ.get("TAP_TOKEN", "").strip()


def _kept() -> str:
    file = settings.home() / "token"
    with FileLock(file.with_suffix(".lock")):
        file.touch(mode=0o600)
        if not (kept := file.read_text().strip()):
            file.write_text(kept := secrets.token_hex(24))
        return kept
