"""Topical Affinity Propagation: arrays in, arrays out, with no database."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .propagation.influence import Influence, influence

__all__ = ["Influence", "influence"]


def __getattr__(name: str) -> object:
    # Numba takes longer to import than a whole query takes to answer.
    if name in __all__:
        from .propagation import influence

        return getattr(influence, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
