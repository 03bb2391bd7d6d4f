"""What decides the scores, once the links and the topics are given."""

from dataclasses import dataclass

from .constants import METHODS, MIN_SHARE


@dataclass(frozen=True)
class Settings:
    min_share: float = MIN_SHARE
    top_nodes: int | None = None
    min_mu: float = 0
    keep_top: int | None = None
    plain_importance: bool = False
    """Take a learned share as the importance, without regard to papers or citations."""
    seniority: bool = True
    method: str = METHODS[0]
