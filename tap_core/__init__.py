"""Topical Affinity Propagation: arrays in, arrays out, with no database."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .evidence import PaperTrail
    from .periods import History
    from .prediction import evaluate_influence
    from .propagation.influence import influence
    from .propagation.settings import Settings
    from .result import Influence

__all__ = ["History", "Influence", "PaperTrail", "Settings", "evaluate_influence", "influence"]

_MODULES = {
    "History": "periods",
    "Influence": "result",
    "PaperTrail": "evidence",
    "Settings": "propagation.settings",
    "evaluate_influence": "prediction",
    "influence": "propagation.influence",
}


def __getattr__(name: str) -> object:
    # Numba takes longer to import than a whole query takes to answer.
    if name in _MODULES:
        return getattr(import_module(f".{_MODULES[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
