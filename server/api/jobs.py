"""Routes."""

from apiflask import APIBlueprint

jobs = APIBlueprint("jobs", __name__, url_prefix="/api/v1")
