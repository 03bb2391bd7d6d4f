"""Routes."""

from apiflask import APIBlueprint

finding = APIBlueprint("finding", __name__, url_prefix="/api/v1")
