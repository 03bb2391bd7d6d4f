"""The settings of an analysis, as they are recorded with its run."""

from dataclasses import dataclass

from tap_core.propagation.constants import MIN_SHARE


@dataclass(frozen=True)
class Options:
    min_share: float = MIN_SHARE
    top_nodes: int | None = None
    min_mu: float = 0
    keep_top: int | None = None
    workers: int | None = None
    seed: int = 0
