"""The export route."""

import tempfile
from contextlib import ExitStack
from typing import Literal

from apiflask import APIBlueprint
from flask import Response, send_file
from pydantic import Field

from tap_core.writers.formats import FORMATS, Format

from .. import settings
from .asking import read
from .openapi import Terms
from .questions import Question, Text

exporting = APIBlueprint("exporting", __name__, url_prefix="/api/v1")


class Export(Question):
    what: Literal["influences", "topics", "rankings"] = "influences"
    format: Format = "csv"
    topic: Text | None = Field(None, description="By number or by words. Without it, all.")
    verbatim: bool = Field(False, description="In CSV, no apostrophe before formula-like text.")


@exporting.get("/networks/<network>/export")
@Terms(files=tuple(kind.media_type for kind in FORMATS.values()))
@exporting.input(Export, "query", arg_name="asked")
def export(network: str, asked: Export) -> Response:
    """Download all influences, topics or rankings of one run."""
    from ..answers.export import export  # Most server processes never need Polars.

    with ExitStack() as unless_sent:
        # Nothing is sent until it is known to be all from one run.
        spool = unless_sent.enter_context(tempfile.TemporaryFile(dir=settings.home()))
        read(network, lambda view: export(view, spool, **dict(asked)))
        size = spool.seek(0, 2)
        spool.seek(0)
        suffix, media_type = FORMATS[asked.format]
        name = f"{network}-{asked.what}{suffix}"
        response = send_file(spool, media_type, as_attachment=True, download_name=name)
        response.content_length = size
        response.headers["Cache-Control"] = "no-store"
        unless_sent.pop_all()
        return response
