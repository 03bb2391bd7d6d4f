"""Routes about jobs. They only queue work: `tap worker` does it."""

from pathlib import Path
from typing import Annotated

from apiflask import APIBlueprint
from flask import request, url_for
from pydantic import Field

from tap_core.errors import InputError

from ..answers.jobs import Job, Jobs, find_job, list_jobs
from ..pipeline import submitting, uploads
from ..store import queue
from . import orders
from .asking import ask
from .openapi import Terms
from .orders import Order
from .questions import BODY_BYTES, Limit, Question, Text

jobs = APIBlueprint("jobs", __name__, url_prefix="/api/v1")

Accepted = tuple[Job, int, dict[str, str]]

_JOB = f"/jobs/<int(max={2**63 - 1}):job>"


class History(Question):
    network: Annotated[Text | None, Field(description="Only this network's.")] = None
    limit: Limit = 20


def accepted(job: Job) -> Accepted:
    return job, 202, {"Location": url_for("jobs.job", job=job["id"])}


@jobs.post("/networks/<network>/jobs")
@Terms(
    statuses=(202,),
    failures=(429, 507),
    form=Order,
    json_body=Order,
    uploads=orders.FILE_FIELDS,
    body_bytes=orders.UPLOAD_BYTES,
)
def submit(network: str) -> Accepted:
    """Queue an analysis, an import or a dry run.

    Send files and options as a multipart form, or the options of a rerun as JSON.
    """
    if request.mimetype != "multipart/form-data":
        request.max_content_length = BODY_BYTES
        if not request.is_json and request.get_data():
            raise InputError("Send multipart/form-data with files, or application/json.")
        order = Order.model_validate(request.get_json() if request.get_data() else {})
        return _queue(network, order, {}, None)
    # What can be refused is refused before gigabytes are taken in.
    ask(lambda store: submitting.target_of(store, network, None, creating=True))
    ask(lambda store: queue.check_room(store, changing=True))
    with orders.new_folder(ask(uploads.mark_of)) as folder:
        return _queue(network, *orders.receive(folder), folder)


@jobs.delete("/networks/<network>")
@Terms(statuses=(202,), failures=(429,))
def drop(network: str) -> Accepted:
    """Queue the removal of a network, with its topics and results."""
    return accepted(ask(lambda store: submitting.drop(store, network), again=False))


@jobs.get("/jobs")
@jobs.input(History, "query", arg_name="asked")
def history(asked: History) -> Jobs:
    """List the jobs, newest first, those from the command line too."""
    return ask(lambda store: list_jobs(store, asked.network, asked.limit))


@jobs.get(_JOB)
def job(job: int) -> Job:
    """A job's state, progress and outcome, and all that it takes to repeat it."""
    return ask(lambda store: find_job(store, job))


@jobs.post(f"{_JOB}/cancel")
@Terms(statuses=(202,), failures=(409,))
def cancel(job: int) -> Accepted:
    """Cancel a queued or running job. It then publishes nothing."""
    return accepted(ask(lambda store: submitting.cancel(store, job)))


def _queue(network: str, order: Order, received: orders.Received, folder: Path | None) -> Accepted:
    options, reading = orders.check(order, received)
    files = (folder.name, orders.shelve(folder, reading, received)) if folder and reading else None
    return accepted(
        ask(
            lambda store: submitting.order(store, network, order.graph, order.kind, options, files),
            again=False,
        )
    )
