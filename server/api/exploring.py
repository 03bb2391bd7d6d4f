"""Routes."""

from apiflask import APIBlueprint

exploring = APIBlueprint("exploring", __name__, url_prefix="/api/v1")
