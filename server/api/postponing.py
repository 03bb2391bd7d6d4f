"""A question about a large period is answered with a job, and asked again when that is done."""

from collections.abc import Callable

from ..store.view import Answer, View
from .asking import read
from .openapi import Terms

may_postpone = Terms()


def read_soon(network: str, answer: Callable[[View], Answer]) -> Answer:
    return read(network, answer)
