"""A question about a large period is answered with a job, and asked again when that is done."""

from collections.abc import Callable

from flask import abort, make_response

from ..answers import period_jobs
from ..answers.jobs import Job
from ..pipeline import submitting
from ..store.view import Answer, View
from .access import require_token
from .asking import ask, read
from .jobs import accepted
from .openapi import Terms

may_postpone = Terms(job=Job)


def read_soon(network: str, answer: Callable[[View], Answer]) -> Answer:
    def attempt(view: View) -> Answer:
        try:
            return answer(view)
        except period_jobs.LongSolveError:
            view.confirm()  # The job may have solved it already, for a newer run.
            raise

    try:
        with period_jobs.hurried():
            return read(network, attempt)
    except period_jobs.LongSolveError as long:
        work = long.network, long.settings
    require_token()  # `--public` opens answers, and never the queue.
    abort(make_response(accepted(ask(lambda store: submitting.period(store, *work)))))
