"""The secret that lets its holder use the server."""

import os
import secrets

from filelock import FileLock

from .. import settings


def token() -> str:
    """TAP_TOKEN, else one that is made once and kept for its owner alone."""
    if chosen := os.environ.get("TAP_TOKEN", "").strip():
        return chosen
    file = settings.home() / "token"
    with FileLock(file.with_suffix(".lock")):
        file.touch(mode=0o600)
        if not (kept := file.read_text().strip()):
            file.write_text(kept := secrets.token_hex(24))
        return kept
