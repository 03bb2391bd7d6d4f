"""Why a run failed, in words for whoever asked for it, who may not be on this machine."""

import errno
import json
import os
from typing import Any

from tap_core.errors import DirectionError, InputError, TapError

from .. import settings
from ..store.runs import Run
from . import uploads, workspace

NO_ROOM = "The disk that holds TAP_HOME or TMPDIR has no room left. Free some, and try again."


def is_out_of_room(error: BaseException) -> bool:
    """Libraries in other languages report it as text only."""
    codes = errno.ENOSPC, errno.EDQUOT, errno.EFBIG
    return not isinstance(error, TapError) and any(
        os.strerror(code) in str(error) for code in codes
    )


def explain(error: Exception, run: Run) -> dict[str, Any]:
    """The properties that record a failure."""
    return {
        "error": without_paths(_words(error), run),
        "bad_input": isinstance(error, InputError),
        "needs": "direction" if isinstance(error, DirectionError) else None,
    }


def without_paths(words: str, run: Run) -> str:
    words = words.replace(str(workspace.locate(run["workspace"])), "the run's folder")
    if run.get("uploads"):
        words = uploads.by_own_names(words, run["uploads"], json.loads(run["input"]))
    return words.replace(str(settings.home()), "TAP_HOME").encode(errors="replace").decode()


def _words(error: Exception) -> str:
    if isinstance(error, TapError):
        return str(error)
    if is_out_of_room(error):
        return NO_ROOM
    if isinstance(error, MemoryError):
        return "It ran out of memory. Try fewer --workers, or --top-nodes."
    if isinstance(error, OSError) and error.strerror:
        return f"The system refused: {error.strerror}."
    return f"It met a fault in the program ({type(error).__name__}). The log has the cause."
