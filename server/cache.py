"""Downloads. They are not state: every TAP_HOME shares them, and a lost one is fetched again."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock


def cached(
    name: str, fill: Callable[[Path], None], intact: Callable[[Path], bool] = Path.is_dir
) -> Path:
    """The folder `name`, which `fill` makes unless it was once completed and is still `intact`."""
    root = os.environ.get("TAP_CACHE") or platformdirs.user_cache_dir("topical-influence")
    folder = Path(root).expanduser().absolute() / name
    # A marker rather than a rename, because conda packages have their path written into them.
    complete = folder / ".complete"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (complete.exists() and intact(folder)):
            complete.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(exist_ok=True)
            fill(folder)
            complete.touch()
    return folder
