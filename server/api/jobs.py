"""Routes about runs and jobs."""

from apiflask import APIBlueprint

from ..answers.runs import Runs, list_runs
from .asking import ask
from .questions import Limit, Question

jobs = APIBlueprint("jobs", __name__, url_prefix="/api/v1")


class History(Question):
    limit: Limit = 20


@jobs.get("/networks/<network>/runs")
@jobs.input(History, "query", arg_name="asked")
def network_runs(network: str, asked: History) -> Runs:
    """List a network's imports and analyses, newest first."""
    return ask(lambda store: list_runs(store, network, asked.limit))


@jobs.get("/runs")
@jobs.input(History, "query", arg_name="asked")
def runs(asked: History) -> Runs:
    """List every network's imports and analyses, newest first."""
    return ask(lambda store: list_runs(store, None, asked.limit))
