"""The failures that the command line and the API tell apart."""

from collections.abc import Mapping, Sequence

from tap_core.errors import InputError, TapError


class UnresolvedError(InputError):
    """A network, node or topic could not be told from what the user typed."""

    def __init__(self, message: str, candidates: Sequence[Mapping[str, object]] = ()) -> None:
        super().__init__(message)
        self.candidates = list(candidates)


class NotFoundError(UnresolvedError):
    """Nothing matches; the candidates are near misses."""


class AmbiguousError(UnresolvedError):
    """Several things match; they are the candidates."""


class ConflictError(TapError):
    """The network is in no state for this: another run holds it, or it has no results yet."""


class CrowdedError(TapError):
    """Too much of this is under way already. The same request will do later."""


class DatabaseError(TapError):
    """Neo4j cannot be installed, started, reached or signed in to."""
