"""Routes that return files."""

from apiflask import APIBlueprint

exporting = APIBlueprint("exporting", __name__, url_prefix="/api/v1")
