"""A user's options, checked against each other. The command line and the API share these rules."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from tap_core.errors import InputError

from .options import Learning, Options

SIDE_FILES = ("topic_weights", "node_text", "node_categories", "node_table", "aliases")
"""The options that name one file each, beside the `files` themselves."""
HOW_TO_READ = ("columns", "directed", "reverse", "replace")


def columns(pairs: Iterable[str]) -> dict[str, str]:
    """For each field, the column that holds it, from pairs written FIELD=NAME."""
    named: dict[str, str] = {}
    for pair in pairs:
        field, _, name = (part.strip() for part in pair.partition("="))
        if not field or not name:
            raise InputError(f"Write --column {pair!r} as FIELD=NAME, such as authors=Creators.")
        if named.setdefault(field.lower(), name) != name:
            raise InputError(f"{field} is given two columns.")
    return named


def stop_words(text: str) -> list[str]:
    return sorted({word.strip() for word in re.split(r"[\n,;]", text)} - {""})


def reading(given: Mapping[str, Any]) -> dict[str, Any] | None:
    """The fields of a `Request`, or None if there is nothing to read."""
    if not given["files"] and (
        given["directed"] is not None or given["reverse"] or given["replace"]
    ):
        raise InputError("--directed, --undirected, --reverse and --replace need FILES.")
    if not any(given[name] for name in ("files", *SIDE_FILES)):
        return None
    return {name: given[name] for name in ("files", *SIDE_FILES, *HOW_TO_READ)}


def options(given: Mapping[str, Any]) -> Options:
    learning = _chosen(Learning, given)
    afresh = given["refit"] or any(value is not None for value in learning.values())
    if given.get("topic_weights") and (given["model"] or given["topics"] or given["refit"]):
        raise InputError("--topic-weights supplies the topics, so there are none to learn.")
    return Options(**_chosen(Options, given), learning=Learning(**learning) if afresh else None)


def _chosen(kind: type, given: Mapping[str, Any]) -> dict[str, Any]:
    return {field.name: given[field.name] for field in fields(kind) if field.name in given}
