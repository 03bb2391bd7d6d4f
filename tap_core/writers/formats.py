"""The formats that can be written. The command line reads this before it imports anything slow."""

from typing import Literal, NamedTuple

Format = Literal["csv", "parquet", "graphml", "gexf", "vosviewer"]


class FileType(NamedTuple):
    suffix: str
    media_type: str


FORMATS: dict[Format, FileType] = {
    "csv": FileType(".csv", "text/csv"),
    "parquet": FileType(".parquet", "application/vnd.apache.parquet"),
    "graphml": FileType(".graphml", "application/graphml+xml"),
    "gexf": FileType(".gexf", "application/gexf+xml"),
    "vosviewer": FileType(".json", "application/json"),
}
