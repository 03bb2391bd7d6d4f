"""The small pieces that reports are made of."""

from collections.abc import Mapping

from ..answers import shapes
from .terminal import say


def more(shown: int, total: int) -> None:
    if shown < total:
        say(f"{shown:,} of {total:,}; --limit and --offset show others.", "dim")


def names(node: shapes.Node) -> tuple[str, str]:
    """The name, and the id unless it says the same."""
    return node["name"], "" if node["id"] in (node["name"], node["name"].lower()) else node["id"]


def clipped(text: str, length: int = 36) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def remarks(remarks: Mapping[str, object]) -> str:
    return ", ".join(remark for remark, applies in remarks.items() if applies)
