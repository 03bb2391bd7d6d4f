"""Why a command failed, and what may have been meant."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ...errors import NotFoundError, UnresolvedError
from ..terminal import notice
from .wording import repeats


def failure(error: Exception) -> None:
    notice(f"Error: {error}", "bold red")
    if isinstance(error, UnresolvedError) and error.candidates:
        if isinstance(error, NotFoundError):
            notice("Did you mean one of these?", "")
        candidates(error.candidates)


def candidates(found: Sequence[Mapping[str, object]]) -> None:
    """An id is left out where the name alone will do."""
    uses = Counter(str(each["name"]).casefold() for each in found)
    for each in found:
        id, name = str(each["id"]), str(each["name"])
        needless = id == name or (repeats(id, name) and uses[name.casefold()] == 1)
        notice(f"  {name}" if needless else f"  {id}  {name}", "")
