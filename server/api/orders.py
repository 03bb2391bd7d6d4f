"""What a job may be asked to do: the options of `tap analyze` and `tap import`, and their files."""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

from flask import request
from pydantic import Field, field_validator
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.exceptions import BadRequest, HTTPException
from werkzeug.formparser import FormDataParser

from tap_core.errors import InputError
from tap_core.propagation.constants import METHODS, MIN_SHARE
from tap_core.topics.names import MODELS

from ..pipeline import choices, failures, provenance, uploads
from ..pipeline.options import Options
from ..pipeline.provenance import Input, InputFile
from ..pipeline.uploads import Upload
from .questions import Question, Text

UPLOAD_BYTES = 4 * 2**30
MOST_FILES = 1000
FILE_FIELDS = {"files": True} | dict.fromkeys(choices.SIDE_FILES, False)
"""Whether each takes several files."""

_NAME_LENGTH = 255
_FIELD_BYTES = 2**18
_MOST_PARTS = MOST_FILES + 200

Count = Annotated[int, Field(ge=1, le=2**31)]
Fraction = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]


class NoRoomError(HTTPException):
    code = 507
    description = "The server's disk has no room for this upload."


class Reading(Question):
    kind: Literal["analyze", "import", "dry_run"] = "analyze"
    graph: Literal["coauthor", "citation", "author-citation"] | None = None
    directed: bool | None = Field(None, description="Needed unless the file says.")
    reverse: bool = False
    replace: bool = False
    column: list[Text] = Field([], max_length=100, description="Each as FIELD=NAME.")


class Order(Reading):
    """The options of `tap analyze`, with underscores. An import takes those up to `column`."""

    refit: bool = False
    model: Literal[*MODELS, "categories"] | None = None  # type: ignore[valid-type]
    topics: Annotated[int, Field(ge=0, le=2**31)] | None = None
    seed: Annotated[int, Field(ge=0, le=2**32 - 1)] | None = None
    stop_words: list[str] | None = Field(None, description="Commas and line breaks part them too.")
    blend: bool | None = None
    method: Literal[*METHODS] = METHODS[0]  # type: ignore[valid-type]
    min_share: Fraction = MIN_SHARE
    top_nodes: Count | None = None
    plain_importance: bool = False
    seniority: bool = True
    min_mu: Fraction = 0
    keep_top: Count | None = None
    workers: Annotated[int, Field(ge=1, le=256)] | None = None

    @field_validator("model", "method", mode="before")
    @classmethod
    def _in_any_case(cls, name: object) -> object:
        return name.lower() if isinstance(name, str) else name

    @field_validator("stop_words")
    @classmethod
    def _one_by_one(cls, lines: list[str] | None) -> list[str] | None:
        return lines and choices.stop_words("\n".join(lines))


Received = dict[str, list[tuple[str, Upload]]]
"""For each file field, the names that were sent and the files."""


@contextmanager
def new_folder(mark: str) -> Iterator[Path]:
    try:
        with uploads.receiving(mark) as folder:
            yield folder
    except OSError as error:
        if failures.is_out_of_room(error):
            raise NoRoomError from error
        raise


def receive(folder: Path) -> tuple[Order, Received]:
    """Stream a multipart body into `folder`."""
    form, files = _parse(folder)
    fields: dict[str, Any] = {}
    for field, values in form.lists():
        if filled := [value for value in values if value]:  # A form sends its empty inputs too.
            if field in FILE_FIELDS:
                raise InputError(f"{field}: send a file, not text.")
            several = field in ("column", "stop_words") or len(filled) > 1
            fields[field] = filled if several else filled[0]
    received: Received = {}
    for field, file in files.items(multi=True):
        assert isinstance(file.stream, Upload)
        if file.filename or file.stream.size:
            received.setdefault(field, []).append((_plain(file.filename), file.stream))
            if field not in FILE_FIELDS:
                raise InputError(f"Send files as {', '.join(FILE_FIELDS)}; not as {field[:60]!r}.")
            if len(received[field]) > 1 and not FILE_FIELDS[field]:
                raise InputError(f"{field}: send one file.")
    return Order.model_validate(fields), received


def check(order: Order, received: Received) -> tuple[Options | None, Mapping[str, Any] | None]:
    """Return the options of the analysis and the fields of the `Request`, where there are such."""
    given = dict(order) | {"columns": choices.columns(order.column)}
    for field, several in FILE_FIELDS.items():
        paths = [upload.path for _, upload in received.get(field, ())]
        given[field] = paths if several else next(iter(paths), None)
    reading = choices.reading(given)
    if order.kind == "analyze":
        return choices.options(given), reading
    if not reading:
        raise InputError("Give the files to import.")
    idle = order.model_dump(exclude_defaults=True).keys() - Reading.model_fields.keys()
    if idle and order.kind == "import":
        raise InputError(f"Only an analysis takes {', '.join(sorted(idle))}.")
    return None, reading


def shelve(folder: Path, reading: Mapping[str, Any], received: Received) -> Input:
    """Put the files where the worker will look for them, and describe them."""
    arrived = {upload.path: (name, upload) for each in received.values() for name, upload in each}
    places = count()

    def shelved(option: str, path: Path) -> InputFile:
        name, upload = arrived[path]
        path.rename(uploads.path_of(folder.name, next(places)))
        return InputFile(
            option=option, name=name, bytes=upload.size, sha256=upload.digest.hexdigest()
        )

    return provenance.describe(reading, shelved)


def _parse(folder: Path) -> tuple["MultiDict[str, str]", "MultiDict[str, FileStorage]"]:
    body, length = request.stream, request.content_length  # One that is too long is refused here.
    if (length or 0) > shutil.disk_usage(folder).free:
        raise NoRoomError
    latest, numbers = ExitStack(), count(1)

    def next_file(*_: object, **__: object) -> Upload:
        latest.close()  # There may be more files than a process may hold open.
        if (number := next(numbers)) > MOST_FILES:
            raise BadRequest(f"A job takes up to {MOST_FILES:,} files. Send them in several.")
        return latest.enter_context(Upload(folder / f"part-{number}"))

    parser = FormDataParser(next_file, _FIELD_BYTES, silent=False, max_form_parts=_MOST_PARTS)
    try:
        with latest:
            return parser.parse(body, request.mimetype, length, request.mimetype_params)[1:]
    except ValueError as error:
        raise InputError("The multipart body is malformed, or was cut short.") from error


def _plain(name: str | None) -> str:
    """A name that fits on one line of a message."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", name or "")[-_NAME_LENGTH:].strip() or "a file"
