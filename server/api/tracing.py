"""Routes."""

from apiflask import APIBlueprint

tracing = APIBlueprint("tracing", __name__, url_prefix="/api/v1")
