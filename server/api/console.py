"""The Cypher route."""

from typing import Any

from apiflask import APIBlueprint
from pydantic import Field

from ..answers import cypher as answers
from ..answers import shapes
from ..answers.cypher import ROWS, SECONDS
from .asking import ask
from .openapi import Terms
from .questions import Question

console = APIBlueprint("console", __name__, url_prefix="/api/v1")

CYPHER_ROWS = 10_000


class Cypher(Question):
    query: str = Field(min_length=1, max_length=100_000)
    parameters: dict[str, Any] = Field(default={})
    limit: int = Field(ROWS, ge=1, le=CYPHER_ROWS, description="The most rows to return.")
    timeout: float = Field(SECONDS, ge=0.1, le=SECONDS, description="The seconds that it may take.")


@console.post("/cypher")
@Terms(failures=[429])
@console.input(Cypher, arg_name="asked")
def cypher(asked: Cypher) -> shapes.Rows:
    """Run a read-only Cypher query."""
    return ask(lambda store: answers.cypher(store, **dict(asked)), again=False)
